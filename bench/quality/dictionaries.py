"""Measures dictionaries of four seeds against GoEmotions' raters, beside a search for the seeds."""

import argparse
import gzip
import json
import re
import tempfile
from pathlib import Path
from statistics import mean

from sklearn.metrics import precision_score, recall_score, roc_auc_score

from harness import tidewatch, write_texts

SEEDS = {
    "gratitude": "thanks,grateful,thankful,appreciate",
    "amusement": "funny,hilarious,laughing,lol",
    "remorse": "sorry,regret,apologize,guilt",
    "fear": "afraid,scared,terrified,frightening",
    "surprise": "surprised,shocked,astonished,unexpected",
    "optimism": "hope,hopeful,optimistic,hopefully",
}


def scored(texts: list[str], work: Path) -> list[str]:
    """One pass scores all the dictionaries."""
    options = []
    for name, seeds in SEEDS.items():
        tidewatch("dictionary", "--seeds", seeds, "--save", work / f"{name}.json")
        options.append(f"--signal={work / name}.json")
    return tidewatch("score", write_texts(work / "texts.txt", texts), *options).output.splitlines()


def figures(truth: list[bool], scores: list[float], caught: list[bool]) -> list[float]:
    precision = precision_score(truth, caught, zero_division=0)
    return [roc_auc_score(truth, scores), precision, recall_score(truth, caught)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    folder = parser.parse_args().data / "labelled/goemotions"
    names = (folder / "labels.txt").read_text().split()
    with gzip.open(folder / "dev.tsv.gz", "rt", encoding="utf-8") as lines:
        comments = [line.split("\t") for line in lines]
    with tempfile.TemporaryDirectory() as work:
        results = [json.loads(line) for line in scored([row[0] for row in comments], Path(work))]
    words = [set(re.findall(r"\w+", row[0].lower())) for row in comments]
    table = {}
    for name, seeds in SEEDS.items():
        truth = [str(names.index(name)) in row[1].split(",") for row in comments]
        scores = [result["scores"].get(f"{name}.match", -1) for result in results]
        caught = [f"{name}.match" in result["signals"] for result in results]
        found = [not each.isdisjoint(seeds.split(",")) for each in words]
        table[name] = figures(truth, scores, caught) + figures(truth, [*map(float, found)], found)
    table["mean"] = [mean(column) for column in zip(*table.values(), strict=True)]
    print(f"{len(comments):,} Reddit comments: AUC, precision and recall")
    for name, row in table.items():
        print(name, "{:.2f} {:.2f} {:.2f}; the search: {:.2f} {:.2f} {:.2f}".format(*row))


if __name__ == "__main__":
    main()
