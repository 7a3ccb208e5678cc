-- The authors of a day who also posted on the days before, by the key that they have in that day's evidence.
create table returning_author (
    data_set   text not null references data_set on delete cascade,
    author_key text not null,
    day_end    timestamptz not null,
    primary key (data_set, author_key)
) with (autovacuum_vacuum_scale_factor = 0.02);
create index on returning_author (data_set, day_end);
