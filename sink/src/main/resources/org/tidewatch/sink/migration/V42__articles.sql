-- The news site that a post links to, if the post or the link's headline is about suicide.
alter table evidence add news_site text;
alter table repost add news_site text;

-- The signals of a headline that is about suicide, and the ids of the versions that it matches. Its words are not kept.
alter table evidence add headline_tags text[];
alter table repost add headline_tags text[];

create index on evidence (data_set, time) where headline_tags is not null;
