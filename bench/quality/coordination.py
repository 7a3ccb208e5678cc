"""Measures the check for coordination on invented rings, on real events and on Congress's own days.

Each case is planted on a day of the Congress stream, and checked twice: alone, as a theme is, and
among all of the day's posts, as an alert is. The check was tuned on one half of the rings, events
and days. The other half gives the figures.
"""

import argparse
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import pandas as pd

from harness import ROOT, congress_files, java_program, tidewatch
from harness.processes import measured
from quality.places import read

MINUTE, HOUR, DAY = 60, 3600, 86_400
DAYS = {
    "tuning": ["2020-11-10", "2020-11-26", "2020-12-09", "2021-01-13", "2021-02-06"],
    "held-out": ["2020-11-11", "2020-12-21", "2021-01-06", "2021-01-20", "2021-02-25"],
}
EMOJI = ["😡", "🙏", "💔", "‼️", "👇", "😱", "#truth", "#wakeup", "wow", "omg", "@someone"]
# The seconds over which a ring posts, and whether its accounts are new.
MANNERS = {
    "new, 10 min": (10 * MINUTE, True),
    "old, 10 min": (10 * MINUTE, False),
    "new, 1 hour": (HOUR, True),
    "old, 1 hour": (HOUR, False),
    "new, all day": (DAY - 1, True),
}


@dataclass(frozen=True)
class Post:
    time: int
    author: str
    new: bool
    text: str


@dataclass(frozen=True)
class Case:
    row: str
    column: str
    day: int
    posts: list[Post]


