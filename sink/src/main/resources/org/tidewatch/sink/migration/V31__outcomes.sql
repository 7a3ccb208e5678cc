-- A series from outside, such as helpline calls. It belongs to no data set.
create table outcome (
    id          bigint generated always as identity primary key,
    name        text not null unique,
    file        text not null,
    amount_name text not null,
    percent     boolean not null,
    -- Such as "day" or "week".
    period      text not null,
    author      text not null,
    added       timestamptz not null default now(),
    request_key text not null
);

-- A value is its amount over its base. Both days are included, and a period that is missing has no row.
create table outcome_value (
    outcome   bigint not null references outcome on delete cascade,
    first_day date not null,
    last_day  date not null,
    amount    double precision not null,
    base      double precision not null,
    primary key (outcome, first_day)
);
