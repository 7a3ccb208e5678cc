"""`train` beside scikit-learn on the same encoder, which Python runs in int8 too."""

import random

from harness import BUNDLED, Bench, Row, clean, peer, require, write_table
from quality.heads import emotion_tweets, train
from scoring.rivals import converted

TEST_EVERY = 5
# The peer sets no thresholds, and the small test part has only 72 rows.
WIDEST_GAP = 0.1


def run(bench: Bench) -> None:
    encoder = converted(bench, BUNDLED, "onnxruntime")
    tweets = emotion_tweets(bench.data)
    random.Random(1).shuffle(tweets)
    rows = [
        row | {"text": clean(row["text"]), "part": "train" if place % TEST_EVERY else "test"}
        for place, row in enumerate(tweets)
    ]
    for size in bench.sizes(360):
        file = write_table(bench.work / "labels.csv", rows[:size])
        ours, figures = train(bench.work, file, "--split-column", "part")
        theirs = peer("peers.train_head", BUNDLED, encoder, file)
        accuracy = float(figures["test", "accuracy", "head"]["value"])
        their_accuracy = float(theirs.output.split()[0])
        note = f"Test accuracy {accuracy:.2f}, theirs {their_accuracy:.2f}"
        require(abs(accuracy - their_accuracy) < WIDEST_GAP, note)
        beside = "scikit-learn and ONNX Runtime"
        bench.report(Row("`train`", "command", f"{size:,} tweets", ours, beside, theirs, note))
