-- Null where every post is scored.
alter table series_version add column sample_rate double precision, add column sample_seed bigint;

-- Older rows are shorter, and have no count in the new place.
update data_set set measures = measures || '{left-out}';

-- Null unless a post is outside the sample. Then only these versions may use its scores.
alter table evidence add column scored_for text[];
alter table repost add column scored_for text[];

-- The part of a row's posts that its signals are counted in.
create function sample_rate(counts bigint[], measures text[]) returns double precision
language sql immutable parallel safe as $$
    select 1 - coalesce(counts[array_position(measures, 'left-out')]::double precision / nullif(counts[1], 0), 0)
$$;

-- The lower (-1) or upper (1) limit of a share's 95% interval, as Interval.ofShare gives it.
create function share_limit(part bigint, total bigint, side int) returns double precision
language sql immutable parallel safe as $$
    select case when total > 0 then side * greatest(
        side * least(part, total)::double precision / total,
        side * sin(greatest(0, least(pi() / 2,
            asin(sqrt((least(part, total) + 0.5::double precision) / (total + 1)))
                + side * 1.959964 / (2 * sqrt(total + 0.5::double precision))))) ^ 2) end
$$;

create or replace view signal_row as
select s.name as data_set, s.topic, m.signal, s.grain_name as grain, s.source, s.language, s.split,
    s.bucket_start, s.bucket_end,
    (s.bucket_start at time zone s.zone)::date as date, s.version, s.ordinal, lower(s.stage) as stage, s.coverage,
    own.count, whole.total, own.count::double precision / nullif(whole.total, 0) as share,
    case when own.count = 0 or s.anonymous[m.place] < own.count then coalesce(s.authors[m.place], 0) end as authors,
    case when whole.total = 0 or whole.anonymous < whole.total then whole.authors end as total_authors,
    coalesce(s.reposts[m.place], 0) as reposts,
    share_limit(own.count, whole.total, -1) as share_low, share_limit(own.count, whole.total, 1) as share_high,
    case when m.signal = 'posts' then 1 else sample_rate(s.counts, s.measures) end as sample_rate
from series_row s
    cross join unnest(s.measures) with ordinality m (signal, place)
    cross join array_position(s.measures, split_part(m.signal, '.', 1)) task
    cross join lateral (select coalesce(s.counts[m.place], 0) as count) own
    -- Posts are a share of all posts, and a model's signal of the posts that its task scored.
    cross join lateral (
        select case when m.signal = 'posts' then s.population_count else coalesce(s.counts[task], 0) end as total,
            case when m.signal = 'posts' then s.population_authors else coalesce(s.authors[task], 0) end as authors,
            case when m.signal = 'posts' then s.population_anonymous else s.anonymous[task] end as anonymous) whole
-- A signal that the model lacks is absent, not zero. Its fingerprint ends in a mask of those, except that
-- for a measure after the first 26 the mask says that the model has it.
where m.signal = 'posts' or (m.signal like '%.%' and s.model <> 'none'
    and (('x' || lpad(coalesce(substring(s.model from '~([0-9a-f]{1,15})$'), ''), 16, '0'))::bit(64)::bigint
        >> (m.place::int - 1)) & 1 = (m.place > 26)::int)
union all
-- A signal of the user's own has its own coverage, and a version that names the series' and its own.
select s.name, s.topic, t.name || '.' || m.label, s.grain_name, s.source, s.language, s.split, s.bucket_start, s.bucket_end,
    (s.bucket_start at time zone s.zone)::date, s.version || '-' || t.version, s.ordinal, lower(s.stage),
    (s.custom -> 'tasks' -> t.version ->> 'coverage')::double precision,
    own.count, own.total, own.count::double precision / nullif(own.total, 0),
    case when own.count = 0 or (tally -> 'anonymous' ->> place)::bigint < own.count
        then (tally -> 'authors' ->> place)::bigint end,
    case when own.total = 0 or (tally -> 'anonymous' ->> 0)::bigint < own.total
        then (tally -> 'authors' ->> 0)::bigint end,
    (tally -> 'reposts' ->> place)::bigint,
    share_limit(own.count, own.total, -1), share_limit(own.count, own.total, 1), sample_rate(s.counts, s.measures)
