-- A series has a row in signal only where it has had posts. Its zeros are derived from the tables here. Rows of zeros
-- that were stored earlier stay, and a row in signal always counts before a derived one.

-- A set of series is each of its versions in each of its slices.
create table set_version (
    data_set   text not null,
    series_set text not null,
    version    text not null,
    -- The version whose rows count all posts of the set's slices. Null for a source that is filtered upstream.
    population text,
    primary key (data_set, version, series_set),
    foreign key (data_set, version) references series_version on delete cascade
);

-- The column split holds a slice's division, as in every table of series: the split itself or, where the slice has a value
-- in a further dimension, a space and a JSON object. Here it may be a pattern, whose values are empty.
create table set_slice (
    data_set   text not null references data_set on delete cascade,
    series_set text not null,
    source     text not null,
    language   text not null,
    split      text not null,
    primary key (data_set, series_set, source, language, split)
);

-- The divisions that a data set has had, under each pattern that stands for them. A set's own stand for themselves too.
create table division (
    data_set text not null references data_set on delete cascade,
    pattern  text not null,
    split    text not null,
    primary key (data_set, pattern, split)
);

insert into division select distinct data_set, '', split from signal where grain = 'DAY' and split <> '*';

-- The slices of each set. A value that is first seen today is in them at once, and so has its zeros in earlier buckets.
create view set_member as
select l.data_set, l.series_set, l.source, l.language, f.split
from set_slice l join division f on (f.data_set, f.pattern) = (l.data_set, l.split);

-- The sets that were collected in a bucket. No series is in two of them, and all have the bucket's latest revision.
-- Open buckets are rewritten at every checkpoint; spare room in each page keeps that out of the index.
create table bucket_coverage (
    bucket_start timestamptz not null,
    bucket_end   timestamptz not null,
    revision     bigint not null,
    coverage     double precision not null,
    data_set     text not null references data_set on delete cascade,
    grain        text not null,
    series_set   text not null,
    stage        text not null,
    -- What signal.custom would hold for a series without posts.
    custom       jsonb,
    primary key (data_set, grain, bucket_start, series_set)
) with (fillfactor = 90);

-- The table signal with its zeros, as CoveredSeries derives them. No row has more than 64 measures.
-- Only constants reach the indexes below a union, so each half joins the names by which the report views are filtered.
-- Grains are joined and not computed for the same reason. The limit and the offset keep the planner to one look into
-- the index for each zero, also before a new data set has statistics.
create view series_row as
select d.name, d.measures, v.topic, v.ordinal, v.zone, v.model, g.grain_name,
    s.data_set, s.version, s.source, s.language, s.split, s.grain, s.bucket_start, s.bucket_end, s.stage, s.coverage,
    s.counts, s.authors, s.anonymous, s.reposts, s.population_count, s.population_authors, s.population_anonymous, s.custom
from data_set d
    join series_version v on v.data_set = d.id
    join signal s on s.data_set = d.id and s.version = v.id
    join (values ('HOUR', 'hour'), ('DAY', 'day'), ('WEEK', 'week')) g (grain, grain_name) on g.grain = s.grain
union all
select d.name, d.measures, v.topic, v.ordinal, v.zone, v.model, g.grain_name,
    d.id, v.id, l.source, l.language, l.split, c.grain, c.bucket_start, c.bucket_end, c.stage, c.coverage,
    zeros, zeros, zeros, zeros,
    case when m.population is not null then coalesce(p.population_count, 0) end,
    case when m.population is not null then coalesce(p.population_authors, 0) end,
    case when m.population is not null then coalesce(p.population_anonymous, 0) end,
    c.custom
from data_set d
    join series_version v on v.data_set = d.id
    join set_version m on (m.data_set, m.version) = (d.id, v.id)
    join set_member l on (l.data_set, l.series_set) = (d.id, m.series_set)
    join bucket_coverage c on (c.data_set, c.series_set) = (d.id, m.series_set)
    join (values ('HOUR', 'hour'), ('DAY', 'day'), ('WEEK', 'week')) g (grain, grain_name) on g.grain = c.grain
    cross join array_fill(0::bigint, '{64}') zeros
    left join lateral (
        select population_count, population_authors, population_anonymous from signal s
        where (s.data_set, s.version, s.source, s.language, s.split, s.grain, s.bucket_start)
            = (d.id, m.population, l.source, l.language, l.split, c.grain, c.bucket_start)
        limit 1) p on true
