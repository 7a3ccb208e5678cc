"""How long a chart's data takes, from three years of hours, while 50 viewers follow a live run."""

import http.client
import random
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

from harness import ROOT, Bench, Measure, Row, Serving, java_program, require, serving

VIEWERS = 50
DAYS = 1096
TOPICS = 12
# A chart's grain and days.
CHARTS = [("hour", 14), ("hour", 100), ("hour", DAYS), ("day", 366), ("day", DAYS), ("week", DAYS)]


@contextmanager
def live_store(bench: Bench, state: Path) -> Iterator[int]:
    """Yields the number of series, once they are stored."""
    program = java_program(ROOT / "bench/java/ChartStore.java", bench.work)
    command = list(map(str, (*program, state, *((30, 2) if bench.smoke else (DAYS, TOPICS)))))
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as store:
        assert store.stdout
        yield int(store.stdout.readline())


class Viewer:
    """Does what an open Explore page does when told of a change, but for a new chart each time."""

    def __init__(self, server: Serving, seed: int) -> None:
        self.server = server
        self.random = random.Random(seed)
        self.connection = http.client.HTTPConnection(server.link.netloc)
        listing = server.get("datasets")["datasets"][0]
        self.source = listing["sources"][0]
        self.last_day = date.fromisoformat(listing["last_day"])
        self.signals = list(server.get("signals", "&grain=week")["points"][-1]["signals"])

    def follow(self, start: float, end: float) -> list[tuple[tuple[str, int], float]]:
        events = http.client.HTTPConnection(self.server.link.netloc)
        address = f"/api/v1/events?{self.server.link.query}"
        events.request("GET", address, headers={"Accept": "text/event-stream"})
        timings = []
        for line in events.getresponse():
            if time.perf_counter() > end:
                break
            if line.startswith(b"event: changed"):
                for endpoint in ("me", "datasets", "collection"):
                    self.fetch(endpoint)
                chart = self.random.choice(CHARTS)
                asked = time.perf_counter()
                self.draw(*chart)
                if asked > start:
                    timings.append((chart, time.perf_counter() - asked))
        events.close()
        return timings

    def draw(self, grain: str, days: int) -> None:
        query = (
            f"&topic={self.random.choice(self.source['topics'])}"
            f"&language={self.random.choice(self.source['languages'])}"
            f"&signal={self.random.choice(self.signals)}"
            f"&grain={grain}&from={self.last_day - timedelta(days - 1)}"
        )
        self.fetch("signals", query + "&format=columns")
        self.fetch("expected", query)

    def fetch(self, endpoint: str, parameters: str = "") -> None:
        address = f"/api/v1/{endpoint}?{self.server.link.query}{parameters}"
        self.connection.request("GET", address, headers={"Accept-Encoding": "gzip"})
        reply = self.connection.getresponse()
        body = reply.read()
        require(reply.status == 200, f"{endpoint}{parameters}: {body[:200]!r}")


def run(bench: Bench) -> None:
    state = bench.work / "state"
    warm_up, seconds = (0, 10) if bench.smoke else (10, 60)
    with (
        live_store(bench, state) as series,
        serving("datasets", "open", "live", "--data", state, "--port", 0) as server,
    ):
        viewers = [Viewer(server, seed) for seed in range(VIEWERS)]
        start = time.perf_counter() + warm_up
        timings = defaultdict(list)
        with ThreadPoolExecutor(VIEWERS) as pool:
            for seen in pool.map(lambda viewer: viewer.follow(start, start + seconds), viewers):
                for chart, taken in seen:
                    timings[chart].append(taken)
    for grain, days in CHARTS:
        times = timings[grain, days]
        ours = server.measure(statistics.quantiles(times, n=20, method="inclusive")[-1])
        name = f"A chart of {days:,} days by {grain}, 95th percentile"
        size = f"{series:,} series, {VIEWERS} viewers"
        note = f"Median {1000 * statistics.median(times):.0f} ms"
        bench.report(Row(name, "API", size, ours, "budget", Measure(0.1), note))
