"""Scoring over HTTP, also through Google's client for Perspective, beside the command `score`."""

import itertools
import math
import time
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from googleapiclient import discovery

from harness import BUNDLED, Bench, Measure, Row, Serving, clean_posts, require, serving
from scoring.command import Scoring, field, scored_only

BATCH = 100


def client(server: Serving) -> Any:
    """As Perspective's users wrote it, but for the address."""
    return discovery.build(
        "commentanalyzer",
        "v1alpha1",
        developerKey=urllib.parse.parse_qs(server.link.query)["token"][0],
        discoveryServiceUrl=f"http://{server.link.netloc}/$discovery/rest?version=v1alpha1",
        static_discovery=False,
    )


def request(comments: Any, text: str) -> Any:
    return comments.analyze(
        body={"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}}}
    )


def toxicity(response: Any) -> float:
    return float(response["attributeScores"]["TOXICITY"]["summaryScore"]["value"])


def one_by_one(server: Serving, texts: list[str]) -> list[float]:
    comments = client(server).comments()
    return [toxicity(request(comments, text).execute()) for text in texts]


def in_a_batch(server: Serving, texts: list[str]) -> list[float]:
    service, responses = client(server), []
    comments = service.comments()
    batch = service.new_batch_http_request(lambda _id, response, _error: responses.append(response))
    for text in texts:
        batch.add(request(comments, text))
    batch.execute()
    return [toxicity(response) for response in responses]


def in_our_format(server: Serving, texts: list[str]) -> list[float]:
    results = server.post("score", {"texts": texts})["results"]
    return [result["scores"]["toxicity.toxic"] for result in results]


# The callers, and how many hundreds of texts they send.
WAYS = (
    ("Perspective's client, 1 caller", one_by_one, 1, 4),
    ("Perspective's client, 16 callers", one_by_one, 16, 16),
    ("Perspective's client, batches of 100", in_a_batch, 2, 16),
    ("`/score`, 100 texts a request", in_our_format, 2, 16),
)


def run(bench: Bench) -> None:
    # Each way gets texts of its own, since the scorer remembers those that it has seen.
    fresh = iter(scored_only(clean_posts(bench.data)["short"][:6_000], bench.work))
    warm_up = list(itertools.islice(fresh, BATCH))
    scores: dict[str, float] = {}
    runs = []
    with serving("serve", "--port", 0, "--data", bench.work / "state") as server:
        one_by_one(server, warm_up)
        for name, way, callers, hundreds in WAYS:
            shares = [
                list(itertools.islice(fresh, BATCH)) for _ in range(1 if bench.smoke else hundreds)
            ]
            start = time.perf_counter()
            with ThreadPoolExecutor(callers) as pool:
                answers = list(pool.map(partial(way, server), shares))
            runs.append((name, BATCH * len(shares), server.measure(time.perf_counter() - start)))
            scores.update(zip(itertools.chain(*shares), itertools.chain(*answers), strict=True))
    score = Scoring(BUNDLED, bench.work).timed(warm_up, list(scores))
    printed = (each["toxicity.toxic"] for each in field(score.output.splitlines(), "scores"))
    pairs = zip(scores.values(), printed, strict=True)
    require(all(math.isclose(*pair, rel_tol=1e-6) for pair in pairs), "The scores differ.")
    for name, count, ours in runs:
        theirs = Measure(score.seconds * count / len(scores), score.megabytes)
        beside = "`score`, without its start"
        bench.report(Row(name, "API", f"{count:,} texts", ours, beside, theirs, items=count))
