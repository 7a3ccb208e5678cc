"""The pipeline with no model, beside pandas, which holds all in memory and keeps nothing."""

import csv
import io
import os
from itertools import islice
from pathlib import Path

from harness import Bench, Row, congress_posts, peer, read_table, require, tidewatch

SMOKE_POSTS = 3_000


def copied(bench: Bench, copies: int) -> tuple[Path, int]:
    """The tweets of Congress many times over, each copy with ids and authors of its own."""
    posts = list(islice(congress_posts(bench.data), SMOKE_POSTS if bench.smoke else None))
    rows = io.StringIO(newline="")
    csv.DictWriter(rows, list(posts[0]), delimiter="|").writerows(
        post | {key: f"<copy>-{post[key]}" for key in ("id", "user")} for post in posts
    )
    body, archive = rows.getvalue().encode(), bench.work / "many.psv"
    with archive.open("wb") as file:
        file.write("|".join(posts[0]).encode() + b"\r\n")
        for copy in range(copies):
            file.write(body.replace(b"<copy>", b"%d" % copy))
        os.fsync(file)
    return archive, copies * len(posts)


def count(bench: Bench, copies: int) -> None:
    (archive, posts), work = copied(bench, copies), bench.work
    options = ("--no-scoring", "--topic", "capitol=capitol", "--out", work / "ours.csv")
    ours = tidewatch("replay", archive, *options, "--data", work / f"state-{copies}")
    theirs = peer("peers.count_posts", archive, "capitol", work / "theirs.csv")
    days = (row for row in read_table(work / "ours.csv") if row["topic"] == "all")
    other = (r for r in read_table(work / "theirs.csv") if (r["topic"], r["grain"]) == ("all", "D"))
    require(
        [(row["count"], row["authors"]) for row in days]
        == [(row["size"], row["nunique"]) for row in other],
        "The daily counts differ.",
    )
    row = ("`replay --no-scoring`", "command", f"{posts:,} posts", ours)
    bench.report(Row(*row, "pandas, in memory", theirs, items=posts))


def run(bench: Bench) -> None:
    for copies in bench.sizes(1, 8):
        count(bench, copies)
