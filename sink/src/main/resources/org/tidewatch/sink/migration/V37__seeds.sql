-- The archives from which live sources get their past. Their rows belong to versions of their own, whose ids begin with
-- seeded_, and their coverage has the revision -1.
create table seed (
    data_set    text not null references data_set on delete cascade,
    id          text not null,
    source      text not null,
    state       text not null,
    json        text not null,
    saved       timestamptz not null default clock_timestamp(),
    -- Where its records end in the signals topic.
    next_offset bigint,
    primary key (data_set, id)
);

alter table series_version add column seed text not null default '';

create or replace view report_version as
select d.name as data_set, v.topic, v.id as version, v.ordinal, v.query, v.zone, v.model, v.seed <> '' as seeded
from series_version v join data_set d on d.id = v.data_set;
