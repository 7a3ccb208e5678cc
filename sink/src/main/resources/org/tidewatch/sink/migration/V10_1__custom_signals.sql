-- Every version of a signal of the user's own that a data set has counted.
create table custom_task (
    data_set text not null references data_set on delete cascade,
    version  text not null,
    -- From oldest to newest.
    ordinal  bigint generated always as identity,
    name     text not null,
    labels   text[] not null,
    json     text not null,
    primary key (data_set, version)
);

-- Under "tasks", by version: a coverage, and a tally with the row's four arrays, of scored posts and then each label.
-- Under "missed", by version: the posts that were counted without it.
alter table signal add custom jsonb;

-- By the task's version, a score for each label.
alter table evidence add custom_scores jsonb;
alter table repost add custom_scores jsonb;
alter table sample_post add custom_scores jsonb;
