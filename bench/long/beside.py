"""Replays that are handed to a live run: how soon a small one ends, and what a large one costs the run."""

import statistics
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Bench, Measure, Row, congress_sample, require, tidewatch, write_table
from harness.feeds import Feed, push
from harness.load import Load, live_run
from long.congress import archive, replay

RUNS = 5
RATE = 100
ROUND_SECONDS = 10
DELAY_BUDGET = Measure(5)


def median_replay(bench: Bench, posts: Path, state: str) -> Measure:
    """The first run makes the state folder, or warms up the one that is running, and is left out."""
    command = ("replay", posts, "--out", bench.work / f"{state}.csv", "--data", bench.work / state)
    runs = [tidewatch(*command) for _ in range(1 + (1 if bench.smoke else RUNS))][1:]
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def require_same(bench: Bench, one: str, other: str) -> None:
    same = (bench.work / one).read_bytes() == (bench.work / other).read_bytes()
    require(same, f"{one} and {other} differ.")


def large(bench: Bench, load: Load, feed: Feed, alone: Measure) -> None:
    """The load goes on in rounds until the replay has ended."""
    delays: list[float] = []
    with ThreadPoolExecutor(1) as beside:
        handed = beside.submit(replay, bench, "state")
        while not delays or not handed.done():
            delays += load.delays(feed, RATE, ROUND_SECONDS)
    ours = load.server.measure(handed.result().seconds)
    require_same(bench, "state.csv", "alone.csv")
    require_same(bench, "state-alerts.csv", "alone-alerts.csv")
    size = f"{archive(bench)[1]:,} posts, beside {RATE} a second"
    bench.report(Row("`replay` beside `run`", "command", size, ours, "alone", alone))
    delay = load.server.measure(sorted(delays)[len(delays) * 99 // 100])
    row = ("`run` beside `replay`, delay at the 99th percentile", "HTTP push", size, delay)
    bench.report(Row(*row, "budget", DELAY_BUDGET, f"Median {statistics.median(delays):.1f} s"))


def run(bench: Bench) -> None:
    posts = write_table(bench.work / "hundred.csv", congress_sample(bench.data, 100))
    small_alone = median_replay(bench, posts, "small")
    large_alone = replay(bench, "alone")
    feed = push(bench.work)
    with live_run(bench, push=feed) as load:
        small = load.server.measure(median_replay(bench, posts, "state").seconds)
        require_same(bench, "state.csv", "small.csv")
        bench.report(
            Row("`replay` beside `run`", "command", "100 posts", small, "alone", small_alone)
        )
        large(bench, load, feed, large_alone)