from series_row s
join custom_task t on t.data_set = s.data_set and s.custom is not null and s.custom -> 'tasks' -> t.version is not null
cross join unnest(t.labels) with ordinality m (label, number)
cross join lateral (select s.custom -> 'tasks' -> t.version -> 'tally' as tally, m.number::int as place) part
cross join lateral (
    select (tally -> 'counts' ->> place)::bigint as count, (tally -> 'counts' ->> 0)::bigint as total) own;

create or replace view report_signal as select * from signal_row where split not like ' %';

create or replace view report_series as
(select distinct on (data_set, topic, signal, grain, source, language, split, bucket_start)
    data_set, topic, signal, grain, source, language, split, bucket_start as time, version,
    case when stage = 'open' then 'open' when coverage < 1 then 'partial' else 'complete' end as status,
    coverage, count, total, share, authors, total_authors, reposts, share_low, share_high, sample_rate
from (
    select *, max(coverage) over (partition by data_set, topic, signal, grain, source, language, split, bucket_start) as most
    from report_signal) r
where stage = 'open' or coverage + 0.01 >= most
order by data_set, topic, signal, grain, source, language, split, bucket_start, ordinal desc, (
    select t.ordinal from custom_task t join data_set d on d.id = t.data_set
    where d.name = r.data_set and t.version = split_part(r.version, '-', 2)) desc)
union all
select data_set, topic, signal, grain, source, language, split, edge.time, null::text, 'missing',
    0::double precision, null::bigint, null::bigint, null::double precision, null::bigint, null::bigint, null::bigint,
    null::double precision, null::double precision, null::double precision
from report_signal cross join lateral (values (bucket_start, true), (bucket_end, false)) edge (time, starts)
group by data_set, topic, signal, grain, source, language, split, edge.time
having not bool_or(edge.starts);

create or replace view report_divided_signal as
select data_set, topic, signal, grain, source, language,
    -- A query's own condition may be tested before the view's.
    case when split like ' %' then split::jsonb end as dimensions, bucket_start, bucket_end, date,
    version, ordinal, stage, coverage, count, total, share, authors, total_authors, reposts,
    share_low, share_high, sample_rate
from signal_row r
where split like ' %' and (split !~ '"(place|origin)":"[A-Z]' or (
    select not s.withheld
    from data_set d
        cross join split_part(r.version, '-', 1) own
        cross join lateral (
            select own as version union all
            select population from set_version where (data_set, version) = (d.id, own)) v
        join signal s on (s.data_set, s.version, s.source, s.language, s.split, s.grain, s.bucket_start)
            = (d.id, v.version, r.source, r.language, r.split, upper(r.grain), r.bucket_start)
    where d.name = r.data_set
    order by v.version <> own
    limit 1));

create or replace view alert_row as
select d.name as data_set, v.topic, a.signal, lower(a.grain) as grain, a.source, a.language, a.split,
    a.bucket_start, a.bucket_end, (a.bucket_start at time zone v.zone)::date as date, a.signal_version as version,
    lower(a.unit) as unit, a.observed, a.expected, a.upper, a.score, a.episode, lower(e.state) as episode_state,
    a.provisional,
    case when v.topic = 'all' and a.signal like '%.%' and a.signal not like 'theme.%' then coalesce(v.sample_rate, 1)
        else 1 end as sample_rate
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
    version, unit, observed, expected, upper, score, episode, episode_state, provisional, sample_rate
from alert_row where split like ' %';

create or replace view report_version as
select d.name as data_set, v.topic, v.id as version, v.ordinal, v.query, v.zone, v.model, v.seed <> '' as seeded,
    v.sample_rate, v.sample_seed
from series_version v join data_set d on d.id = v.data_set;
