"""Measures the built-in axes and dictionaries' default threshold against people's labels."""

import argparse
import csv
import gzip
import io
import tempfile
from pathlib import Path
from statistics import correlation, mean

from harness import ROOT, tidewatch, write_texts

POLES = ROOT / "research/src/main/resources/org/tidewatch/research/concepts"
AXES = {"evaluation": "E", "potency": "P", "activity": "A"}
SEEDS = {
    "gratitude": "thanks,grateful,thankful,appreciate",
    "amusement": "funny,hilarious,laughing,lol",
    "remorse": "sorry,regret,apologize,guilt",
    "fear": "afraid,scared,terrified,frightening",
    "surprise": "surprised,shocked,astonished,unexpected",
    "optimism": "hope,hopeful,optimistic,hopefully",
}


def table(*arguments: object) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(tidewatch(*arguments).output)))


def pole_words() -> set[str]:
    lines = (line for axis in AXES for line in (POLES / f"{axis}.csv").read_text().splitlines()[1:])
    return {word.removesuffix(" someone") for line in lines for word in line.split(",")}


def word_ratings(labelled: Path, work: Path, encoder: str) -> None:
    rated, poles = [], pole_words()
    for file in sorted((labelled / "epa-us2015").glob("*.csv")):
        with file.open(encoding="utf-8", newline="") as lines:
            for row in csv.DictReader(lines):
                word = row["term"].replace("_", " ").strip().lower()
                rated.append(row | {"word": word, "kind": file.stem.split("_")[-1]})
    kept = [row for row in rated if row["word"] not in poles]
    words = write_texts(work / "words.txt", (row["word"] for row in kept))
    rows = table("axis", "--word-file", words, "--encoder", encoder)
    scores = {(row["word"], row["axis"]): float(row["score"]) for row in rows}
    print(f"{len(kept):,} of {len(rated):,} rated terms are no poles. Pearson's r:")
    for kind in ("all", *sorted({row["kind"] for row in kept})):
        some = [row for row in kept if kind in ("all", row["kind"])]
        for axis, column in AXES.items():
            ours = [scores[row["word"], axis] for row in some]
            print(f"  {kind}, {axis}: {correlation(ours, [float(r[column]) for r in some]):.2f}")


def tweet_sentiment(labelled: Path, encoder: str) -> None:
    folder = labelled / "tweeteval-sentiment"
    labels = [int(label) for label in (folder / "val_labels.txt").read_text().split()]
    rows = table("axis", folder / "val_text.txt", "--axis", "evaluation", "--encoder", encoder)
    r = correlation([float(row["score"]) for row in rows], labels)
    print(f"Evaluation of {len(rows):,} tweets, with their sentiment: r {r:.2f}")
    for signal, label in (("evaluation.high", 2), ("evaluation.low", 0)):
        print(f"  {signal}: {summary(rows, signal, [each == label for each in labels])[0]}")


def summary(rows: list[dict[str, str]], signal: str, truth: list[bool]) -> tuple[str, float, float]:
    caught = [true for row, true in zip(rows, truth, strict=True) if row["signal"] == signal]
    precision, recall = sum(caught) / max(1, len(caught)), sum(caught) / sum(truth)
    return f"precision {precision:.2f}, recall {recall:.2f}", precision, recall


def area_under_curve(scores: list[float], truth: list[bool]) -> float:
    ranked = [true for _, true in sorted(zip(scores, truth, strict=True))]
    positives = sum(truth)
    ranks = sum(rank for rank, true in enumerate(ranked) if true)
    return (ranks - positives * (positives - 1) / 2) / (positives * (len(truth) - positives))


def emotions(labelled: Path, work: Path, encoder: str) -> None:
    folder = labelled / "goemotions"
    names = (folder / "labels.txt").read_text().split()
    with gzip.open(folder / "dev.tsv.gz", "rt", encoding="utf-8") as lines:
        comments = [line.split("\t") for line in lines]
    texts = write_texts(work / "comments.txt", (comment[0] for comment in comments))
    print(f"Dictionaries of four seeds on {len(comments):,} Reddit comments:")
    figures = []
    for name, seeds in SEEDS.items():
        truth = [str(names.index(name)) in comment[1].split(",") for comment in comments]
        rows = table("dictionary", texts, "--seeds", seeds, "--encoder", encoder)
        area = area_under_curve([float(row["score"]) for row in rows], truth)
        shown, precision, recall = summary(rows, "dictionary.match", truth)
        print(f"  {name}: AUC {area:.2f}, {shown}")
        figures.append((area, precision, recall))
    means = map(mean, zip(*figures, strict=True))
    print("  mean: AUC {:.2f}, precision {:.2f}, recall {:.2f}".format(*means))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--encoder", default="bundled")
    parser.add_argument("--words-only", action="store_true", help="leave out the posts")
    arguments = parser.parse_args()
    labelled = arguments.data / "labelled"
    with tempfile.TemporaryDirectory() as work:
        word_ratings(labelled, Path(work), arguments.encoder)
        if not arguments.words_only:
            tweet_sentiment(labelled, arguments.encoder)
            emotions(labelled, Path(work), arguments.encoder)


if __name__ == "__main__":
    main()
