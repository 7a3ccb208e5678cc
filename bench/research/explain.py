"""`explain` beside the lime package, which is given the same weights on their fastest runtime."""

import json
import re
import time
from statistics import correlation
from typing import Any

from harness import (
    BUNDLED,
    Bench,
    Measure,
    Row,
    clean_posts,
    peer,
    require,
    serving,
    tidewatch,
    write_texts,
)
from scoring.rivals import converted, fastest

SAMPLES = 1000
TRIAL_COPIES = 150
LEAST_AGREEMENT = 0.9


def run(bench: Bench) -> None:
    # Plain words, so that both sides split a text alike.
    plain = (re.sub(r"@user|['\u2019]", "", tweet) for tweet in clean_posts(bench.data)["short"])
    words = [re.findall("[a-z]+", tweet.lower()) for tweet in plain]
    tweets = [" ".join(each) for each in words]
    rival = fastest(bench, BUNDLED, [" ".join(each[::2]) for each in words[-TRIAL_COPIES:]])
    model = rival.runtime, rival.batch_tokens, converted(bench, BUNDLED, rival.runtime)
    commands = []
    for size in bench.sizes(1):
        file = write_texts(bench.work / "texts.txt", tweets[:size])
        ours = tidewatch("explain", "--file", file, "--samples", SAMPLES, "--json")
        theirs = peer("peers.lime_words", file, SAMPLES, *model)
        agreement = agreement_of(ours, theirs)
        require(agreement > LEAST_AGREEMENT, f"The weights correlate at only {agreement:.3f}.")
        note = f"Weights correlate at {agreement:.3f}"
        work = f"{size} × {SAMPLES:,} copies of tweets, all signals"
        bench.report(Row("`explain`", "command", work, ours, f"lime, {rival}", theirs, note))
        commands.append((work, ours))
    work, command = commands[0]
    with serving("serve", "--port", 0, "--data", bench.work / "state") as server:
        server.post("explain", {"text": "a text to warm up on"})
        start = time.perf_counter()
        answer = server.post("explain", {"text": tweets[0], "samples": SAMPLES})
        ours = server.measure(time.perf_counter() - start)
    require(weights_in(answer) == weights_in(json.loads(command.output)), "The API differs.")
    bench.report(Row("`/explain`", "API", work, ours, "`explain`, with its start", command))


def weights_in(explained: Any) -> dict[str, list[float]]:
    return {each["signal"]: each["weights"] for each in explained["signals"]}


def agreement_of(ours: Measure, theirs: Measure) -> float:
    heads = json.loads((BUNDLED / "config.json").read_text(encoding="utf-8"))["tidewatch"]["heads"]
    signals = [f"{head['task']}.{label}" for head in heads for label in head["labels"]]
    our_weights, their_weights = [], []
    for our_line, line in zip(ours.output.splitlines(), theirs.output.splitlines(), strict=True):
        explained = json.loads(our_line)
        weights = weights_in(explained)
        for signal, by_word in zip(signals, json.loads(line), strict=True):
            if signal in weights:
                our_weights += weights[signal]
                their_weights += [by_word[word] for word in explained["words"]]
    return correlation(our_weights, their_weights)
