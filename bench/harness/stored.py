"""The replays of real posts that several benchmarks share."""

import functools
from dataclasses import dataclass
from pathlib import Path

from harness.bench import Bench
from harness.posts import congress_sample, read_table, write_table
from harness.processes import Measure, require, tidewatch

POSTS = 2_000
TOPICS = ("--topic", "capitol=capitol", "--topic", "holidays=thanksgiving OR christmas OR veteran*")


@dataclass(frozen=True)
class Stored:
    """A finished replay. A benchmark that would change its state folder restores a backup first."""

    posts: list[dict[str, str]]
    state: Path
    replay: Measure

    @property
    def size(self) -> str:
        return f"{len(self.posts):,} posts"


def stored_replays(bench: Bench) -> list[Stored]:
    return [replayed(bench.data, bench.shared, count) for count in bench.sizes(POSTS)]


@functools.cache
def replayed(data: Path, shared: Path, count: int) -> Stored:
    """Through all four tasks and detection, from a new state folder to the files of results."""
    posts, state = congress_sample(data, count), shared / f"state-{count}"
    archive, signals = write_table(shared / f"posts-{count}.csv", posts), shared / "signals.csv"
    outputs = ("--out", signals, "--alerts", shared / "alerts.csv", "--sample-days", 1)
    replay = tidewatch("replay", archive, "--name", "sample", *TOPICS, *outputs, "--data", state)
    whole = [row for row in read_table(signals) if row["topic"] == "all"]
    for signal in ("toxicity.toxic", "emotion.fear", "sentiment.neutral", "suicide.related"):
        scored = sum(int(row["total"]) for row in whole if row["signal"] == signal)
        require(scored == count, f"{scored} of {count} posts were scored for {signal}.")
    return Stored(posts, state, replay)
