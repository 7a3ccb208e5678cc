"""A command that serves the dashboard and the API."""

import json
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from harness.memory import PeakMemory
from harness.processes import LAUNCHER, Failure, Measure, watched


@dataclass(frozen=True)
class Serving:
    link: urllib.parse.SplitResult
    launched: float
    memory: PeakMemory

    def address(self, endpoint: str, parameters: str = "") -> str:
        return f"http://{self.link.netloc}/api/v1/{endpoint}?{self.link.query}{parameters}"

    def get(self, endpoint: str, parameters: str = "") -> Any:
        with urllib.request.urlopen(self.address(endpoint, parameters)) as reply:
            return json.load(reply)

    def post(self, endpoint: str, body: object, parameters: str = "") -> Any:
        request = urllib.request.Request(
            self.address(endpoint, parameters),
            json.dumps(body).encode(),
            {"Content-Type": "application/json"},
        )
        with urllib.request.urlopen(request) as reply:
            return json.loads(reply.read() or "null")

    def measure(self, seconds: float) -> Measure:
        """A time, with the server's peak memory so far."""
        return Measure(seconds, self.memory.megabytes)

    def since_launch(self) -> Measure:
        return self.measure(time.perf_counter() - self.launched)


@contextmanager
def serving(*arguments: object) -> Iterator[Serving]:
    launched = time.perf_counter()
    with (
        tempfile.TemporaryFile("w+") as err,
        watched([LAUNCHER, *arguments], stdout=subprocess.PIPE, stderr=err) as (process, memory),
    ):
        assert process.stdout
        link = next((line.split()[-1] for line in process.stdout if "http://" in line), None)
        if not link:
            err.seek(0)
            raise Failure(f"tidewatch {arguments[0]} printed no link: {err.read()[-2000:]}")
        yield Serving(urllib.parse.urlsplit(link), launched, memory)
