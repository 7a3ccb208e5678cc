"""Measures the place finder on GeoCorpora's labels, and on where CrisisLex's events happened.

GeoCorpora is for measuring only. Its places have coordinates, and the bundled outlines give their
regions.
"""

import argparse
import csv
import gzip
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from features.place_finder import finder, write_posts
from harness import clean, tidewatch, write_texts
from harness.processes import measured

EVENT_COUNTRIES = {
    "Colorado": "US", "Costa_Rica": "CR", "Guatemala": "GT", "Italy": "IT", "Sardinia": "IT",
    "Philip": "PH", "Pablo": "PH", "Yolanda": "PH", "Bohol": "PH", "Manila": "PH",
    "Venezuela": "VE", "Alberta": "CA", "Megantic": "CA", "Australia": "AU", "Queensland": "AU",
    "Boston": "US", "LA_": "US", "NY_": "US", "Texas": "US", "Brazil": "BR", "Glasgow": "GB",
    "Russia": "RU", "Savar": "BD", "Singapore": "SG", "Spain": "ES",
}  # fmt: skip
LEAST_POSTS = 50


def read(file: Path) -> list[dict[str, str]]:
    """Some of CrisisLex's texts hold a carriage return with no quotes around them."""
    with gzip.open(file, "rt", encoding="utf-8", newline="\n") as lines:
        return list(csv.DictReader(line.replace("\r", " ").rstrip() + "\n" for line in lines))


def places_of(posts: list[tuple[str, str]], work: Path) -> list[set[str]]:
    output = measured([*finder(work), write_posts(work, posts)]).output
    return [set(line.split()) for line in output.split("\n")[1 : len(posts) + 1]]


def geocorpora(data: Path, work: Path) -> None:
    rows = read(data / "labelled/geocorpora/half.csv.gz")
    texts = {row["tweet_id_str"]: clean(row["tweet_text"]) for row in rows}
    labelled = [row for row in rows if row["country_code"]]
    points = [("origin", f"{float(r['latitude']):f},{float(r['longitude']):f}") for r in labelled]
    # A label with a point and no finer place is a country, if that is all the finder sees in it.
    names = places_of([("origin", row["toponym"]) for row in labelled], work)
    wanted: dict[str, set[str]] = defaultdict(set)
    for row, around, named in zip(labelled, places_of(points, work), names, strict=True):
        country = row["country_code"]
        whole = named == {country} or "Republic" in row["toponym"]
        wanted[row["tweet_id_str"]] |= {country} | (set() if whole else around)
    found = dict(zip(texts, places_of([("en", t) for t in texts.values()], work), strict=True))
    for level, is_country in (("Countries", True), ("Regions", False)):
        ours, theirs = (
            {
                (post, code)
                for post in texts
                for code in side[post]
                if (len(code) == 2) == is_country
            }
            for side in (found, wanted)
        )
        right = len(ours & theirs)
        print(f"{level}: precision {right / len(ours):.1%} of {len(ours)},", end=" ")
        print(f"recall {right / len(theirs):.1%} of {len(theirs)}")


def crisis(data: Path, work: Path) -> None:
    rows = [row for row in read(data / "streams/crisis/events.csv.gz") if clean(row["text"])]
    file = write_texts(work / "texts.txt", (clean(row["text"]) for row in rows))
    scored = [json.loads(line) for line in tidewatch("score", file).output.split("\n")[:-1]]
    posts: dict[str, Counter[str]] = defaultdict(Counter)
    for row, line in zip(rows, scored, strict=True):
        country = next(code for name, code in EVENT_COUNTRIES.items() if name in row["event"])
        for group in (row["event"], "Language " + line["language"]):
            posts[group].update(all=1, placed=bool(line["places"]), right=country in line["places"])
    for group, counts in sorted(posts.items()):
        if counts["placed"] >= LEAST_POSTS:
            share = counts["right"] / counts["placed"]
            print(f"{group}: {share:.1%} of {counts['placed']} placed posts, of {counts['all']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    with tempfile.TemporaryDirectory() as scratch:
        geocorpora(folder, Path(scratch))
        crisis(folder, Path(scratch))
