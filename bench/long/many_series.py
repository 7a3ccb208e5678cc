"""A year of invented posts in 200 topics and 300 regions, replayed in 1 GB of heap.

For one size alone: `PYTHONPATH=bench python -m long.many_series POSTS`. `TIDEWATCH_JAVA_OPTS` may
set another heap.
"""

import hashlib
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from harness import LAUNCHER, ROOT, Bench, Measure, Row, java_program, require
from harness.processes import measured

TOPICS = 200
REGIONS = 300
WEEKS = 52
FIRST_MONDAY = 1_672_617_600
SECONDS = {"hour": 3_600, "day": 86_400, "week": 604_800}
# How many topics a post is about, each as likely as the others.
TOPICS_OF_A_POST = (0, 1, 1, 2)


@dataclass(frozen=True)
class Post:
    time: int
    author: int
    region: str
    topics: tuple[str, ...]


def weeks(size: int) -> Iterator[list[Post]]:
    """The same posts at each call. The n-th topic and region have 1/n of the first one's."""
    draw = random.Random(size)
    weights = list(itertools.accumulate(1 / rank for rank in range(1, REGIONS + 1)))
    topics = [f"t{number}" for number in range(TOPICS)]

    def post(week: int) -> Post:
        region = draw.choices(range(REGIONS), cum_weights=weights)[0]
        about = draw.choices(topics, cum_weights=weights[:TOPICS], k=draw.choice(TOPICS_OF_A_POST))
        time = FIRST_MONDAY + week * SECONDS["week"] + draw.randrange(SECONDS["week"])
        author = draw.randrange(max(size // 5_000, 20)) * REGIONS + region
        return Post(time, author, f"r{region}", tuple(sorted(set(about))))

    for week in range(WEEKS):
        yield [post(week) for _ in range(size * (week + 1) // WEEKS - size * week // WEEKS)]


def write_archive(file: Path, size: int) -> None:
    with file.open("w", encoding="utf-8") as out:
        out.write("id,created_at,author,region,lang,text\n")
        for number, post in enumerate(itertools.chain.from_iterable(weeks(size))):
            text = " ".join(["this is what the people here are saying about", *post.topics])
            out.write(f"{number},{post.time},a{post.author},{post.region},en,{text}\n")


def expected_rows(size: int) -> Iterator[str]:
    """Counts with no help from Tidewatch, in the lines that `PrintRows` prints."""
    for posts, (grain, length) in ((w, g) for w in weeks(size) for g in SECONDS.items()):
        counts: Counter[tuple[int, str, str]] = Counter()
        authors = defaultdict(set)
        for post in posts:
            start = post.time - (post.time - FIRST_MONDAY) % length
            for cell in itertools.product([start], ["all", *post.topics], ["*", post.region]):
                counts[cell] += 1
                authors[cell].add(post.author)
        for (start, topic, region), count in counts.items():
            figures = f"{count} {len(authors[start, topic, region])} {counts[start, 'all', region]}"
            yield f"{grain} {start} {topic} * {region} {figures}\n"


def digest(lines: Iterable[str]) -> tuple[int, int]:
    """How many lines there are, and a hash of them that does not depend on their order."""
    number = total = 0
    for line in lines:
        number += 1
        total += int.from_bytes(hashlib.blake2b(line.encode(), digest_size=16).digest(), "big")
    return number, total


def megabytes_in(folder: Path) -> float:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                size += Path(parent, name).lstat().st_blocks * 512
    return size / 1e6


def replay(work: Path, size: int) -> tuple[Measure, str]:
    """Returns the time of a replay whose every row is right, and a note on its heap and disk."""
    archive, state, log = work / f"{size}.csv", work / f"state-{size}", work / f"gc-{size}.log"
    write_archive(archive, size)
    topics = [f"--topic=t{number}=t{number}" for number in range(TOPICS)]
    options = ("--no-scoring", "--split-by", "region", "--covered", "--data", state)
    java = f"-Xmx1g -Xlog:gc:file={log} {os.environ.get('TIDEWATCH_JAVA_OPTS', '')}"
    command = [LAUNCHER, "replay", archive, *options, *topics]
    most = 0.0
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(measured, command, env=os.environ | {"TIDEWATCH_JAVA_OPTS": java})
        while not wait([run], timeout=2).done:
            most = max(most, megabytes_in(state))
    ours = run.result()

    printer = [*map(str, java_program(ROOT / "bench/java/PrintRows.java", work)), str(state)]
    with subprocess.Popen(printer, stdout=subprocess.PIPE, encoding="utf-8") as rows:
        assert rows.stdout
        stored = digest(rows.stdout)
    expected = digest(expected_rows(size))
    require(stored == expected, f"The {stored[0]:,} rows are not the {expected[0]:,} expected.")

    full = [int(left) for left in re.findall(r"Pause Full.*->(\d+)M", log.read_text("utf-8"))]
    heap = f"at most {max(full):,} MB after a full collection" if full else "no full collection"
    disk = f"{megabytes_in(state):,.0f} MB at the end, {most:,.0f} MB at most"
    return ours, f"{stored[0]:,} rows, all exact. Heap: {heap}. State folder: {disk}"


def run(bench: Bench) -> None:
    for size in (10_000,) if bench.smoke else (100_000, 1_000_000):
        ours, note = replay(bench.work, size)
        start = time.perf_counter()
        digest(expected_rows(size))
        theirs = Measure(time.perf_counter() - start)
        name = f"`replay --no-scoring`, {TOPICS} topics in {REGIONS} regions"
        beside = "Python, storing and judging nothing"
        bench.report(Row(name, "command", f"{size:,} posts", ours, beside, theirs, note))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure, findings = replay(Path(scratch), int(sys.argv[1]))
    print(f"{measure.seconds:,.0f} s, {measure.megabytes:,.0f} MB of memory. {findings}")
