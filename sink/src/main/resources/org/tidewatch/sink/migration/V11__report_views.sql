-- Views for other programs. They hold aggregates alone, and their columns are only ever added to.

create view report_data_set as
select name as data_set, lower(kind) as kind, lower(state) as state, zone, collected, counted
from data_set left join clock on clock.data_set = id;

create view report_version as
select d.name as data_set, v.topic, v.id as version, v.ordinal, v.query, v.zone, v.model
from series_version v join data_set d on d.id = v.data_set;

-- Grains are joined and not computed, so that a query for one still uses the index.
create view report_signal as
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
-- A signal that the model lacks is absent, not zero. Its fingerprint ends in a mask of those.
where m.signal = 'posts' or (m.signal like '%.%' and v.model <> 'none'
    and (('x' || lpad(coalesce(substring(v.model from '~([0-9a-f]{1,15})$'), ''), 16, '0'))::bit(64)::bigint
        >> (m.place::int - 1)) & 1 = 0)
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

-- One row for each time, ready to draw, and one of nulls wherever a gap begins. As in the API, the version is the
-- newest that is open or saw about as much as any other.
create view report_series as
(select distinct on (data_set, topic, signal, grain, source, language, split, bucket_start)
    data_set, topic, signal, grain, source, language, split, bucket_start as time, version,
    case when stage = 'open' then 'open' when coverage < 1 then 'partial' else 'complete' end as status,
    coverage, count, total, share, authors, total_authors, reposts
from (
    select *, max(coverage) over (partition by data_set, topic, signal, grain, source, language, split, bucket_start) as most
    from report_signal) r
where stage = 'open' or coverage + 0.01 >= most
order by data_set, topic, signal, grain, source, language, split, bucket_start, ordinal desc, (
    select t.ordinal from custom_task t join data_set d on d.id = t.data_set
    where d.name = r.data_set and t.version = split_part(r.version, '-', 2)) desc)
union all
select distinct r.data_set, r.topic, r.signal, r.grain, r.source, r.language, r.split, r.bucket_end, null::text, 'missing',
    0::double precision, null::bigint, null::bigint, null::double precision, null::bigint, null::bigint, null::bigint
from report_signal r
where not exists (
    select from report_signal later
    where (later.data_set, later.topic, later.signal, later.grain, later.source, later.language, later.split)
            = (r.data_set, r.topic, r.signal, r.grain, r.source, r.language, r.split)
        and later.bucket_start = r.bucket_end);

-- Only a version that saw nearly all of a bucket can alert in it, so the row says whose alert it is.
create view versioned_alert as
select a.*, a.version || coalesce((
    select '-' || t.version
    from custom_task t
    join signal s on (s.data_set, s.version, s.source, s.language, s.split, s.grain, s.bucket_start)
        = (a.data_set, a.version, a.source, a.language, a.split, a.grain, a.bucket_start)
    cross join lateral (select (s.custom -> 'tasks' -> t.version ->> 'coverage')::double precision as coverage) own
    where t.data_set = a.data_set and t.name = split_part(a.signal, '.', 1) and own.coverage is not null
    order by own.coverage desc, t.ordinal desc limit 1), '') as signal_version
from alert a;

create view report_alert as
select d.name as data_set, v.topic, a.signal, lower(a.grain) as grain, a.source, a.language, a.split,
    a.bucket_start, a.bucket_end, (a.bucket_start at time zone v.zone)::date as date, a.signal_version as version,
    lower(a.unit) as unit, a.observed, a.expected, a.upper, a.score, a.episode, lower(e.state) as episode_state
from versioned_alert a
    join data_set d on d.id = a.data_set
    join series_version v on v.data_set = a.data_set and v.id = a.version
    join episode e on e.data_set = a.data_set and e.id = a.episode
where not a.withdrawn;

create view report_collection_alarm as
select d.name as data_set, lower(a.kind) as kind, a.source, a.cause, a.opened, a.closed
from collection_alarm a join data_set d on d.id = a.data_set;

-- Making a role takes a right that Tidewatch's user should not have.
do $$
begin
    if exists (select from pg_roles where rolname = 'tidewatch_reader') then
        grant select on report_data_set, report_version, report_signal, report_series, report_alert,
            report_collection_alarm to tidewatch_reader;
    end if;
end
$$;
