"""The protocol of `train` in scikit-learn, without its thresholds and intervals.

Prints the test accuracy of the head and of the bag of words. Arguments: MODEL CONVERTED TABLE.
"""

import csv
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegressionCV

from peers.embedding import embed

# About as many as `train` tries before it stops.
INVERSE_PENALTIES = np.logspace(-1, 1.5, 6)


def main(model: str, converted: str, table: str) -> None:
    with Path(table).open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines))
    texts, labels, parts = (np.array([row[key] for row in rows]) for key in rows[0])
    test = parts == "test"
    bag = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True).fit(texts[~test])
    for features in (embed(Path(model), Path(converted), texts.tolist()), bag.transform(texts)):
        regression = LogisticRegressionCV(Cs=INVERSE_PENALTIES, cv=5, scoring="neg_log_loss")
        regression.fit(features[~test], labels[~test])
        print((regression.predict(features[test]) == labels[test]).mean())


if __name__ == "__main__":
    main(*sys.argv[1:])
