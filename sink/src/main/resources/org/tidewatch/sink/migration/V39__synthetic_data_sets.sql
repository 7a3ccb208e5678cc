-- A replay is synthetic if any of its posts was generated. The demo always is.
alter table data_set add column synthetic boolean not null default false;

create or replace view report_data_set as
select name as data_set, lower(kind) as kind, lower(state) as state, zone, collected, counted,
    synthetic or kind = 'DEMO' as synthetic
from data_set left join clock on clock.data_set = id;
