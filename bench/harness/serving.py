"""A command that serves the dashboard and the API."""

import json
import subprocess
import tempfile
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from harness.memory import PeakMemory
from harness.processes import LAUNCHER, Failure, Measure, watched


@dataclass(frozen=True)
class Serving:
    link: urllib.parse.SplitResult
    launched: float
    memory: PeakMemory

    def on_its_data_set(self) -> "Serving":
        """For a command that serves what is stored, and so has no data set as its default."""
        (only,) = self.get("datasets")["datasets"]
        return replace(
            self, link=self.link._replace(query=f"{self.link.query}&dataset={only['id']}")
        )

    def address(self, endpoint: str, parameters: str = "") -> str:
        return f"http://{self.link.netloc}/api/v1/{endpoint}?{self.link.query}{parameters}"

    def get(self, endpoint: str, parameters: str = "") -> Any:
        return answer(urllib.request.Request(self.address(endpoint, parameters)))

    def post(self, endpoint: str, body: object, parameters: str = "") -> Any:
        request = urllib.request.Request(
            self.address(endpoint, parameters),
            json.dumps(body).encode(),
            {"Content-Type": "application/json"},
        )
        return answer(request)

    def measure(self, seconds: float) -> Measure:
        """A time, with the server's peak memory so far."""
        return Measure(seconds, self.memory.megabytes)

    def since_launch(self) -> Measure:
        return self.measure(time.perf_counter() - self.launched)


def answer(request: urllib.request.Request) -> Any:
    try:
        with urllib.request.urlopen(request) as reply:
            return json.loads(reply.read() or "null")
    except urllib.error.HTTPError as error:
        raise Failure(f"Status {error.code}: {error.read().decode()}") from error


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
