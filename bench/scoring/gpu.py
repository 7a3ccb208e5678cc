"""Checks scoring on a GPU against fp32, and times it beside PyTorch in fp16."""

import argparse
import functools
import itertools
import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.pool import Pool
from pathlib import Path
from typing import Any

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["TOKENIZERS_PARALLELISM"] = "false"

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from harness import CORES, build, clean_posts
from peers.classifiers.batching import Ids, padded_batches
from scoring.command import TASKS, Scores, Scoring, field, probabilities
from scoring.encoders import Classifier, encoders

BATCH_TOKENS = (16_384, 32_768, 65_536, 131_072)
TRIAL_POSTS = 16_384
POSTS_PER_JOB = 4_096
MOST_DIFFERENCE = {"fp32": 1e-4, "fp16": 0.02}
LEAST_AGREEMENT = 0.98

Batch = tuple[Tensor, Tensor]


class PyTorch:
    """`transformers` with SDPA on sorted batches, while other processes tokenize the next posts."""

    def __init__(self, folder: Path, device: str, dtype: torch.dtype) -> None:
        self.model = Classifier(folder).to(device, dtype)
        self.model.bert.set_attn_implementation("sdpa")
        # cuDNN's attention would plan anew for each shape, and nearly every batch has a new one.
        torch.backends.cuda.enable_cudnn_sdp(False)
        self.device = device

    def prepare(self, texts: list[str], tokens: int, job: int) -> Iterator[tuple[Ids, list[Batch]]]:
        parts = [texts[i : i + job] for i in range(0, len(texts), job)]
        tokenize = functools.partial(padded_batches, self.model.folder / "tokenizer.json", tokens)
        for order, batches in tokenizers().imap(tokenize, parts):
            yield order, [(self.send(ids), self.send(mask)) for ids, mask in batches]

    def send(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.device, non_blocking=True)

    @torch.inference_mode()
    def run(self, prepared: Iterable[tuple[Ids, list[Batch]]]) -> Scores:
        parts = [
            (order, torch.cat([self.model(*b) for b in batches])) for order, batches in prepared
        ]
        return np.concatenate([scores.cpu().numpy()[np.argsort(order)] for order, scores in parts])

    def score(self, texts: list[str], tokens: int) -> Scores:
        return self.run(self.prepare(texts, tokens, POSTS_PER_JOB))

    def fastest(self, texts: list[str], job: int) -> tuple[float, int]:
        """Posts a second of the model alone, and the batch size that gave them."""

        def rate(tokens: int) -> float:
            prepared = list(self.prepare(texts, tokens, job))
            return len(texts) / min(seconds(self.run, prepared) for _ in range(2))

        return max((rate(tokens), tokens) for tokens in BATCH_TOKENS)


@functools.cache
def tokenizers() -> Pool:
    return multiprocessing.get_context("fork").Pool(max(1, CORES - 1))


def seconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def agreement(left: list[bytes], right: list[bytes]) -> float:
    """The share of posts with the same signals, for the task that agrees least."""
    pairs = zip(field(left, "signals"), field(right, "signals"), strict=True)
    changed = [{signal.split(".")[0] for signal in set(a) ^ set(b)} for a, b in pairs]
    return 1 - max(sum(task in tasks for tasks in changed) for task in TASKS) / len(changed)


def parity(folder: Path, texts: list[str], device: str, work: Path) -> bool:
    def scoring(precision: str) -> Scoring:
        return Scoring(folder, work, "--device", device, "--precision", precision)

    reference = PyTorch(folder, device, torch.float32).score(texts, BATCH_TOKENS[0])
    lines = {precision: scoring(precision).together(texts) for precision in MOST_DIFFERENCE}
    errors = {name: np.nanmax(abs(probabilities(lines[name]) - reference)) for name in lines}
    alone = probabilities(scoring("fp16").one_by_one(texts[::10]))
    variation = np.nanmax(abs(alone - probabilities(lines["fp16"][::10])))
    peer = abs(PyTorch(folder, device, torch.float16).score(texts, BATCH_TOKENS[0]) - reference)
    same = agreement(lines["fp16"], lines["fp32"])
    print(
        f"  {len(texts):,} posts, greatest difference from PyTorch's fp32:"
        f" fp32 {errors['fp32']:.1e}, fp16 {errors['fp16']:.1e} (PyTorch's fp16 {peer.max():.1e});"
        f" alone from in a batch {variation:.1e}; fp16 decides as fp32 on {same:.2%}"
    )
    close = all(errors[name] <= most for name, most in MOST_DIFFERENCE.items())
    return close and variation <= MOST_DIFFERENCE["fp16"] and same >= LEAST_AGREEMENT


def numbered(texts: list[str], count: int) -> list[str]:
    """A number in front keeps each round distinct, or Tidewatch would remember its scores."""
    rounds = (f"{number} {text}" for number in itertools.count(1) for text in texts)
    return list(itertools.islice(rounds, count))


def speed(folder: Path, name: str, texts: list[str], device: str, work: Path) -> None:
    half = len(texts) // 2
    warm_up, texts = texts[:half], texts[half:]
    ours = len(texts) / Scoring(folder, work, "--device", device).timed(warm_up, texts).seconds
    peer = PyTorch(folder, device, torch.float16)
    alone = peer.fastest(warm_up[:TRIAL_POSTS], TRIAL_POSTS)[0]
    best = peer.fastest(warm_up[:TRIAL_POSTS], POSTS_PER_JOB)[1]
    whole = len(texts) / seconds(peer.score, texts, best)
    print(
        f"  {name} posts a second: Tidewatch {ours:,.0f}; PyTorch {whole:,.0f}"
        f" ({ours / whole:.2f} times) in batches of {best:,} tokens; its model alone,"
        f" on ids already on the device, {alone:,.0f} ({ours / alone:.2f} times)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--posts", type=int, default=200_000, help="how many to time")
    parser.add_argument("--device", choices=("cuda", "cpu"), default="cuda")
    arguments = parser.parse_args()
    tokenizers()  # Forks while this process is small, and has no threads.
    device, real = arguments.device, clean_posts(arguments.data)
    if device == "cuda":
        if not torch.cuda.is_available():
            raise SystemExit("PyTorch finds no GPU.")
        print(f"{torch.cuda.get_device_name()}, {CORES} cores, torch {torch.__version__}")
    build()
    sample = [text for texts in real.values() for text in texts[: max(1, arguments.posts // 100)]]
    passed = True
    with tempfile.TemporaryDirectory() as work:
        for encoder, folder in encoders(arguments.data).items():
            print(encoder)
            passed &= parity(folder, sample, device, Path(work))
            for name, texts in real.items():
                speed(folder, name, numbered(texts, 2 * arguments.posts), device, Path(work))
    if not passed:
        raise SystemExit("The scores differ by more than docs/models.md allows.")


if __name__ == "__main__":
    main()
