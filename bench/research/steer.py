"""Steered tokens a second, beside the same method in PyTorch. Neither side's start is counted."""

import json
from statistics import mean
from typing import Any

from harness import CORES, ROOT, Bench, Measure, Row, java_program, peer, require, write_texts
from harness.processes import measured

# Of one length, which suits the peer.
PROMPTS = ("The hotel was", "My neighbour is", "The bus came", "Yesterday I went")
# In nats a token. The two sides draw other texts from what must be the same distribution.
MOST_GAP = 0.3


def run(bench: Bench) -> None:
    file = write_texts(bench.work / "prompts.txt", PROMPTS)
    program = java_program(ROOT / "bench/java/WriteSteered.java", bench.work)
    for samples in bench.sizes(8, 32):
        ours = measured([*program, "toward", "sentiment.positive", file, samples, CORES])
        written = json.loads(ours.output)
        guidance = bench.work / "guidance.json"
        guidance.write_text(json.dumps(written["guidance"]), encoding="utf-8")
        for dtype in ("float32", "bfloat16"):
            theirs = peer("peers.pplm", guidance, file, samples, CORES, dtype)
            their_written = json.loads(theirs.output)
            gap = abs(surprise_of(written) - surprise_of(their_written))
            require(gap < MOST_GAP, f"The two sides' texts differ in surprise by {gap:.2f}.")
            by_cpu = per_token(their_written, "cpu_seconds") / per_token(written, "cpu_seconds")
            bench.report(
                Row(
                    "`steer`",
                    "library",
                    f"tokens of {samples * len(PROMPTS)} texts, GPT-2",
                    Measure(per_token(written, "seconds"), ours.megabytes),
                    f"PyTorch, {dtype}",
                    Measure(per_token(their_written, "seconds"), theirs.megabytes),
                    f"{by_cpu:.2f} times by CPU time",
                    items=1,
                )
            )


def surprise_of(written: Any) -> float:
    return float(mean(text["surprise"] for text in written["texts"]))


def per_token(written: Any, time: str) -> float:
    return float(written[time] / sum(text["tokens"] for text in written["texts"]))
