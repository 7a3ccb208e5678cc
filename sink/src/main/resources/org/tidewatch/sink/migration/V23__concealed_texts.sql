-- A concealed post has no text and no links here, because its author does not wish them shown, or may not.
alter table evidence add concealed boolean not null default false;
alter table repost add concealed boolean not null default false;
