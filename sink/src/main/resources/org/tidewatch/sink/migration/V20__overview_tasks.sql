-- The tasks that a team has taken off a data set's Overview. Any other is shown, so a new one appears by itself.
create table hidden_task (
    data_set text not null references data_set on delete cascade,
    task     text not null,
    primary key (data_set, task)
);
