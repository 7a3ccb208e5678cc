"""Public posts with the model-made labels of labels/ added to their human ones."""

from pathlib import Path

import numpy as np

from example import Example, key
from files import tsv_rows
from heads import COLUMN, EMOTION, REPORTING
from written import label_set, with_toxicity

_LABELS = Path(__file__).parent / "labels"


def apply(name: str, examples: list[Example]) -> list[Example]:
    """Labels the examples in place, so that no other set contradicts them, and returns those."""
    rows = {row["key"]: row for row in tsv_rows(_LABELS / f"{name}.tsv")}
    labelled = []
    for example in examples:
        if row := rows.get(key(example.text)):
            earlier = example.target[COLUMN["toxic"]]
            example.only(EMOTION, label_set(row["emotion"]))
            with_toxicity(example, label_set(row["toxicity"]))
            if not np.isnan(earlier):
                example.label(toxic=earlier)
            labelled.append(example)
    return labelled


def apply_reporting(examples: list[Example]) -> None:
    rows = {row["key"]: row for row in tsv_rows(_LABELS / "reporting.tsv")}
    for example in examples:
        if row := rows.get(key(example.text)):
            example.only(REPORTING, label_set(row["labels"]))