where not exists (
    select from signal s
    where (s.data_set, s.version, s.source, s.language, s.split, s.grain, s.bucket_start)
        = (d.id, v.id, l.source, l.language, l.split, c.grain, c.bucket_start)
    offset 0);

-- The signals of every slice.
create view signal_row as
select s.name as data_set, s.topic, m.signal, s.grain_name as grain, s.source, s.language, s.split,
    s.bucket_start, s.bucket_end,
    (s.bucket_start at time zone s.zone)::date as date, s.version, s.ordinal, lower(s.stage) as stage, s.coverage,
    own.count, whole.total, own.count::double precision / nullif(whole.total, 0) as share,
    case when own.count = 0 or s.anonymous[m.place] < own.count then coalesce(s.authors[m.place], 0) end as authors,
    case when whole.total = 0 or whole.anonymous < whole.total then whole.authors end as total_authors,
    coalesce(s.reposts[m.place], 0) as reposts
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
    (tally -> 'reposts' ->> place)::bigint
from series_row s
join custom_task t on t.data_set = s.data_set and s.custom is not null and s.custom -> 'tasks' -> t.version is not null
cross join unnest(t.labels) with ordinality m (label, number)
cross join lateral (select s.custom -> 'tasks' -> t.version -> 'tally' as tally, m.number::int as place) part
cross join lateral (
    select (tally -> 'counts' ->> place)::bigint as count, (tally -> 'counts' ->> 0)::bigint as total) own;

-- Slices of further dimensions have a view of their own, or queries that know only the first three would count them twice.
create or replace view report_signal as select * from signal_row where split not like ' %';

create view report_divided_signal as
select data_set, topic, signal, grain, source, language,
    -- A query's own condition may be tested before the view's.
    case when split like ' %' then split::jsonb end as dimensions, bucket_start, bucket_end, date,
    version, ordinal, stage, coverage, count, total, share, authors, total_authors, reposts
from signal_row where split like ' %';

create view alert_row as
select d.name as data_set, v.topic, a.signal, lower(a.grain) as grain, a.source, a.language, a.split,
    a.bucket_start, a.bucket_end, (a.bucket_start at time zone v.zone)::date as date, a.signal_version as version,
    lower(a.unit) as unit, a.observed, a.expected, a.upper, a.score, a.episode, lower(e.state) as episode_state
from versioned_alert a
    join data_set d on d.id = a.data_set
    join series_version v on v.data_set = a.data_set and v.id = a.version
    join episode e on e.data_set = a.data_set and e.id = a.episode
where not a.withdrawn;

create or replace view report_alert as select * from alert_row where split not like ' %';

create view report_divided_alert as
select data_set, topic, signal, grain, source, language,
    -- A query's own condition may be tested before the view's.
    case when split like ' %' then split::jsonb end as dimensions, bucket_start, bucket_end, date,
    version, unit, observed, expected, upper, score, episode, episode_state
from alert_row where split like ' %';

do $$
begin
    if exists (select from pg_roles where rolname = 'tidewatch_reader') then
        grant select on report_divided_signal, report_divided_alert to tidewatch_reader;
    end if;
end
$$;

-- A post's divisions in further dimensions.
alter table evidence add divisions text[] not null default '{}';
alter table repost add divisions text[] not null default '{}';

-- As before, but a gap is found by grouping: it begins where a bucket ends and none starts. Joining the derived rows to
-- themselves would compare every pair.
create or replace view report_series as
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
select data_set, topic, signal, grain, source, language, split, edge.time, null::text, 'missing',
    0::double precision, null::bigint, null::bigint, null::double precision, null::bigint, null::bigint, null::bigint
from report_signal cross join lateral (values (bucket_start, true), (bucket_end, false)) edge (time, starts)
group by data_set, topic, signal, grain, source, language, split, edge.time
having not bool_or(edge.starts);
