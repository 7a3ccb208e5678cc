"""Accuracy on the sets that are kept for measuring, to print beside speed."""

import json
import sys
from pathlib import Path
from typing import Any

from sklearn.metrics import f1_score

from harness import ROOT, tidewatch, write_table

sys.path.insert(0, str(ROOT / "training"))
import evaluation_sets

# Each set's options for `evaluate`, and the figure that is published for it.
SETS = {
    "offensive": (("--task", "toxicity"), "macro_f1"),
    "sentiment": (("--task", "sentiment"), "macro_recall"),
    "emotion-tweets": (("--task", "emotion", "--forced-choice"), "macro_f1"),
}


def labelled(data: Path) -> dict[str, list[Any]]:
    return evaluation_sets.english_tweets(data)


def of_tidewatch(name: str, cases: list[Any], work: Path) -> float:
    options, figure = SETS[name]
    rows = [{"text": case.text, "label": ",".join(case.labels)} for case in cases]
    report = tidewatch("evaluate", write_table(work / "labelled.csv", rows), *options, "--json")
    return 100 * float(json.loads(report.output)["summary"][figure]["value"])


def of_toxic_bert(cases: list[Any], scores: Any) -> float:
    """Its first output is `toxic`."""
    truth = ["toxic" in case.labels for case in cases]
    return 100 * float(f1_score(truth, scores[:, 0] >= 0.5, average="macro"))
