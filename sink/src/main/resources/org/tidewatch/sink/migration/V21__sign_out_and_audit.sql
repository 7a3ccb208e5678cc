-- Names the session at the provider, so that signing out can end that too.
alter table session add column id_token text;

-- A query can name a person, and entries never expire.
update audit set subject = regexp_replace(subject, ': matches of .*', ': matches of a query')
where action = 'examples.view';
