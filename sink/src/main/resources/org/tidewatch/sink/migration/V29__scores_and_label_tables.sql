-- By measure, as Tally describes them. Null in the rows of release 0.1.0.
alter table signal add scores bigint[];

-- Labels that a user brought, which correct one series. Only counts are kept: how many rows had each decision and label.
create table label_table (
    id          bigint generated always as identity primary key,
    data_set    text not null,
    version     text not null,
    source      text not null,
    language    text not null,
    split       text not null,
    name        text not null,
    counts      text not null,
    author      text not null,
    added       timestamptz not null default now(),
    request_key text,
    foreign key (data_set, version) references series_version on delete cascade
);
create index on label_table (data_set);
