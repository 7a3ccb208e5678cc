"""`explain` beside the lime package, which is given the same weights in int8 on ONNX Runtime."""

import json
import re
from statistics import correlation

from harness import Bench, Row, peer, require, tidewatch, write_texts
from peers.on_onnx_runtime import OnnxRuntime
from scoring.encoders import BUNDLED, Classifier, posts

SAMPLES = 1000
LEAST_AGREEMENT = 0.9


def run(bench: Bench) -> None:
    model = Classifier(BUNDLED)
    graph, tokenizer = OnnxRuntime(model).file, bench.work / "tokenizer.json"
    model.tokenizer.save(str(tokenizer))
    signals = [f"{h['task']}.{label}" for h in model.settings["heads"] for label in h["labels"]]
    # Plain words, so that both sides split a text alike.
    plain = (re.sub(r"@user|https://link|['\u2019]", "", t) for t in posts(bench.data)["short"])
    tweets = [" ".join(re.findall("[a-z]+", tweet.lower())) for tweet in plain]
    for size in bench.sizes(2):
        file = write_texts(bench.work / "texts.txt", tweets[:size])
        ours = tidewatch("explain", "--file", file, "--samples", SAMPLES, "--json")
        theirs = peer("peers.lime_words", graph, tokenizer, file, SAMPLES)
        pairs = []
        for our_line, line in zip(
            ours.output.splitlines(), theirs.output.splitlines(), strict=True
        ):
            explained = json.loads(our_line)
            weights = {each["signal"]: each["weights"] for each in explained["signals"]}
            for signal, by_word in zip(signals, json.loads(line), strict=True):
                pairs += zip(weights[signal], map(by_word.get, explained["words"]), strict=True)
        agreement = correlation([pair[0] for pair in pairs], [pair[1] for pair in pairs])
        require(agreement > LEAST_AGREEMENT, f"The weights correlate at only {agreement:.3f}.")
        note = f"Weights correlate at {agreement:.3f}"
        work = f"{size} tweets, {SAMPLES:,} samples, all signals"
        bench.report(Row("`explain`", "command", work, ours, "lime, ONNX Runtime", theirs, note))
