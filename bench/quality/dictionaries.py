"""Measures dictionaries of four seeds against people's labels, beside a search for the seeds."""

import argparse
import csv
import gzip
import json
import re
import tempfile
from pathlib import Path
from statistics import mean

from sklearn.metrics import f1_score, precision_score, recall_score, roc_auc_score

from harness import tidewatch, write_texts

Labelled = list[tuple[str, set[str]]]

COMMENT_SEEDS = {
    "gratitude": "thanks,grateful,thankful,appreciate",
    "amusement": "funny,hilarious,laughing,lol",
    "remorse": "sorry,regret,apologize,guilt",
    "fear": "afraid,scared,terrified,frightening",
    "surprise": "surprised,shocked,astonished,unexpected",
    "optimism": "hope,hopeful,optimistic,hopefully",
}
TWEET_SEEDS = {
    "anger": "angry,furious,outraged,rage",
    "joy": "happy,joy,delighted,cheerful",
    "optimism": "hope,hopeful,optimistic,optimism",
    "sadness": "sad,depressed,unhappy,grief",
}
CRISIS_SEEDS = {
    "flood": "flood,floods,flooding,flooded",
    "earthquake": "earthquake,quake,tremor,aftershock",
    "fire": "wildfire,bushfire,fire,blaze",
}


def comments(data: Path) -> Labelled:
    folder = data / "labelled/goemotions"
    names = (folder / "labels.txt").read_text().split()
    with gzip.open(folder / "dev.tsv.gz", "rt", encoding="utf-8") as lines:
        rows = [line.split("\t") for line in lines]
    return [(row[0], {names[int(label)] for label in row[1].split(",")}) for row in rows]


def tweets(data: Path) -> Labelled:
    folder = data / "labelled/tweeteval-emotion"
    names = (folder / "mapping.txt").read_text().split()[1::2]
    labels = (folder / "train_labels.txt").read_text().split()
    with gzip.open(folder / "train_text.txt.gz", "rt", encoding="utf-8") as lines:
        return [(text.strip(), {names[int(n)]}) for text, n in zip(lines, labels, strict=True)]


def disasters(data: Path) -> Labelled:
    """Every third tweet. One has a kind of disaster if people related it to an event of that kind."""
    with gzip.open(data / "streams/crisis/events.csv.gz", "rt", encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines) if row["text"]][::3]
    return [
        (
            " ".join(row["text"].split()),
            {kind for kind in CRISIS_SEEDS if row["related"] == "1" and kind in row["event"]},
        )
        for row in rows
    ]


def scored(texts: list[str], seeds: dict[str, str], work: Path) -> list[str]:
    """One pass scores all the dictionaries."""
    options = []
    for name, words in seeds.items():
        tidewatch("dictionary", "--seeds", words, "--save", work / f"{name}.json")
        options.append(f"--signal={work / name}.json")
    return tidewatch("score", write_texts(work / "texts.txt", texts), *options).output.splitlines()


def figures(truth: list[bool], scores: list[float], caught: list[bool]) -> list[float]:
    precision = precision_score(truth, caught, zero_division=0)
    recall = recall_score(truth, caught)
    return [roc_auc_score(truth, scores), precision, recall, f1_score(truth, caught)]


def report(title: str, rows: Labelled, seeds: dict[str, str]) -> None:
    with tempfile.TemporaryDirectory() as work:
        results = [json.loads(line) for line in scored([row[0] for row in rows], seeds, Path(work))]
    words = [set(re.findall(r"\w+", text.lower())) for text, _ in rows]
    table = {}
    for name, listed in seeds.items():
        truth = [name in labels for _, labels in rows]
        scores = [result["scores"].get(f"{name}.match", -1) for result in results]
        caught = [f"{name}.match" in result["signals"] for result in results]
        found = [not each.isdisjoint(listed.split(",")) for each in words]
        table[name] = figures(truth, scores, caught) + figures(truth, [*map(float, found)], found)
    table["mean"] = [mean(column) for column in zip(*table.values(), strict=True)]
    print(f"{len(rows):,} {title}: AUC, precision, recall and F1")
    for name, row in table.items():
        cells = [f"{value:.2f}" for value in row]
        print(name, *cells[:4], "; the search:", *cells[4:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    data = parser.parse_args().data
    report("Reddit comments", comments(data), COMMENT_SEEDS)
    report("tweets with emotions", tweets(data), TWEET_SEEDS)
    report("tweets from disasters", disasters(data), CRISIS_SEEDS)


if __name__ == "__main__":
    main()
