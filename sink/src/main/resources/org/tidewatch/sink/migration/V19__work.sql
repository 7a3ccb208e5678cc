create table work (
    id           bigint generated always as identity primary key,
    -- The state folder whose holder does it. Empty in an embedded store, which has only one.
    queue        text not null,
    kind         text not null,
    title        text not null,
    request      text not null,
    requested_by text not null,
    -- The id of the process of a command that waits for it.
    command      bigint,
    state        text not null default 'WAITING',
    -- How often it was begun and not handed back, which is how often its process has died under it.
    attempts     integer not null default 0,
    progress     text,
    -- No reference, as the record outlasts the data set.
    data_set_id  text,
    result       text,
    failure      text,
    submitted    timestamptz not null default now(),
    ended        timestamptz
);

-- A request is sent again after each crash, and an earlier sending may be the one that removes its posts.
alter table erasure add arrivals bigint[] not null default '{}';
update erasure set arrivals = array[arrival] where arrival is not null;
-- The same for requests that name the same posts and accounts.
alter table erasure add digest text;
