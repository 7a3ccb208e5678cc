-- Whether the row is of a place and of too few people, as Disclosure decided when it was stored.
alter table signal add column withheld boolean not null default false;

-- A place's zero has no row, and is withheld unless the row of all its posts is shown.
create or replace view report_divided_signal as
select data_set, topic, signal, grain, source, language,
    -- A query's own condition may be tested before the view's.
    case when split like ' %' then split::jsonb end as dimensions, bucket_start, bucket_end, date,
    version, ordinal, stage, coverage, count, total, share, authors, total_authors, reposts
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
