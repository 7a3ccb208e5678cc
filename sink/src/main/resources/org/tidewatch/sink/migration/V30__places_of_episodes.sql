alter table episode
    -- The code of every place that has had an alert in it.
    add column places text[] not null default '{}',
    -- The smallest places that explained it at its last change.
    add column located text[] not null default '{}';

-- Empty for any.
alter table recipient add column places text[] not null default '{}';
