-- The id of the rules that masked posts and split them into words; empty for those of release 0.1.0.
alter table series_version add column word_rules text not null default '';
