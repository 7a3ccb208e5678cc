"""Correlates the built-in axes with people's ratings of words, and with tweets' sentiment.

The survey is a test set. Choose poles and methods on model_labelled_words.csv, which shares no
term with it.
"""

import argparse
import csv
import io
import tempfile
from pathlib import Path
from statistics import correlation

from harness import ROOT, read_table, tidewatch, write_texts

POLES = ROOT / "research/src/main/resources/org/tidewatch/research/concepts"
AXES = {"evaluation": "E", "potency": "P", "activity": "A"}

Ratings = list[dict[str, str]]


def axis(*arguments: object) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(tidewatch("axis", *arguments).output)))


def ratings(file: Path) -> Ratings:
    """Without the poles of any axis, which would flatter it."""
    pairs = (pair for name in AXES for pair in read_table(POLES / f"{name}.csv"))
    poles = {word.removesuffix(" someone") for pair in pairs for word in pair.values()}
    rows = (
        row | {"term": row["term"].replace("_", " ").strip().lower()} for row in read_table(file)
    )
    return [row for row in rows if row["term"] not in poles]


def word_ratings(labelled: Path, encoder: str) -> None:
    files = sorted((labelled / "epa-us2015").glob("*.csv"))
    survey = {f"Survey, {file.stem.split('_')[-1]}": ratings(file) for file in files}
    sets = {
        "Survey, all": [row for rows in survey.values() for row in rows],
        **survey,
        "Model-labelled": ratings(Path(__file__).with_name("model_labelled_words.csv")),
    }
    with tempfile.TemporaryDirectory() as work:
        terms = (row["term"] for rows in sets.values() for row in rows)
        file = write_texts(Path(work, "words.txt"), terms)
        scored = axis("--word-file", file, "--encoder", encoder)
    scores = {(row["word"], row["axis"]): float(row["score"]) for row in scored}
    for title, rows in sets.items():
        figures = []
        for name, column in AXES.items():
            ours = [scores[row["term"], name] for row in rows]
            figures.append(f"{name} {correlation(ours, [float(r[column]) for r in rows]):.3f}")
        print(f"{title}, {len(rows):,} terms, Pearson's r: {', '.join(figures)}")


def tweet_sentiment(labelled: Path, encoder: str) -> None:
    folder = labelled / "tweeteval-sentiment"
    labels = [int(label) for label in (folder / "val_labels.txt").read_text().split()]
    rows = axis(folder / "val_text.txt", "--axis", "evaluation", "--encoder", encoder)
    scored = [(float(r["score"]), y) for r, y in zip(rows, labels, strict=True) if r["score"]]
    r = correlation([score for score, _ in scored], [label for _, label in scored])
    print(f"Evaluation of {len(rows):,} tweets, with their sentiment: r {r:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--encoder", default="bundled")
    parser.add_argument("--words-only", action="store_true", help="leave out the tweets")
    arguments = parser.parse_args()
    word_ratings(arguments.data / "labelled", arguments.encoder)
    if not arguments.words_only:
        tweet_sentiment(arguments.data / "labelled", arguments.encoder)


if __name__ == "__main__":
    main()
