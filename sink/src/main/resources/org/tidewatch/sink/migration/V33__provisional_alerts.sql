-- Whether the alert was raised by the cautious method, before its series had warmed up.
alter table alert add column provisional boolean not null default false;

create or replace view versioned_alert as
select a.data_set, a.version, a.source, a.language, a.split, a.grain, a.signal, a.bucket_start, a.bucket_end,
    a.unit, a.observed, a.expected, a.low, a.high, a.upper, a.score, a.withdrawn, a.unsettled, a.episode,
    a.version || coalesce((
        select '-' || t.version
        from custom_task t
        join signal s on (s.data_set, s.version, s.source, s.language, s.split, s.grain, s.bucket_start)
            = (a.data_set, a.version, a.source, a.language, a.split, a.grain, a.bucket_start)
        cross join lateral (select (s.custom -> 'tasks' -> t.version ->> 'coverage')::double precision as coverage) own
        where t.data_set = a.data_set and t.name = split_part(a.signal, '.', 1) and own.coverage is not null
        order by own.coverage desc, t.ordinal desc limit 1), '') as signal_version,
    a.provisional
from alert a;

create or replace view alert_row as
select d.name as data_set, v.topic, a.signal, lower(a.grain) as grain, a.source, a.language, a.split,
    a.bucket_start, a.bucket_end, (a.bucket_start at time zone v.zone)::date as date, a.signal_version as version,
    lower(a.unit) as unit, a.observed, a.expected, a.upper, a.score, a.episode, lower(e.state) as episode_state,
    a.provisional
from versioned_alert a
    join data_set d on d.id = a.data_set
    join series_version v on v.data_set = a.data_set and v.id = a.version
    join episode e on e.data_set = a.data_set and e.id = a.episode
where not a.withdrawn;

create or replace view report_alert as select * from alert_row where split not like ' %';

create or replace view report_divided_alert as
select data_set, topic, signal, grain, source, language,
    -- A query's own condition may be tested before the view's.
    case when split like ' %' then split::jsonb end as dimensions, bucket_start, bucket_end, date,
    version, unit, observed, expected, upper, score, episode, episode_state, provisional
from alert_row where split like ' %';
