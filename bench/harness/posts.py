"""Real posts, from the folder of public data."""

import csv
import functools
import gzip
import html
import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path


def congress_files(data: Path) -> list[Path]:
    return sorted((data / "streams" / "congress").glob("20*.psv.gz"))


def congress_posts(data: Path) -> Iterator[dict[str, str]]:
    for file in congress_files(data):
        with gzip.open(file, "rt", encoding="utf-8", newline="") as lines:
            yield from csv.DictReader(lines, delimiter="|")


def tweets(data: Path) -> list[str]:
    """SemEval's tweets, which are about half as long as those of Congress."""
    texts: list[str] = []
    for file in sorted((data / "labelled" / "semeval2017").iterdir()):
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        rows = (line.split("\t") for line in content.decode().splitlines())
        texts.extend(row[2] for row in rows if len(row) > 2)
    return texts


def write_texts(file: Path, texts: Iterable[str]) -> Path:
    file.write_text("".join(" ".join(text.split()) + "\n" for text in texts), encoding="utf-8")
    return file


def distinct(texts: Iterable[str]) -> list[str]:
    """Tidewatch scores a copied text once, so a peer is spared copies too."""
    return list({re.sub(r"https?://\S+|@\w+|\s", "", text): text for text in texts}.values())


def clean(text: str) -> str:
    """With no link, and mentions masked, as Tidewatch's model reads it. A peer is given no more."""
    masked = re.sub(r"(?<!\w)@\w+", "@user", html.unescape(text))
    return " ".join(re.sub(r"https?://\S+", "", masked).split())


@functools.cache
def clean_posts(data: Path) -> dict[str, list[str]]:
    """Distinct English posts in a seeded order: `short` ones and `long` ones."""

    def prepare(texts: Iterable[str]) -> list[str]:
        kept = distinct(filter(None, map(clean, texts)))
        random.Random(1).shuffle(kept)
        return kept

    english = (post["text"] for post in congress_posts(data) if post["lang"] == "en")
    return {"short": prepare(tweets(data)), "long": prepare(english)}


def foreign_tweets(data: Path) -> list[str]:
    """UMSAB's tweets in the six of its languages that the model covers, in a seeded order."""
    with gzip.open(data / "labelled/umsab/train.csv.gz", "rt", encoding="utf-8") as lines:
        kept = distinct(clean(row["text"]) for row in csv.DictReader(lines) if row["lang"] != "hi")
    random.Random(1).shuffle(kept)
    return kept


def congress_sample(data: Path, count: int) -> list[dict[str, str]]:
    """English tweets of all 120 days, of which no two have the same text."""
    english = (post for post in congress_posts(data) if post["lang"] == "en")
    unique = {clean(post["text"]).lower(): post for post in english}
    return random.Random(1).sample([post for text, post in unique.items() if text], count)


def write_table(file: Path, rows: Sequence[Mapping[str, object]]) -> Path:
    with file.open("w", encoding="utf-8", newline="") as out:
        table = csv.DictWriter(out, list(rows[0]))
        table.writeheader()
        table.writerows(rows)
    return file


def read_table(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))
