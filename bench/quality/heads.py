"""Measures `train` on Dutch headlines and on emotion in tweets."""

import argparse
import gzip
import tempfile
from pathlib import Path

from harness import Measure, read_table, tidewatch, write_table

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
SMALL_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EMOTIONS = ("anger", "joy", "optimism", "sadness")
RUNS = ("dutch", "dutch-small", "bundled", "stock")

Figures = dict[tuple[str, ...], dict[str, str]]


def emotion_tweets(data: Path) -> list[dict[str, str]]:
    """TweetEval's training rows, and its validation rows as the test part."""
    folder = data / "labelled/tweeteval-emotion"
    texts = {
        "train": gzip.decompress((folder / "train_text.txt.gz").read_bytes()),
        "val": (folder / "val_text.txt").read_bytes(),
    }
    return [
        {"text": text.decode().strip(), "label": EMOTIONS[int(label)], "part": part}
        for split, part in (("train", "train"), ("val", "test"))
        for text, label in zip(
            texts[split].splitlines(),
            (folder / f"{split}_labels.txt").read_text().split(),
            strict=True,
        )
    ]


def train(work: Path, *arguments: object) -> tuple[Measure, Figures]:
    """The figures about all labels, by part, metric and model."""
    measure = tidewatch("train", *arguments, "--out", work / "figures.csv")
    rows = (row for row in read_table(work / "figures.csv") if not row["label"])
    return measure, {(row["part"], row["metric"], row["model"]): row for row in rows}


def show(name: str, metric: str, measure: Measure, figures: Figures) -> None:
    print(f"{name}: {metric}, in {measure.seconds:.0f} s")
    print(" ", measure.output.splitlines()[1])
    for (part, measured, model), row in figures.items():
        if measured == metric:
            value, low, high = (float(row[key]) for key in ("value", "low", "high"))
            print(f"  {part}, {model}: {value:.3f} ({low:.3f} to {high:.3f})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--only", choices=RUNS, help="one of the runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        tweets = write_table(work / "emotion.csv", emotion_tweets(options.data))
        emotion = (tweets, "--split-column", "part")
        headlines = options.data / "labelled/ecosent/sentences_ml.csv.gz"
        columns = ("--text-column", "headline", "--label-column", "value", "--split-column", "gold")
        dutch = (headlines, *columns, "--encoder")
        runs = {
            "dutch": ("accuracy", (*dutch, MULTILINGUAL, "--precision", "int8")),
            "dutch-small": ("accuracy", (*dutch, SMALL_MULTILINGUAL)),
            "bundled": ("macro_f1", emotion),
            "stock": ("macro_f1", (*emotion, "--encoder", ENGLISH)),
        }
        for name, (metric, arguments) in runs.items():
            if options.only in (None, name):
                show(name, metric, *train(work, *arguments))


if __name__ == "__main__":
    main()
