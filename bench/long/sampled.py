"""Ten million posts, of which a topic of 1% and a sample of 1% are scored.

A smaller archive is also scored in full, to check the topic's figures and the intervals of `all`.
TIDEWATCH_SAMPLED_POSTS and TIDEWATCH_COMPARED_POSTS set the two sizes; 0 leaves that part out.
"""

import csv
import os
import random
import shutil
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from harness import Bench, Measure, Row, congress_posts, read_table, require, tidewatch

TOPIC_WORD = "tidewrack"
TOPIC_SHARE = 0.01
RATE = "1%"
FIGURES = ("count", "total", "authors", "total_authors", "reposts")
# Intervals are meant to cover 95%. Signals of one day err together, so a run may fall short by chance.
LEAST_COVERED = 0.9

Days = dict[tuple[str, str, str], dict[str, str]]


@dataclass(frozen=True)
class Archive:
    file: Path
    posts: int
    of_topic: int


def write_archive(bench: Bench, posts: int) -> Archive:
    """The tweets of Congress many times over, with the topic's word added to a random few.

    Each copy has its own ids and authors, and a number after its text, since equal texts are
    scored only once.
    """
    originals = list(islice(congress_posts(bench.data), posts))
    chance, of_topic, file = random.Random(1), 0, bench.work / f"{posts}.psv"
    with file.open("w", encoding="utf-8", newline="") as out:
        table = csv.DictWriter(out, list(originals[0]), delimiter="|")
        table.writeheader()
        for number in range(posts):
            copy, place = divmod(number, len(originals))
            post, chosen = originals[place], chance.random() < TOPIC_SHARE
            text = f"{post['text']} {copy} {TOPIC_WORD if chosen else ''}"
            own = {key: f"{copy}-{post[key]}" for key in ("id", "user")}
            table.writerow(post | own | {"text": text})
            of_topic += chosen
    return Archive(file, posts, of_topic)


def replay(bench: Bench, archive: Archive, *options: str) -> tuple[Measure, Days]:
    out, state = bench.work / "days.csv", bench.work / "state"
    topic = ("--topic", f"topic={TOPIC_WORD}")
    measure = tidewatch("replay", archive.file, *topic, *options, "--out", out, "--data", state)
    shutil.rmtree(state)
    return measure, {(row["date"], row["topic"], row["signal"]): row for row in read_table(out)}


def compare(bench: Bench, archive: Archive) -> None:
    ours, sampled = replay(bench, archive, "--score-sample", RATE)
    theirs, full = replay(bench, archive)
    require(sampled.keys() == full.keys(), "The two runs have other rows.")
    covered = []
    for key, row in sampled.items():
        whole = full[key]
        if row["topic"] != "all" or row["signal"] == "posts":
            require(all(row[name] == whole[name] for name in FIGURES), f"{key} is not exact.")
        elif row["share"]:
            # Limits are rounded in the file.
            share = int(whole["count"]) / int(whole["total"])
            low, high = float(row["share_low"]) - 1e-6, float(row["share_high"]) + 1e-6
            covered.append(low <= share <= high)
    note = f"topic exact; {sum(covered):,} of {len(covered):,} intervals cover the full run's share"
    require(sum(covered) >= LEAST_COVERED * len(covered) > 0, note)
    row_start = (f"`replay --score-sample {RATE}`", "command", f"{archive.posts:,} posts", ours)
    bench.report(Row(*row_start, "scoring every post", theirs, note))


def scale(bench: Bench, archive: Archive) -> None:
    """A full run would take hours, so the baseline is one with no model."""
    ours, sampled = replay(bench, archive, "--score-sample", RATE)
    theirs, unscored = replay(bench, archive, "--no-scoring")
    for key, row in unscored.items():
        require(all(row[name] == sampled[key][name] for name in FIGURES), f"{key} is not exact.")
    posts: Counter[str] = Counter()
    for (_, topic, _), row in unscored.items():
        posts[topic] += int(row["count"]) + int(row["reposts"])
    require(posts == {"all": archive.posts, "topic": archive.of_topic}, f"Posts are lost: {posts}")
    row_start = (f"`replay --score-sample {RATE}`", "command", f"{archive.posts:,} posts", ours)
    bench.report(Row(*row_start, "`--no-scoring`", theirs, f"{archive.of_topic:,} in the topic"))


def run(bench: Bench) -> None:
    for part, variable, usual in (
        (compare, "TIDEWATCH_COMPARED_POSTS", 500_000),
        (scale, "TIDEWATCH_SAMPLED_POSTS", 10_000_000),
    ):
        if posts := int(os.environ.get(variable, 5_000 if bench.smoke else usual)):
            archive = write_archive(bench, posts)
            part(bench, archive)
            archive.file.unlink()
