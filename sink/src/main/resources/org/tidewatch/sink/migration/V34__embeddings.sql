-- A live post's embedding, a byte for each number. A replay's sample has none, nor has a repost.
alter table evidence add embedding bytea;
alter table repost add embedding bytea;
