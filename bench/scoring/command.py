"""Runs `tidewatch score` for the benchmarks that leave out every side's start."""

import json
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from harness import LAUNCHER, write_texts
from scoring.encoders import BUNDLED, Scores

TASKS = ("toxicity", "emotion", "sentiment", "suicide")


class Scoring:
    def __init__(self, folder: Path, work: Path, *options: str) -> None:
        models = [] if folder == BUNDLED else [f"--model={task}={folder}" for task in TASKS]
        self.command = [str(LAUNCHER), "score", *models, *options]
        self.work = work

    def timed(self, warm_up: list[str], texts: list[str]) -> tuple[float, list[bytes]]:
        """Seconds from opening a file of the texts to the last line of output, and those lines."""
        before = write_texts(self.work / "warm-up.txt", warm_up)
        with self.running(before, "-", write_texts(self.work / "timed.txt", texts)) as (
            ask,
            output,
        ):
            # The answer to a typed line follows all earlier ones, and then the command waits.
            ask.write(b"ready\n")
            read_lines(output, len(warm_up) + 1)
            start = time.perf_counter()
            ask.close()
            printed = read_lines(output, len(texts))
            seconds = time.perf_counter() - start
        return seconds, b"".join(printed).splitlines()

    def together(self, texts: list[str]) -> list[bytes]:
        with self.running(write_texts(self.work / "together.txt", texts)) as (_, output):
            return b"".join(read_lines(output, len(texts))).splitlines()

    def one_by_one(self, texts: list[str]) -> list[bytes]:
        lines = []
        with self.running() as (ask, output):
            for text in texts:
                ask.write(text.encode() + b"\n")
                lines.append(b"".join(read_lines(output, 1)))
        return lines

    @contextmanager
    def running(self, *inputs: object) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        command = [*self.command, *map(str, inputs)]
        with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin
            assert process.stdout
            yield process.stdin, process.stdout


def read_lines(output: IO[bytes], count: int) -> list[bytes]:
    """In chunks, as they come."""
    chunks = []
    while count > 0:
        chunks.append(output.read(1 << 16))
        if not chunks[-1]:
            raise SystemExit("tidewatch score failed")
        count -= chunks[-1].count(b"\n")
    return chunks


def field(lines: Iterable[bytes], name: str) -> list[Any]:
    return [json.loads(line)[name] for line in lines]


def probabilities(lines: Iterable[bytes]) -> Scores:
    return np.array([list(scores.values()) for scores in field(lines, "scores")], np.float32)
