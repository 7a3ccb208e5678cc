-- The fingerprint of what found the places of posts; empty where none were found.
alter table series_version add column gazetteer text not null default '';
