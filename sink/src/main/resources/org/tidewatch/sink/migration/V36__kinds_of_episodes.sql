alter table episode
    -- Every topic that has had an alert in it. Its version is that of its peak.
    add topics text[] not null default '{}',
    -- The episode that it became part of, which then has its alerts.
    add merged_into text,
    -- Null until the store is next opened, for an episode of an earlier release.
    add kind text,
    add kind_evidence text,
    add severity text,
    add severity_reason text,
    -- The highest severity that it has had, and whether it has been distress. Reaching either again is no news.
    add gravest text,
    add was_distress boolean not null default false,
    -- Later episodes are ranked against those whose peak had the same topic and signal.
    add peak_signal text,
    add extra double precision;

update episode e set topics = array[v.topic] from series_version v where (v.data_set, v.id) = (e.data_set, e.version);

create index on episode (data_set, merged_into) where merged_into is not null;

-- The posts of a day that a topic has in common with others. Each pair of versions stands once, under the lesser id.
create table shared_posts (
    data_set     text not null references data_set on delete cascade,
    version      text not null,
    bucket_start timestamptz not null,
    revision     bigint not null,
    by_version   jsonb not null,
    primary key (data_set, version, bucket_start)
);

create view report_episode as
select d.name as data_set, e.id as episode, v.topic, e.topics, lower(e.state) as state, e.opened, e.ended,
    lower(e.kind) as kind, e.kind_evidence as evidence, lower(e.severity) as severity, e.severity_reason
from episode e
    join data_set d on d.id = e.data_set
    join series_version v on v.data_set = e.data_set and v.id = e.version
where e.merged_into is null;

do $$
begin
    if exists (select from pg_roles where rolname = 'tidewatch_reader') then
        grant select on report_episode to tidewatch_reader;
    end if;
end
$$;
