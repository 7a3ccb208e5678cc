"""A live run, fed over HTTP and from Kafka: its delay under a steady load, and its rate in a burst."""

import statistics

from harness import BUNDLED, Bench, Measure, Row, require, tidewatch
from harness.feeds import Feed, kafka, push
from harness.load import STEP, Load, live_run
from scoring.command import Scoring

RATE = 250
DELAY_BUDGET = Measure(5)


def steady(bench: Bench, load: Load, name: str, feed: Feed, seconds: int) -> None:
    delays = sorted(load.delays(feed, RATE, seconds))
    ours = load.server.measure(delays[len(delays) * 99 // 100])
    row = ("`run`, delay at the 99th percentile", name, f"{RATE} a second for {seconds:,} s", ours)
    bench.report(Row(*row, "budget", DELAY_BUDGET, f"Median {statistics.median(delays):.1f} s"))


def burst(bench: Bench, load: Load, name: str, feed: Feed, posts: int) -> None:
    """All are sent within a second. The run idles while `score` is timed."""
    ours = load.server.measure(load.delays(feed, posts, 1)[-1] + 1 - STEP)
    part = load.texts[-min(posts, 2_000) :]
    score = Scoring(BUNDLED, bench.work).timed(load.texts[:100], part)
    theirs = Measure(score.seconds * posts / len(part), score.megabytes)
    row = ("`run`, a burst until it is counted", name, f"{posts:,} posts", ours)
    bench.report(Row(*row, "`score`, without its start", theirs, items=posts))


def erase(bench: Bench, load: Load) -> None:
    state = ("--data", bench.work / "state")
    listing = tidewatch("datasets", *state)
    ours = tidewatch("erase", "--post", "push:post-1", *state)
    require(ours.output.split()[-1] == "1", "The post was not erased.")
    size = f"{load.sent:,} posts"
    bench.report(Row("`erase`, in a live run", "command", size, ours, "`datasets`", listing))


def run(bench: Bench) -> None:
    pushed = push(bench.work)
    with kafka(bench.work) as topic, live_run(bench, push=pushed, kafka=topic) as load:
        for name, feed in (("HTTP push", pushed), ("Kafka", topic)):
            steady(bench, load, name, feed, 2 if bench.smoke else 12)
            burst(bench, load, name, feed, 300 if bench.smoke else 8_000)
        erase(bench, load)
