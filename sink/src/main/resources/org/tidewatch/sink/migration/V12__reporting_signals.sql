-- Older rows are shorter, and have no count in the new places.
update data_set set measures = measures || '{reporting.method,reporting.sensational,reporting.help,reporting}';

-- Grains are joined and not computed, so that a query for one still uses the index.
create or replace view report_signal as
select d.name as data_set, v.topic, m.signal, g.grain, s.source, s.language, s.split, s.bucket_start, s.bucket_end,
    (s.bucket_start at time zone v.zone)::date as date, v.id as version, v.ordinal, lower(s.stage) as stage, s.coverage,
    own.count, whole.total, own.count::double precision / nullif(whole.total, 0) as share,
    case when own.count = 0 or s.anonymous[m.place] < own.count then coalesce(s.authors[m.place], 0) end as authors,
    case when whole.total = 0 or whole.anonymous < whole.total then whole.authors end as total_authors,
    coalesce(s.reposts[m.place], 0) as reposts
from data_set d
    join series_version v on v.data_set = d.id
    join signal s on s.data_set = d.id and s.version = v.id
    join (values ('HOUR', 'hour'), ('DAY', 'day'), ('WEEK', 'week')) g (stored, grain) on g.stored = s.grain
    cross join unnest(d.measures) with ordinality m (signal, place)
    cross join array_position(d.measures, split_part(m.signal, '.', 1)) task
    cross join lateral (select coalesce(s.counts[m.place], 0) as count) own
    -- Posts are a share of all posts, and a model's signal of the posts that its task scored.
    cross join lateral (
        select case when m.signal = 'posts' then s.population_count else coalesce(s.counts[task], 0) end as total,
            case when m.signal = 'posts' then s.population_authors else coalesce(s.authors[task], 0) end as authors,
            case when m.signal = 'posts' then s.population_anonymous else s.anonymous[task] end as anonymous) whole
-- A signal that the model lacks is absent, not zero. Its fingerprint ends in a mask of those, except that
-- for a measure after the first 26 the mask says that the model has it.
where m.signal = 'posts' or (m.signal like '%.%' and v.model <> 'none'
    and (('x' || lpad(coalesce(substring(v.model from '~([0-9a-f]{1,15})$'), ''), 16, '0'))::bit(64)::bigint
        >> (m.place::int - 1)) & 1 = (m.place > 26)::int)
union all
-- A signal of the user's own has its own coverage, and a version that names the series' and its own.
select d.name, v.topic, t.name || '.' || m.label, g.grain, s.source, s.language, s.split, s.bucket_start, s.bucket_end,
    (s.bucket_start at time zone v.zone)::date, v.id || '-' || t.version, v.ordinal, lower(s.stage),
    (s.custom -> 'tasks' -> t.version ->> 'coverage')::double precision,
    own.count, own.total, own.count::double precision / nullif(own.total, 0),
    case when own.count = 0 or (tally -> 'anonymous' ->> place)::bigint < own.count
        then (tally -> 'authors' ->> place)::bigint end,
    case when own.total = 0 or (tally -> 'anonymous' ->> 0)::bigint < own.total
        then (tally -> 'authors' ->> 0)::bigint end,
    (tally -> 'reposts' ->> place)::bigint
from data_set d
join custom_task t on t.data_set = d.id
join series_version v on v.data_set = d.id
join signal s on s.data_set = d.id and s.version = v.id and s.custom -> 'tasks' -> t.version is not null
join (values ('HOUR', 'hour'), ('DAY', 'day'), ('WEEK', 'week')) g (stored, grain) on g.stored = s.grain
cross join unnest(t.labels) with ordinality m (label, number)
cross join lateral (select s.custom -> 'tasks' -> t.version -> 'tally' as tally, m.number::int as place) part
cross join lateral (
    select (tally -> 'counts' ->> place)::bigint as count, (tally -> 'counts' ->> 0)::bigint as total) own;
