-- What a team wants to measure, and the signal that was last made for it. It belongs to no data set.
create table category (
    name       text primary key,
    definition text not null,
    -- The text of a signal file, and what was found when it was made. Neither holds anything of a single post.
    file       text,
    report     text
);

-- Both are null for a sample that checks a model.
alter table sample add category text references category on delete cascade, add purpose text;
create index on sample (category);

-- The signals that a running data set is asked to count. Each is a copy, so that training again changes no count.
create table added_signal (
    id       bigint generated always as identity primary key,
    data_set text not null references data_set on delete cascade,
    category text not null references category,
    file     text not null,
    -- Ingest sets one of these: the version that it counts, or why it cannot.
    version  text,
    refusal  text,
    unique (data_set, category)
);
