"""Times `score` on a CPU beside other runtimes: the same weights, posts and cores."""

import argparse
import os
import tempfile
import time
from pathlib import Path
from typing import Protocol

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["TOKENIZERS_PARALLELISM"] = "true"

import numpy as np
import torch

from harness import build
from peers.batching import pad
from peers.on_ctranslate2 import CTranslate2
from peers.on_onnx_runtime import OnnxRuntime
from peers.on_openvino import OpenVino
from scoring.command import Scoring, probabilities
from scoring.encoders import Classifier, Scores, encoders, posts
from scoring.int8_limit import multiplications, multiplications_a_second

BATCH_TOKENS = (128, 256, 512)
USUAL_BATCH = 32
MOST_MEAN_ERROR = 0.05


class Peer(Protocol):
    name: str

    def score(self, texts: list[str], batch_tokens: int) -> Scores: ...


@torch.inference_mode()
def as_commonly_used(model: Classifier, texts: list[str]) -> Scores:
    """`transformers` in fp32, on padded batches as they come."""
    batches = (texts[i : i + USUAL_BATCH] for i in range(0, len(texts), USUAL_BATCH))
    padded = (map(torch.from_numpy, pad(model.tokenize(batch))) for batch in batches)
    return torch.cat([model(*batch) for batch in padded]).numpy()


class Race:
    """Each side's best run, with how far its scores are from fp32."""

    def __init__(self, model: Classifier, texts: list[str]) -> None:
        self.posts = len(texts)
        # It is so slow that a part must do.
        part = texts[: USUAL_BATCH * max(1, len(texts) // 6 // USUAL_BATCH)]
        as_commonly_used(model, part[:4])
        start = time.perf_counter()
        self.reference = as_commonly_used(model, part)
        self.best = {"transformers": (len(part) / (time.perf_counter() - start), "fp32")}

    def record(self, side: str, seconds: float, scores: Scores, setting: str) -> None:
        error = abs(scores[: len(self.reference)] - self.reference).mean()
        if not error < MOST_MEAN_ERROR:
            raise SystemExit(f"{side} does not compute the same model: mean error {error:.3f}")
        run = (self.posts / seconds, f"{setting}, mean error {error:.4f}")
        self.best[side] = max(run, self.best.get(side, run))


def race(
    model: Classifier,
    rivals: list[Peer],
    ours: Scoring,
    texts: list[str],
    limit: float,
    length: float,
) -> None:
    lengths = [len(row) for row in model.tokenize(texts[:1000])]
    at_limit = limit / np.mean([multiplications(model.bert.config, n) for n in lengths])
    count = int(length * at_limit)
    texts, warm_up = texts[:count], texts[-max(1, count // 10) :]
    runs = Race(model, texts)
    for peer in rivals:
        peer.score(warm_up, BATCH_TOKENS[1])
    # In turns, so that a slow moment of the machine does not fall on one side.
    for turn, batch_tokens in enumerate(BATCH_TOKENS):
        if turn > 0:
            seconds, lines = ours.timed(warm_up, texts)
            runs.record("Tidewatch", seconds, probabilities(lines), "int8")
        for peer in rivals:
            start = time.perf_counter()
            scores = peer.score(texts, batch_tokens)
            runs.record(peer.name, time.perf_counter() - start, scores, f"{batch_tokens} tokens")
    speed = runs.best["Tidewatch"][0]
    print(f"{count:,} of {np.mean(lengths):.0f} tokens; {speed / at_limit:.0%} of the int8 limit")
    for side, (other, setting) in runs.best.items():
        print(
            f"  {side}: {other:,.1f} a second ({setting}); Tidewatch is {speed / other:.2f} times"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument(
        "--seconds", type=float, default=3, help="how long each run would take at the int8 limit"
    )
    parser.add_argument("--only", choices=("bundled", "base-size"), help="one of the encoders")
    arguments = parser.parse_args()
    build()
    limit, real = multiplications_a_second(), posts(arguments.data)
    print(f"int8 limit: {limit / 1e9:.0f} billion multiplications a second")
    for encoder, folder in encoders(arguments.data).items():
        if arguments.only not in (None, encoder):
            continue
        model = Classifier(folder)
        calibration = real["long"][-16:]
        rivals: list[Peer] = [OnnxRuntime(model), OpenVino(model, calibration), CTranslate2(model)]
        for kind, texts in real.items():
            print(f"{encoder}, {kind} posts: ", end="", flush=True)
            with tempfile.TemporaryDirectory() as work:
                race(
                    model,
                    rivals,
                    Scoring(folder, Path(work), "--precision=int8"),
                    texts,
                    limit,
                    arguments.seconds,
                )


if __name__ == "__main__":
    main()
