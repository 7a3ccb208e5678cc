"""`dictionary` and `axis` beside NumPy on the same encoder, which Python runs in int8 too."""

import csv
import io
import re
from collections import Counter
from statistics import correlation

from harness import BUNDLED, Bench, Measure, Row, clean_posts, peer, require, tidewatch, write_texts
from quality.axes import AXES, POLES
from scoring.command import scored_only
from scoring.rivals import converted

SEEDS = "lonely,alone,isolated,no friends"
# Both sides set the threshold from these.
EVERYDAY = POLES / "everyday"
LEAST_AGREEMENT = 0.97


def run(bench: Bench) -> None:
    encoder = BUNDLED, converted(bench, BUNDLED, "onnxruntime")
    tweets = clean_posts(bench.data)["short"]
    for size in bench.sizes(200):
        file = write_texts(bench.work / "texts.txt", scored_only(tweets[:size], bench.work))
        ours = tidewatch("dictionary", file, "--seeds", SEEDS)
        theirs = peer("peers.concepts", *encoder, "dictionary", file, SEEDS, EVERYDAY)
        report(bench, "`dictionary`", f"{size:,} tweets", ours, theirs)
    words = Counter(word for tweet in tweets for word in re.findall("[a-z]{3,}", tweet.lower()))
    pole_files = [POLES / f"{axis}.csv" for axis in AXES]
    for size in bench.sizes(500):
        file = write_texts(bench.work / "words.txt", (word for word, _ in words.most_common(size)))
        ours = tidewatch("axis", "--word-file", file)
        theirs = peer("peers.concepts", *encoder, "axis", file, *pole_files)
        report(bench, "`axis`", f"{size:,} words, 3 axes", ours, theirs)


def report(bench: Bench, feature: str, size: str, ours: Measure, theirs: Measure) -> None:
    def scores(side: Measure) -> list[float]:
        return [float(row["score"]) for row in csv.DictReader(io.StringIO(side.output))]

    agreement = correlation(scores(ours), scores(theirs))
    require(agreement > LEAST_AGREEMENT, f"The scores correlate at only {agreement:.3f}.")
    note = f"Scores correlate at {agreement:.3f}"
    bench.report(Row(feature, "command", size, ours, "ONNX Runtime and NumPy", theirs, note))
