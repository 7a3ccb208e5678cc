"""Real posts, from the folder of public data."""

import csv
import gzip
import re
from collections.abc import Iterable, Iterator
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
