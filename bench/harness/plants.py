"""Streams of real posts with real events planted in them, and the themes that are found there."""

import gzip
import html
import io
import json
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from harness.posts import congress_posts
from harness.processes import ROOT, Measure, java_program, measured, tidewatch

DAY = 86_400_000
PLANTED = 60
LOCAL_SAMPLE = 600
# A theme names an event if one of its first three words matches. Every second event is held out.
NAMES = {
    "2012_Colorado_wildfires": "colorado|fire",
    "2012_Costa_Rica_earthquake": "costa|rica|quake|sismo|temblor|terremoto",
    "2012_Italy_earthquakes": "terremoto|quake|emilia|scoss|ital|sisma",
    "2012_Philipinnes_floods": "flood|philippin|manila|rescueph|reliefph|baha",
    "2012_Typhoon_Pablo": "pablo|bopha|typhoon|philippin",
    "2012_Venezuela_refinery": "amuay|refiner|explosi|venezuela",
    "2013_Alberta_floods": "flood|yyc|calgary|alberta",
    "2013_Australia_bushfire": "fire|nsw|australia|sydney",
    "2013_Brazil_nightclub_fire": "santa|maria|boate|kiss|inc.ndio|trag.dia|nightclub|bra[sz]il",
    "2013_Lac_Megantic_train_crash": "m.gantic|train|quebec",
    "2013_NY_train_crash": "train|derail|bronx|metro",
    "2013_Queensland_floods": "flood|bigwet|qld|queensland",
    "2013_Russia_meteor": "m.t.or|метеор|челябинск|russia",
    "local_2012_Sandy_Hurricane": "sandy|hurricane",
    "local_2013_Alberta_Floods": "flood|yyc|calgary|alberta",
    "local_2013_Queensland_Floods": "flood|bigwet|qld|queensland",
    "aapl": "aapl|apple",
}
CRISES = [subject for subject in NAMES if subject[0].isdigit()]
THEME_COLUMNS = "date trial id emerging strength chance posts event planted authors expected words"


def real_posts(data: Path) -> pd.DataFrame:
    """`subject` is `congress`, `chatter` or a key of NAMES. Only Congress has times and authors."""
    congress = pd.DataFrame(congress_posts(data)).assign(subject="congress")
    times = pd.to_datetime(congress.created_at, format="%a %b %d %H:%M:%S %z %Y")
    congress["time"] = times.dt.as_unit("ms").astype("int64")
    events, local = (
        pd.read_csv(data / f"streams/crisis/{name}.csv.gz", dtype=str)
        for name in ("events", "local")
    )
    events["subject"], local["subject"] = events.event, "local_" + local.event
    with gzip.open(data / "streams/twitter-v1/AAPL-2016.jsonl.gz", "rt", encoding="utf-8") as lines:
        stock = [post["text"] for post in map(json.loads, lines) if "retweeted_status" not in post]
    parts = [
        congress,
        events[events.related == "1"],
        local[local.related == "0"].assign(subject="chatter"),
        local[local.related == "1"].groupby("subject").sample(LOCAL_SAMPLE, random_state=1),
        pd.DataFrame({"text": stock, "subject": "aapl"}),
    ]
    posts = pd.concat(parts, ignore_index=True)[["subject", "time", "user", "text"]]
    # A retweet is planted as a post of its own, since a repost would be in no theme.
    posts["text"] = posts.text.str.replace(r"(^|\s)RT @\w+:?\s*", r"\1", regex=True)
    return posts


def write_pool(posts: pd.DataFrame, folder: Path) -> None:
    """Scores the posts, unless the folder has them, and writes what both sides read."""
    scores = folder / "scores.parquet"
    if not scores.exists():
        posts[["text"]].to_csv(folder / "texts.csv", index_label="id")
        tidewatch("score", folder / "texts.csv", "--no-places", "--embeddings", "--out", scores)
    table = pd.read_parquet(scores)
    vectors = table.filter(regex=r"^d\d+$").fillna(0).to_numpy(np.float32)
    largest = np.abs(vectors).max(axis=1, keepdims=True).clip(1e-9)
    np.rint(127 * vectors / largest).astype(np.int8).tofile(folder / "vectors.bin")
    measures = pd.Series(np.where(table.d1.notna(), "emotion suicide", ""))
    for signal in ("emotion.fear", "emotion.sadness", "suicide.related"):
        measures += np.where(table[f"counted.{signal}"].fillna(0) == 1, f" {signal}", "")
    texts = (" ".join(html.unescape(text).split()) for text in posts.text)
    lines = map("\t".join, zip(table.language, measures, texts, strict=True))
    (folder / "texts.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


def stream_of(posts: pd.DataFrame) -> pd.DataFrame:
    """Rows for `find`, with each post's own time and author. `text` is its place in the pool."""
    cells = {"time": posts.time.astype("int64"), "trial": "", "author": posts.user}
    return pd.DataFrame(cells | {"text": posts.index, "event": ""})


def plant(
    posts: pd.DataFrame, day: int, size: int, random: np.random.Generator, trial: str = ""
) -> pd.DataFrame:
    """So many of one subject's posts, by as many authors, over a day since 1970."""
    cells = {
        "time": day * DAY + random.integers(DAY, size=size),
        "trial": trial,
        "author": [f"{posts.subject.iloc[0]} {i}" for i in range(size)],
        "text": random.choice(posts.index, size, replace=False),
        "event": posts.subject.iloc[0],
    }
    return pd.DataFrame(cells)


@dataclass(frozen=True)
class Found:
    themes: pd.DataFrame
    search: Measure
    thread_seconds: float
    history_bytes: int


def write_stream(stream: pd.DataFrame, folder: Path) -> Path:
    stream.to_csv(folder / "stream.tsv", sep="\t", header=False, index=False)
    return folder / "stream.tsv"


def find(stream: pd.DataFrame, folder: Path, *options: str) -> Found:
    """The folder holds the pool. The options are those of FindThemes.java."""
    program = java_program(ROOT / "bench/java/FindThemes.java", folder, "-Xmx2g")
    run = measured([*program, folder, write_stream(stream, folder), *options])
    lines, _, last = run.output.rstrip("\n").rpartition("\n")
    names = THEME_COLUMNS.split()
    themes = pd.read_csv(io.StringIO(lines), sep="\t", names=names, quoting=3, dtype={"trial": str})
    clock, thread, size = last.split("\t")
    search = Measure(float(clock), run.megabytes)
    return Found(themes.fillna({"trial": "", "words": ""}), search, float(thread), int(size))


def names_event(words: str, subject: str) -> bool:
    return any(re.search(NAMES[subject], word) for word in words.split(", ")[:3])


def of_event(themes: pd.DataFrame, subject: str) -> pd.DataFrame:
    """The themes that are mostly the posts that were planted of an event."""
    return themes[(themes.event == subject) & (2 * themes.planted > themes.posts)]
