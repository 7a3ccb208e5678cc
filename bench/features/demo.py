"""The demo, from a new state folder to its first chart and to its whole history."""

import time
from collections.abc import Callable

from harness import Bench, Measure, Row, serving

HISTORY_DAYS = 105
LAST_EVENT_DAY = 93


def wait_until(condition: Callable[[], bool]) -> None:
    while not condition():
        time.sleep(0.3)


def run(bench: Bench) -> None:
    with serving("demo", "--port", 0, "--data", bench.work / "state") as server:

        def days() -> list[dict[str, str]]:
            return list(server.get("signals", "&signal=posts")["points"])

        def report(size: str, budget: float) -> None:
            ours = server.since_launch()
            bench.report(Row("`demo`", "command", size, ours, "budget", Measure(budget)))

        wait_until(lambda: len(days()) >= 2)
        report("first chart", 15)
        wait_until(lambda: len(days()) > HISTORY_DAYS)
        last_event = days()[LAST_EVENT_DAY]["start"][:10]
        wait_until(lambda: last_event in str(server.get("alerts")))
        report(f"{HISTORY_DAYS} days, with alerts", 60)
