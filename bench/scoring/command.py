"""Runs `tidewatch score` for the benchmarks that leave out every side's start."""

import json
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from harness import BUNDLED, LAUNCHER, Measure, PeakMemory, require, tidewatch, write_texts

TASKS = ("toxicity", "emotion", "sentiment", "suicide")

Scores: TypeAlias = NDArray[np.float32]


class Scoring:
    def __init__(self, folder: Path, work: Path, *options: str) -> None:
        models = [] if folder == BUNDLED else [f"--model={task}={folder}" for task in TASKS]
        self.command = [str(LAUNCHER), "score", *models, *options]
        self.work = work

    def timed(self, warm_up: list[str], texts: list[str]) -> Measure:
        """From opening a file of the texts to the last line of output."""
        before = write_texts(self.work / "warm-up.txt", warm_up)
        timed = write_texts(self.work / "timed.txt", texts)
        with self.running(before, "-", timed) as (ask, output, memory):
            # The answer to a typed line follows all earlier ones, and then the command waits.
            ask.write(b"ready\n")
            read_lines(output, len(warm_up) + 1)
            start = time.perf_counter()
            ask.close()
            printed = read_lines(output, len(texts))
            seconds = time.perf_counter() - start
        return Measure(seconds, memory.megabytes, b"".join(printed).decode())

    def together(self, texts: list[str]) -> list[bytes]:
        with self.running(write_texts(self.work / "together.txt", texts)) as (_, output, _):
            return b"".join(read_lines(output, len(texts))).splitlines()

    def one_by_one(self, texts: list[str]) -> list[bytes]:
        lines = []
        with self.running() as (ask, output, _):
            for text in texts:
                ask.write(text.encode() + b"\n")
                lines.append(b"".join(read_lines(output, 1)))
        return lines

    @contextmanager
    def running(self, *inputs: object) -> Iterator[tuple[IO[bytes], IO[bytes], PeakMemory]]:
        command = [*self.command, *map(str, inputs)]
        with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin
            assert process.stdout
            with PeakMemory(process.pid) as memory:
                yield process.stdin, process.stdout, memory


def read_lines(output: IO[bytes], count: int) -> list[bytes]:
    """In chunks, as they come."""
    chunks = []
    while count > 0:
        chunks.append(output.read(1 << 16))
        require(chunks[-1], "tidewatch score failed")
        count -= chunks[-1].count(b"\n")
    return chunks


def field(lines: Iterable[str | bytes], name: str) -> list[Any]:
    return [json.loads(line)[name] for line in lines]


def scored_only(texts: list[str], work: Path) -> list[str]:
    """A few texts of any set are in a language that Tidewatch leaves unscored."""
    lines = tidewatch("score", write_texts(work / "candidates.txt", texts)).output.splitlines()
    return [text for text, scores in zip(texts, field(lines, "scores"), strict=True) if scores]


def probabilities(lines: Iterable[str | bytes]) -> Scores:
    """In the order of the model's heads, with NaN where a post has no such score."""
    heads = json.loads((BUNDLED / "config.json").read_text(encoding="utf-8"))["tidewatch"]["heads"]
    signals = [f"{head['task']}.{label}" for head in heads for label in head["labels"]]
    rows = [[scores.get(each, np.nan) for each in signals] for scores in field(lines, "scores")]
    return np.array(rows, np.float32)
