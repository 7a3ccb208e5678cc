-- The request that added a row, if its sender gave it a key. Sent again, that request adds no second row.
alter table triage_event add column request_key text;
create unique index on triage_event (data_set, request_key) where request_key is not null;

alter table chart_note add column request_key text;
create unique index on chart_note (data_set, request_key) where request_key is not null;

alter table sample add column request_key text;
create unique index on sample (data_set, request_key) where request_key is not null;