def congress(data: Path, half: str) -> dict[int, list[Post]]:
    """An account is new if it has no post on the three days before."""
    table = pd.concat(pd.read_csv(file, sep="|", dtype=str) for file in congress_files(data))
    times = pd.to_datetime(table.created_at, format="%a %b %d %H:%M:%S %z %Y")
    rows = list(zip((int(t.timestamp()) for t in times), table.user, table.text, strict=True))
    seen = {(user, time // DAY) for time, user, _ in rows}
    days: dict[int, list[Post]] = {seconds(day + "T00:00Z") // DAY: [] for day in DAYS[half]}
    for time, user, text in rows:
        if (day := time // DAY) in days:
            new = not any((user, day - back) in seen for back in (1, 2, 3))
            days[day].append(Post(time, user, new, text))
    return days


def seconds(time: str) -> int:
    return int(datetime.fromisoformat(time).timestamp())


def sections(half: str) -> dict[str, list[str]]:
    text = Path(__file__).with_name("ring_templates.txt").read_text(encoding="utf-8")
    found = re.findall(rf"^\[{half} (.+)\]\n((?:.+\n)+)", text, re.MULTILINE)
    return {kind: lines.splitlines() for kind, lines in found}


def spun(template: str, rng: random.Random, varied: float = 1, shuffled: bool = False) -> str:
    def choice(match: re.Match[str]) -> str:
        options = match[1].split("|")
        return rng.choice(options) if rng.random() < varied else options[0]

    clauses = re.sub(r"\{(.*?)\}", choice, template).split(" / ")
    return ". ".join(rng.sample(clauses, len(clauses)) if shuffled else clauses)


def decorated(text: str, rng: random.Random) -> str:
    return " ".join([*rng.sample(EMOJI, rng.randint(0, 1)), text, *rng.sample(EMOJI, 2)])


def misspelled(text: str, rng: random.Random) -> str:
    def slip(word: str) -> str:
        at = rng.randrange(len(word))
        return word[:at] + rng.choice(["", word[at] * 2, "x"]) + word[at + 1 :]

    return " ".join(slip(word) if rng.random() < 0.15 else word for word in text.split())


def rings(half: str, rng: random.Random) -> Iterator[tuple[str, list[str]]]:
    found, ring = sections(half), range(70)
    for line in found["en"]:
        yield "Copies with emoji", [decorated(spun(line, rng, 0), rng) for _ in ring]
        yield "A few synonyms", [spun(line, rng, 0.2) for _ in ring]
        yield "Synonyms throughout", [spun(line, rng) for _ in ring]
        yield "Shuffled clauses", [spun(line, rng, 0, True) for _ in ring]
        mixed = [spun(line, rng, 1, True) for _ in ring]
        yield "All of these, with typos", [decorated(misspelled(t, rng), rng) for t in mixed]
    for kind in ("slots", "other languages"):
        for line in found[kind]:
            yield kind.capitalize(), [spun(line, rng, 1, True) for _ in ring]
    yield "Six languages at once", [spun(rng.choice(found["translated"]), rng) for _ in ring]
    yield "Free paraphrase, 35 accounts", found["paraphrase"]


def ring_cases(half: str, days: dict[int, list[Post]], rng: random.Random) -> Iterator[Case]:
    for kind, texts in rings(half, rng):
        for manner, (length, new) in MANNERS.items():
            day = rng.choice(list(days))
            start = day * DAY + rng.randrange(DAY - length)
            posts = [
                Post(start + rng.randrange(length), f"ring {i}", new, text)
                for i, text in enumerate(texts)
            ]
            yield Case(kind, manner, day, posts)


def events(data: Path, half: str) -> list[list[Post]]:
    by_event = defaultdict(list)
    for name in ("events", "local"):
        for row in read(data / f"streams/crisis/{name}.csv.gz"):
            if row["related"] == "1":
                post = Post(seconds(row["created_at"]), row["id"], True, row["text"])
                by_event[row["event"] + name].append(post)
    chosen = sorted(by_event)[half == "held-out" :: 2]
    return [sorted(by_event[event], key=lambda post: post.time)[:1500] for event in chosen]


def squeezed(posts: list[Post], length: int) -> list[Post]:
    first, last = min(post.time for post in posts), max(post.time for post in posts)
    return [replace(p, time=(p.time - first) * (length - 1) // (last - first)) for p in posts]


def plantings(event: list[Post], rng: random.Random) -> Iterator[tuple[str, list[Post]]]:
    busiest = Counter(post.time // DAY for post in event).most_common(1)[0][0]
    day = [post for post in event if post.time // DAY == busiest]
    densest = min(range(len(day) - 59), key=lambda at: day[at + 59].time - day[at].time)
    yield "Its busiest day, in real timing", day
    yield "Its densest 60 posts, in real timing", day[densest : densest + 60]
    yield "The whole event, squeezed into a day", squeezed(event, DAY)
    for _ in range(3):
        yield "60 posts of its busiest day, in real timing", rng.sample(day, 60)
        yield "60 posts, squeezed into a day", squeezed(rng.sample(event, 60), DAY)
        yield "60 posts, squeezed into ten minutes", squeezed(rng.sample(event, 60), 10 * MINUTE)


def event_cases(data: Path, half: str, days: list[int], rng: random.Random) -> Iterator[Case]:
    for event in events(data, half):
        for planting, posts in plantings(event, rng):
            day = rng.choice(days)
            moved = [replace(post, time=day * DAY + post.time % DAY) for post in posts]
            yield Case(planting, "as posted", day, moved)
            bare = [replace(p, text=re.sub(r"\bRT @\w+:? *", "", p.text)) for p in moved]
            yield Case(planting, "with RT cut off", day, bare)


def write_texts(texts: list[str], work: Path) -> Path:
    """Each line has a text's embedding, a tab and the text."""
    file, table = work / "embedded.tsv", work / "embedded.parquet"
    pd.DataFrame({"text": texts}).to_csv(work / "texts.csv", index_label="id")
    tidewatch("score", work / "texts.csv", "--out", table, "--embeddings")
    vectors = pd.read_parquet(table).filter(regex=r"^d\d+$").to_numpy()
    with file.open("w", encoding="utf-8") as out:
        for text, vector in zip(texts, vectors, strict=True):
            numbers = "" if pd.isna(vector[0]) else " ".join(f"{x:.4f}" for x in vector)
            out.write(f"{numbers}\t{' '.join(text.split())}\n")
    return file


def write_cases(cases: list[Case], days: dict[int, list[Post]], work: Path) -> list[str]:
    """Returns the texts, which the file cites by their places."""
    texts: dict[str, int] = {}
    with (work / "cases.tsv").open("w", encoding="utf-8") as out:
        sets = [("day", *day) for day in days.items()] + [("case", c.day, c.posts) for c in cases]
        for kind, day, posts in sets:
            fields = (
                f"{p.time},{p.author},{p.new},{texts.setdefault(p.text, len(texts))}" for p in posts
            )
            out.write("\t".join([kind, str(day), *fields]) + "\n")
    return list(texts)


def all_cases(data: Path, half: str) -> tuple[list[Case], dict[int, list[Post]]]:
    rng, days = random.Random(1), congress(data, half)
    own = [Case("A day of Congress", "as posted", day, []) for day in days]
    return [*ring_cases(half, days, rng), *event_cases(data, half, list(days), rng), *own], days


def report(cases: list[Case], lines: list[str]) -> None:
    ways = ("alone", "among the day's posts", "alone, with no embeddings")
    for at, way in enumerate(ways):
        print(f"\nCalled coordinated, {way}")
        rows: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
        for case, line in zip(cases, lines, strict=True):
            if (verdict := line.split("\t")[at]) != "UNTESTED":
                rows[case.row][case.column].append(verdict == "COORDINATED")
        for row, columns in rows.items():
            cells = (f"{name}: {sum(called)}/{len(called)}" for name, called in columns.items())
            print(f"  {row:<45}", " | ".join(cells))


def main(data: Path, half: str, work: Path) -> None:
    cases, days = all_cases(data, half)
    texts = write_texts(write_cases(cases, days, work), work)
    program = java_program(ROOT / "bench/java/CheckCoordination.java", work)
    report(cases, measured([*program, texts, work / "cases.tsv"]).output.splitlines())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=list(DAYS), default="held-out")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.data, arguments.half, Path(scratch))
