-- The id of the language identifier; empty where posts kept the language that they declared.
alter table series_version add column identifier text not null default '';

-- The posts of a series and day that no built-in task scored. A day that never had one has no row.
create table unscored (
    data_set     text not null,
    version      text not null,
    source       text not null,
    bucket_start timestamptz not null,
    revision     bigint not null,
    -- Numbers of posts by language, as in {"tr": 12, "und": 3}. Those with no text are under "und".
    by_language  jsonb not null,
    primary key (data_set, version, source, bucket_start),
    foreign key (data_set, version) references series_version on delete cascade
);
