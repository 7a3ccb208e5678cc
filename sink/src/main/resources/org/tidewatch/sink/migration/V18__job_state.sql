-- The checkpoint whose rows were stored last. A job that went on from an earlier one would give wrong counts.
alter table clock add checkpoint bigint not null default 0;

-- What the process with the role job last read from Flink, for any web server to tell.
create table operator_metric (
    data_set text not null references data_set on delete cascade,
    operator text not null,
    metric   text not null,
    value    double precision not null,
    measured timestamptz not null default now(),
    primary key (data_set, operator, metric)
);
