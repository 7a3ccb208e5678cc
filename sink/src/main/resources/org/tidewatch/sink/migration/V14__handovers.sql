-- What a series and an earlier version of it made of the same posts, in sums. Its baseline is carried over by them.
create table handover (
    data_set    text not null,
    version     text not null,
    source      text not null,
    language    text not null,
    split       text not null,
    predecessor text not null,
    json        text not null,
    primary key (data_set, version, source, language, split, predecessor),
    foreign key (data_set, version) references series_version on delete cascade
);

-- Whether its new versions have been compared with earlier ones.
alter table plan add compared boolean not null default false;
