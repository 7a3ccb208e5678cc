"""Sends real tweets to a live run, and watches until its API counts them."""

import bisect
import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime

from harness.bench import Bench
from harness.feeds import Feed
from harness.posts import clean_posts
from harness.processes import require
from harness.serving import Serving, serving

STEP = 0.1
LOOK_SECONDS = 0.2
PATIENCE = 90


class Load:
    def __init__(self, server: Serving, texts: list[str]) -> None:
        self.server = server
        self.texts = texts
        self.sent = 0

    def delays(self, feed: Feed, rate: int, seconds: float) -> list[float]:
        """For each batch, in order, the time from when it was due until the API counted it."""
        counts, times = [0], [time.perf_counter()]
        with ThreadPoolExecutor(1) as sender:
            sending = sender.submit(self.send, feed, rate, seconds)
            while not sending.done() or counts[-1] < self.sent:
                time.sleep(LOOK_SECONDS)
                if (count := self.counted()) > counts[-1]:
                    counts.append(count)
                    times.append(time.perf_counter())
                stuck = time.perf_counter() > times[-1] + PATIENCE
                require(not stuck, f"{self.sent} posts were sent, and the API shows {count}.")
        require(counts[-1] == self.sent, f"{self.sent} posts were sent, and {counts[-1]} counted.")
        return [times[bisect.bisect_left(counts, sent)] - due for due, sent in sending.result()]

    def send(self, feed: Feed, rate: int, seconds: float) -> list[tuple[float, int]]:
        """For each batch: when it was due, and how many posts had been sent with it."""
        start, batches = time.perf_counter(), []
        for step in range(round(seconds / STEP)):
            due = start + step * STEP
            time.sleep(max(0, due - time.perf_counter()))
            numbers = range(self.sent, self.sent + round(rate * STEP))
            feed.send("\n".join(map(self.post, numbers)))
            self.sent = numbers.stop
            batches.append((due, self.sent))
        return batches

    def post(self, number: int) -> str:
        return json.dumps(
            {
                "id": f"post-{number}",
                "author": f"account-{number * 7919 % 200_000}",
                "created_at": datetime.now(UTC).isoformat(),
                "text": self.texts[number % len(self.texts)],
            }
        )

    def counted(self) -> int:
        """How many posts the API shows. A few are in languages that the model does not score."""
        query = "&signal=posts,suicide.related&grain=week"
        rows = [p["signals"] for p in self.server.get("signals", query)["points"] if p["signals"]]
        posts = sum(row["posts"]["count"] for row in rows)
        scored = sum(row["suicide.related"]["total"] for row in rows)
        require(scored >= 0.9 * posts - 5, f"Only {scored} of {posts} posts were scored.")
        return posts


@contextmanager
def live_run(bench: Bench, **feeds: Feed) -> Iterator[Load]:
    """With a source of each feed's type, which has delivered its first posts."""
    sources = {kind: feed.settings | {"reach": "whole"} for kind, feed in feeds.items()}
    topics = {"sport": "game OR match", "politics": "obama OR trump OR vote*"}
    settings = bench.work / "tidewatch.yaml"
    settings.write_text(json.dumps({"sources": sources, "topics": topics}))
    options = ("--config", settings, "--port", 0, "--data", bench.work / "state")
    with serving("run", *options) as server:
        time.sleep(3)  # The sources open after the link is printed.
        load = Load(server, clean_posts(bench.data)["short"])
        for feed in feeds.values():
            load.delays(feed, 1000, STEP)
        yield load
