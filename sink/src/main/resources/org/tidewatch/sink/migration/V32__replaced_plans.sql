-- Ingest's clock, in milliseconds, when another plan took this one's place. Null for the current plan.
alter table plan add replaced bigint;
