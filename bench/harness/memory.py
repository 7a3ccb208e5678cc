"""The peak memory of a process and of those that work for it."""

import contextlib
import re
import threading
import time
from pathlib import Path
from typing import Self

import psutil

LOOK_SECONDS = 0.02
HELPERS_SECONDS = 1.0


class PeakMemory:
    """The process's own peak, plus the greatest proportional memory seen in its helpers.

    The helpers are its descendants and the PostgreSQL of its state folder, which detaches itself.
    The peak that `wait` gives would not do, as it includes that of the Python which forked.
    """

    def __init__(self, pid: int, state: Path | None = None) -> None:
        self.pid = pid
        self.state = state
        self.own = self.helpers = 0
        self.ended = threading.Event()
        self.watcher = threading.Thread(target=self.watch, daemon=True)

    def __enter__(self) -> Self:
        self.watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.ended.set()
        self.watcher.join()

    @property
    def megabytes(self) -> float:
        return (self.own + self.helpers) / 1e6

    def watch(self) -> None:
        due = time.monotonic() + HELPERS_SECONDS
        while not self.ended.wait(LOOK_SECONDS):
            with contextlib.suppress(OSError, psutil.Error):  # Any of them may just have ended.
                status = Path(f"/proc/{self.pid}/status").read_text()
                if peak := re.search(r"VmHWM:\s*(\d+)", status):
                    self.own = max(self.own, 1024 * int(peak[1]))
                if time.monotonic() > due:
                    due = time.monotonic() + HELPERS_SECONDS
                    self.helpers = max(self.helpers, self.helpers_now())

    def helpers_now(self) -> int:
        helpers = set(psutil.Process(self.pid).children(recursive=True))
        if self.state:
            for process in psutil.process_iter(["exe"]):
                if Path(process.info["exe"] or "/").is_relative_to(self.state):
                    helpers.add(process)
        return sum(process.memory_full_info().pss for process in helpers)
