-- A day or hour of a topic whose themes were looked for, even if none was found.
create table theme_period (
    data_set     text not null references data_set on delete cascade,
    topic        text not null,
    grain        text not null,
    bucket_start timestamptz not null,
    bucket_end   timestamptz not null,
    day          date not null,
    closed       boolean not null,
    judged       boolean not null,
    posts_read   integer not null,
    share_read   double precision not null,
    primary key (data_set, topic, grain, bucket_start)
);

-- It holds nothing of any one post, and so outlives the evidence.
create table theme (
    data_set     text not null,
    topic        text not null,
    grain        text not null,
    bucket_start timestamptz not null,
    id           text not null,
    rank         integer not null,
    words        text[] not null,
    posts        bigint not null,
    authors      bigint not null,
    expected     double precision,
    emerging     boolean not null,
    strength     double precision not null,
    mix          text not null,
    query        text,
    coordination text,
    primary key (data_set, topic, grain, bucket_start, id),
    foreign key (data_set, topic, grain, bucket_start) references theme_period on delete cascade
);
create index on theme (data_set, id);

-- Some of a theme's posts on a day. A row goes with its evidence, and a concealed post is never read.
create table theme_post (
    data_set     text not null,
    topic        text not null,
    bucket_start timestamptz not null,
    theme        text not null,
    post         text not null,
    weight       double precision not null,
    primary key (data_set, topic, bucket_start, theme, post),
    foreign key (data_set, post) references evidence on delete cascade
);
create index on theme_post (data_set, post);

-- What a live topic's last four weeks leave behind: counts under hashes, and mean directions.
create table theme_history (
    data_set text not null references data_set on delete cascade,
    topic    text not null,
    query    text not null,
    model    text not null,
    history  bytea not null,
    primary key (data_set, topic)
);

create table theme_mute (
    data_set text not null references data_set on delete cascade,
    theme    text not null,
    -- As they were when it was muted.
    words    text[] not null,
    author   text not null,
    muted    timestamptz not null default now(),
    primary key (data_set, theme)
);

-- That of the last mark of the alerts topic. Themes' alerts are grouped into episodes between marks.
alter table detection add judged_until bigint not null default -9223372036854775808;

create view report_theme as
select d.name as data_set, t.topic, lower(t.grain) as grain, t.bucket_start, p.bucket_end, p.day as date, t.id as theme,
    t.rank, t.words, t.posts, round(p.posts_read / p.share_read)::bigint as total, t.authors, t.expected, t.emerging,
    t.strength, lower(t.mix::jsonb ->> 'concern') as concern, lower(t.coordination::jsonb ->> 'verdict') as coordination,
    m.theme is not null as muted, p.judged, p.closed, p.share_read
from theme t
    join theme_period p using (data_set, topic, grain, bucket_start)
    join data_set d on d.id = t.data_set
    left join theme_mute m on (m.data_set, m.theme) = (t.data_set, t.id);
