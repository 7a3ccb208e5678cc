"""Counts what each topic pack catches in public posts, and writes its catches and misses to read.

No set has labels for these topics. Translated subtitles give a rough measure of what the other
languages miss: where the English line is caught, its translation should be too.
"""

import argparse
import csv
import gzip
import re
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from harness import ROOT, clean, congress_posts, java_program, write_texts
from harness.processes import measured
from quality.places import read

# A post that has one of these and is not caught is written out as a possible miss.
NEAR = {
    "suicide": r"su[iï][cz]id|selbstmord|zelfmoord|samob[oó]j|самоуби|نتح[ا]?ر|自[杀殺]|\bkms\b",
    "self-harm": r"self.?(harm|injur)|autoles|automutil|selbstverletz|自[残傷]|cut myself",
    "overdose": r"overdos|sobredos|berdosis|surdos|przedawk|передоз|جرعة|过量",
    "heat": r"\b(heat|hitze|calor|chaleur|caldo|hitte|upał|жар[аы])\b|高温|中暑",
}


class Post(NamedTuple):
    text: str
    language: str
    packs: set[str]


def table(file: Path) -> list[dict[str, str]]:
    with gzip.open(file, "rt", encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def sets(data: Path, subtitles: list[dict[str, str]]) -> dict[str, list[str]]:
    def column(pattern: str, name: str) -> list[str]:
        return [row[name] for file in sorted(data.glob(pattern)) for row in table(file)]

    german = gzip.decompress((data / "labelled/germeval2018/train.tsv.gz").read_bytes()).decode()
    crisis = sorted(data.glob("streams/crisis/*.csv.gz"))
    return {
        "Congress": [post["text"] for post in congress_posts(data)],
        "Suicide terms": column("streams/congress/suicide-terms.csv.gz", "text"),
        "CrisisLex": [row["text"] for file in crisis for row in read(file)],
        "UMSAB": column("labelled/umsab/*.csv.gz", "text"),
        "GermEval": [line.split("\t")[0] for line in german.splitlines()],
        "COLD": column("labelled/cold/*.csv.gz", "TEXT"),
        "ToLD-Br": column("labelled/told-br/*.csv.gz", "text"),
        "MLMA": column("labelled/mlma/*.csv.gz", "tweet"),
        "Subtitles": [row["text"] for row in subtitles],
        "Their English": [row["english"] for row in subtitles],
    }


def matched(texts: list[str], work: Path) -> list[Post]:
    cleaned = [clean(text) for text in texts]
    command = java_program(ROOT / "bench/java/MatchPacks.java", work)
    file = write_texts(work / "texts.txt", cleaned)
    head, *lines = measured([*command, file, *(f"pack:{name}" for name in NEAR)]).output.split("\n")
    word, packs = (float(seconds) / len(texts) * 1e6 for seconds in head.split())
    print(f"Microseconds a text: {word:.1f} for one word, {packs:.1f} for all packs")
    names = list(NEAR)
    rows = (line.split() for line in lines[: len(texts)])
    return [
        Post(text, language, {names[int(number)] for number in numbers})
        for text, (language, *numbers) in zip(cleaned, rows, strict=True)
    ]


def translations(languages: list[str], english: list[Post], translated: list[Post]) -> None:
    wanted, found = Counter[str](), Counter[str]()
    for language, original, post in zip(languages, english, translated, strict=True):
        wanted[language] += len(original.packs)
        found[language] += len(original.packs & post.packs)
    shares = (f"{language} {found[language]} of {count}" for language, count in wanted.items())
    print("Translations caught:", ", ".join(shares))


def write_samples(file: Path, posts: dict[str, list[Post]]) -> None:
    with file.open("w", encoding="utf-8", newline="") as out:
        rows = csv.writer(out, delimiter="\t")
        for name, of_set in posts.items():
            for pack, near in NEAR.items():
                pattern = re.compile(near, re.IGNORECASE)
                for post in of_set:
                    if pack in post.packs or pattern.search(post.text):
                        verdict = "caught" if pack in post.packs else "left"
                        rows.writerow((name, pack, verdict, post.language, post.text))
        for original, post in zip(posts["Their English"], posts["Subtitles"], strict=True):
            for pack in original.packs - post.packs:
                rows.writerow(("Translation", pack, "left", post.language, post.text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--samples", type=Path, help="a file for the catches and possible misses")
    options = parser.parse_args()
    subtitles = table(options.data / "parallel/subtitles.csv.gz")
    texts = sets(options.data, subtitles)
    with tempfile.TemporaryDirectory() as scratch:
        results = iter(matched([t for of_set in texts.values() for t in of_set], Path(scratch)))
    posts = {name: [next(results) for _ in of_set] for name, of_set in texts.items()}
    print("| Set | Texts |", " | ".join(NEAR), "|")
    for name, of_set in posts.items():
        counts = (f"{sum(pack in post.packs for post in of_set):,}" for pack in NEAR)
        print(f"| {name} | {len(of_set):,} |", " | ".join(counts), "|")
    translations([row["lang"] for row in subtitles], posts["Their English"], posts["Subtitles"])
    if options.samples:
        write_samples(options.samples, posts)


if __name__ == "__main__":
    main()
