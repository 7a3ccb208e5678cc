"""Measures `zero-shot` on TweetEval's validation tweets, each of which has one of four emotions."""

import argparse
import csv
import io
import tempfile
from pathlib import Path

from sklearn.metrics import accuracy_score, f1_score

from harness import Measure, tidewatch, write_texts
from quality.heads import EMOTIONS, ENGLISH, emotion_tweets
from scoring.command import scored_only

DESCRIPTIONS = {emotion: f"This text expresses {emotion}." for emotion in EMOTIONS}
METHODS = {
    "bundled": (),
    "stock": ("--model", ENGLISH),
    "entailment": ("--method", "entailment"),
}


def zero_shot(file: Path, labels: dict[str, str], *options: object) -> tuple[Measure, list[str]]:
    """With the label that each line is counted toward."""
    described = (f"--label={name}={sentence}" for name, sentence in labels.items())
    measure = tidewatch("zero-shot", file, *described, *options)
    rows = csv.DictReader(io.StringIO(measure.output))
    return measure, [row["label"] for row in rows if row["counted"] == "1"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--only", choices=METHODS, help="one of the runs")
    options = parser.parse_args()
    tweets = [row for row in emotion_tweets(options.data) if row["part"] == "test"]
    with tempfile.TemporaryDirectory() as work:
        scored = set(scored_only([row["text"] for row in tweets], Path(work)))
        tweets = [row for row in tweets if row["text"] in scored]
        actual = [row["label"] for row in tweets]
        file = write_texts(Path(work, "tweets.txt"), (row["text"] for row in tweets))
        for name, method in METHODS.items():
            if options.only in (None, name):
                _, given = zero_shot(file, DESCRIPTIONS, *method)
                worst = max(abs(given.count(each) - actual.count(each)) for each in EMOTIONS)
                print(
                    f"{name}: macro-F1 {f1_score(actual, given, average='macro'):.3f},"
                    f" accuracy {accuracy_score(actual, given):.3f},"
                    f" worst count off by {100 * worst / len(actual):.0f} points",
                    flush=True,
                )


if __name__ == "__main__":
    main()
