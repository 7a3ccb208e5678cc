"""Each page in a real browser, and the API's routes behind them, on a server that has just started."""

import statistics
from collections.abc import Callable
from functools import partial

from harness import Bench, Measure, Row, Serving, require, serving, timed
from harness.browser import Browser, chromium
from harness.stored import Stored, stored_replays

REQUESTS = 9
# The usual limits for an answer to feel immediate, and for a page to keep the reader's attention.
ANSWER_BUDGET = Measure(0.1)
PAGE_BUDGET = Measure(1)
QUERY = 'vaccin* OR "stay home"'
TEXT = "I worry about tomorrow, and about what the storm will leave of our town"


def run(bench: Bench) -> None:
    for stored in stored_replays(bench):
        with serving("serve", "--port", 0, "--data", stored.state) as started:
            server = started.on_its_data_set()
            with chromium() as browser:
                pages(bench, stored, server, browser)
            routes(bench, stored, server)


def latest_episode(server: Serving) -> list[str]:
    """A small sample may raise none."""
    return [episode["id"] for episode in server.get("episodes")["episodes"][:1]]


def pages(bench: Bench, stored: Stored, server: Serving, browser: Browser) -> None:
    def report(name: str, seconds: float) -> None:
        ours = server.measure(seconds)
        bench.report(Row(name, "dashboard", stored.size, ours, "budget", PAGE_BUDGET))

    def load(view: str, selector: str) -> float:
        return browser.load(
            f"{server.link.geturl()}&page={view}", f"#page:not([hidden]) {selector}"
        )

    report("Overview, first visit", load("overview", "a"))
    report("Explore", load("explore", "canvas"))
    for episode in latest_episode(server):
        report("An alert, explained", load(f"alerts&episode={episode}", "canvas"))
    report("Bulletin", load("bulletin", "h1"))
    report("Validate", load("validate", "h1"))
    load("topics&add=yes", "textarea")
    report("Topic preview, with its pause", browser.type("textarea", QUERY, ".bars"))
    load("try", "textarea")
    report("Try a text, explained", browser.type("textarea", TEXT, ".behind > *", submit=True))


def routes(bench: Bench, stored: Stored, server: Serving) -> None:
    hours = "&grain=hour&from=2020-11-01&signal=emotion.fear&format=columns"
    calls: dict[str, Callable[[], object]] = {
        "`/signals`, all by day": partial(server.get, "signals"),
        "`/signals`, one by hour": partial(server.get, "signals", hours),
        "`/bulletin`": partial(server.get, "bulletin"),
        "`/topics/preview`": partial(server.post, "topics/preview", {"query": QUERY}),
        "`/samples`, drawing 400": partial(server.post, "samples", {"task": "emotion"}),
    }
    for episode in latest_episode(server):
        calls["`/episodes/ID`"] = partial(server.get, f"episodes/{episode}")
    for name, call in calls.items():
        require(call(), f"{name} gave nothing.")
        ours = server.measure(statistics.median(timed(call).seconds for _ in range(REQUESTS)))
        bench.report(Row(name, "API", stored.size, ours, "budget", ANSWER_BUDGET))
