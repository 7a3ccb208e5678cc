"""A live run under a steady load for twenty minutes, and then under a large burst."""

from features.live import burst, steady
from harness import Bench
from harness.feeds import push
from harness.load import live_run


def run(bench: Bench) -> None:
    feed = push(bench.work)
    with live_run(bench, push=feed) as load:
        steady(bench, load, "HTTP push", feed, 2 if bench.smoke else 20 * 60)
        burst(bench, load, "HTTP push", feed, 300 if bench.smoke else 100_000)
