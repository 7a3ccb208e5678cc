alter table recipient
    -- The local time of its daily digest, or null for none.
    add digest text,
    add at_once text[] not null default '{all}',
    add revisions boolean not null default true;
update recipient set revisions = false where channel = 'webhook';

-- How far a recipient's digests have come.
create table digest (
    data_set      text not null references data_set on delete cascade,
    recipient     text not null,
    first_day     date not null,
    -- The date of the last one.
    day           date not null,
    -- They have told of the collection before this time, and of the outbox up to this ordinal.
    checked_until timestamptz not null,
    last_ordinal  bigint not null,
    -- The recent themes that they have listed, each as its date and id.
    themes        text[] not null default '{}',
    primary key (data_set, recipient)
);

-- The episodes that a recipient hears of by digest.
create table digest_episode (
    data_set  text not null references data_set on delete cascade,
    recipient text not null,
    episode   text not null,
    -- Its kind and severity when they were last held against the recipient's choice.
    assessed  text not null,
    -- It has news for the next digest.
    due       boolean not null,
    changed   timestamptz not null default now(),
    primary key (data_set, episode, recipient)
);

-- The team's steps for a kind of episode, in every data set. Ticks are in triage_event.
create table checklist (
    kind  text primary key,
    steps text[] not null
);

-- What the episode was when it got its verdict.
alter table triage add judged_kind text, add judged_severity text;
update triage t set judged_kind = e.kind, judged_severity = e.severity
from episode e where (e.data_set, e.id) = (t.data_set, t.episode) and t.verdict is not null;
