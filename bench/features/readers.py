"""The archive readers alone. Python only parses; they also find each post's fields and identity."""

import bz2
import gzip
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Bench, Measure, Row, congress_files, java_program, peer, require
from harness.processes import measured

# The launcher's heap, and its way to map the class archive.
OPTIONS = ("-Xms192m", "-Xmx1g", "-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0")


def samples(data: Path) -> Iterator[tuple[str, str, bytes, bytes]]:
    """Each format's name, a file name, its header, and a body to repeat."""
    header, rows = gzip.decompress(congress_files(data)[0].read_bytes()).split(b"\n", 1)
    yield "CSV", "posts.psv", header + b"\n", rows
    tweets = (data / "streams/twitter-v1/AAPL-2016.jsonl.gz").read_bytes()
    yield "Twitter v1.1", "posts.jsonl", b"", gzip.decompress(tweets)
    comments = (data / "streams/reddit/RC_2006-01.bz2").read_bytes()
    yield "Reddit", "posts.jsonl", b"", bz2.decompress(comments)


def without_start(run: Measure) -> tuple[int, Measure]:
    posts, seconds = run.output.split()
    return int(posts), Measure(float(seconds), run.megabytes)


def compare(bench: Bench, megabytes: int) -> None:
    reader = java_program(ROOT / "bench/java/TimeReader.java", bench.work, *OPTIONS)
    for name, file_name, header, body in samples(bench.data):
        file = bench.work / file_name
        with file.open("wb") as out:
            out.write(header)
            out.writelines([body] * max(1, round(megabytes * 1e6 / len(body))))
        posts, ours = without_start(measured([*reader, file]))
        rows, theirs = without_start(peer("peers.parse_file", file))
        require(posts == rows, f"{name}: Tidewatch read {posts} posts and Python {rows}.")
        size, beside = f"{file.stat().st_size / 1e6:,.0f} MB", "Python, only parsing"
        bench.report(Row(f"Reading {name}", "Java", size, ours, beside, theirs, items=posts))
        file.unlink()


def run(bench: Bench) -> None:
    for megabytes in bench.sizes(4 if bench.smoke else 100, 1_000):
        compare(bench, megabytes)
