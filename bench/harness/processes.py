"""Runs Tidewatch and its peers as processes of their own, timed from launch to exit."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.memory import PeakMemory

ROOT = Path(__file__).resolve().parents[2]
# The variable names another launcher to time, such as a release archive's.
LAUNCHER = Path(os.environ.get("TIDEWATCH_LAUNCHER", ROOT / "tidewatch"))
CLASS_PATH = os.environ.get("TIDEWATCH_CLASS_PATH", str(ROOT / "app/target/tidewatch.jar"))
CLASS_ARCHIVE = ROOT / "app/target/classes.jsa"
BUNDLED = ROOT / "scorer/src/main/resources/org/tidewatch/scorer/bundled/tidewatch-multilingual"
CORES = len(os.sched_getaffinity(0))
STOP_SECONDS = 30


class Failure(Exception):
    """A benchmark's result is wrong, or one of its programs failed."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failure(otherwise)


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float | None = None
    output: str = ""


def timed(action: Callable[..., object], *arguments: object) -> Measure:
    """The time of a call in this process, whose memory says nothing."""
    start = time.perf_counter()
    action(*arguments)
    return Measure(time.perf_counter() - start)


@contextmanager
def watched(
    command: Sequence[object], **streams: Any
) -> Iterator[tuple[subprocess.Popen[str], PeakMemory]]:
    """A process that is stopped with the block, if it still runs."""
    words = list(map(str, command))
    state = Path(words[words.index("--data") + 1]) if "--data" in words else None
    with (
        subprocess.Popen(words, encoding="utf-8", **streams) as process,
        PeakMemory(process.pid, state) as memory,
    ):
        try:
            yield process, memory
        finally:
            process.terminate()
            try:
                process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()


def measured(command: Sequence[object], statuses: Sequence[int] = (0,), **options: Any) -> Measure:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err}
        with watched(command, **streams, **options) as (process, memory):
            status = process.wait()
            seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        name = " ".join(map(str, command[:4]))
        require(status in statuses, f"{name} ended with {status}: {err.read()[-2000:]}")
        return Measure(seconds, memory.megabytes, out.read())


def tidewatch(*arguments: object, statuses: Sequence[int] = (0,)) -> Measure:
    return measured([LAUNCHER, *arguments], statuses)


def peer(module: str, *arguments: object) -> Measure:
    """Runs `python -m MODULE`, such as `peers.count_posts`, with `bench` on its path."""
    settings = {"PYTHONPATH": str(ROOT / "bench"), "HF_HUB_DISABLE_TELEMETRY": "1"}
    # Containers often set these, and a peer would then compile its libraries at every start.
    usual = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}
    return measured([sys.executable, "-m", module, *arguments], env=os.environ | settings | usual)


def java_program(source: Path, work: Path, *options: str) -> list[object]:
    """Compiles a program against Tidewatch's classes, and returns the command that runs it."""
    tools = Path(os.environ["JAVA_HOME"], "bin") if "JAVA_HOME" in os.environ else Path()
    tests = ROOT / "app/src/test/java"
    path = ("-cp", f"{CLASS_PATH}:{work}")
    measured([tools / "javac", "-proc:none", *path, "-sourcepath", tests, "-d", work, source])
    package = source.parent.relative_to(tests).parts if source.is_relative_to(tests) else ()
    usual = ("-XX:+UseSerialGC", f"-XX:SharedArchiveFile={CLASS_ARCHIVE}", "-Xlog:disable")
    return [tools / "java", *usual, *options, *path, ".".join((*package, source.stem))]


def build() -> None:
    """The launcher builds if need be, which must not be timed."""
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
