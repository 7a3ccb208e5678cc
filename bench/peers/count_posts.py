"""Posts and distinct authors by hour, day and week, in memory. Arguments: ARCHIVE WORD OUT."""

import sys

import pandas as pd

archive, word, out = sys.argv[1:]
columns = ["id", "user", "created_at", "text"]
posts = pd.read_csv(archive, sep="|", usecols=columns, dtype=str).drop_duplicates("id")
posts["time"] = pd.to_datetime(posts.created_at, utc=True, format="%a %b %d %H:%M:%S +0000 %Y")
topics = {"all": posts, word: posts[posts.text.str.contains(rf"\b{word}\b", case=False)]}
tables = {
    (topic, grain): rows.groupby(pd.Grouper(key="time", freq=grain)).user.agg(["size", "nunique"])
    for topic, rows in topics.items()
    for grain in ("h", "D", "W")
}
pd.concat(tables, names=["topic", "grain"]).to_csv(out)
