"""The ways in to a live run: each gives a source's settings, and a function that sends lines."""

import secrets
import socket
import subprocess
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from harness.processes import ROOT, java_program, require, watched


class Feed(NamedTuple):
    settings: dict[str, object]
    send: Callable[[str], object]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def push(work: Path) -> Feed:
    port, token = free_port(), secrets.token_hex(24)
    (work / "push.token").write_text(token)

    def send(lines: str) -> None:
        address, headers = f"http://127.0.0.1:{port}/posts", {"Authorization": f"Bearer {token}"}
        urllib.request.urlopen(urllib.request.Request(address, lines.encode(), headers)).close()

    return Feed({"port": port, "token": {"file": str(work / "push.token")}}, send)


@contextmanager
def kafka(work: Path) -> Iterator[Feed]:
    """From a broker of its own, on the same cores."""
    port = free_port()
    program = java_program(ROOT / "bench/java/FeedKafka.java", work, "-XX:TieredStopAtLevel=1")
    command = [*program, work / "broker", port, free_port()]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with watched(command, **streams) as (broker, _):
        assert broker.stdout
        require("ready\n" in broker.stdout, "The broker did not start.")
        client = {"auto.offset.reset": "earliest"}
        yield Feed(
            {"servers": f"127.0.0.1:{port}", "topic": "posts", "client": client},
            lambda lines: print(lines, file=broker.stdin, flush=True),
        )
