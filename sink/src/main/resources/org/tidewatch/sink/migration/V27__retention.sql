-- Each retention that a live data set has had. Times and durations are in milliseconds.
create table retention (
    data_set  text not null references data_set on delete cascade,
    ordinal   bigint generated always as identity,
    -- The row before it holds up to and including this time, on the clock of collection.
    since     bigint not null,
    lateness  bigint not null,
    text_life bigint not null,
    labelling bigint not null,
    primary key (data_set, ordinal)
);
