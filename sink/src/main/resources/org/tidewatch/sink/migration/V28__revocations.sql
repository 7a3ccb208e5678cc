-- What was erased or revoked, kept so that a restore of an earlier backup can do it again.
create table revocation (
    -- POST, ACCOUNT or TOKEN.
    kind text not null,
    -- A pseudonym, or a token's hash in hexadecimal.
    id   text not null,
    time timestamptz not null default now(),
    primary key (kind, id)
);

-- For an erasure that is done again: when it was first asked for. An account's later posts stay.
alter table erasure add until timestamptz;
