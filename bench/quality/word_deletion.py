"""Deletes the words that `explain` ranks first, and random ones, and compares the scores."""

import argparse
import json
import random
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from harness import tidewatch, write_texts

SETS = ("tweeteval-offensive", "tweeteval-sentiment", "tweeteval-emotion")
TWEETS_OF_EACH = 20
# The fewest that `explain` allows. More would only sharpen its ranking.
SAMPLES = 200
RANDOM_DRAWS = 5
NOT_EXPLAINED = ("sentiment.neutral", "suicide.off_topic", "suicide.related")


def without(text: str, words: list[str]) -> str:
    for word in words:
        whole = rf"(?<![\w'\u2019]){re.escape(word)}(?!\w|['\u2019]\w)"
        text = re.sub(
            whole if word[0].isalnum() else re.escape(word), "", text, flags=re.IGNORECASE
        )
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    labelled = parser.parse_args().data / "labelled"
    draw = random.Random(1)
    files = (labelled / name / "val_text.txt" for name in SETS)
    tweets = [
        tweet
        for file in files
        for tweet in draw.sample(file.read_text(encoding="utf-8").splitlines(), TWEETS_OF_EACH)
    ]
    with tempfile.TemporaryDirectory() as work:
        file = Path(work, "texts.txt")
        write_texts(file, tweets)
        explained = tidewatch("explain", "--json", "--samples", SAMPLES, "--file", file).output
        trials = []
        for line in map(json.loads, explained.splitlines()):
            text, words = line["text"], line["words"]
            for signal in line["signals"]:
                if signal["counted"] and signal["signal"] not in NOT_EXPLAINED and len(words) > 3:
                    ranked = sorted(zip(signal["weights"], words, strict=True), reverse=True)
                    for count in (1, 3):
                        best = [word for _, word in ranked[:count]]
                        trials.append((f"{count} first", signal, without(text, best)))
                        for _ in range(RANDOM_DRAWS):
                            copy = without(text, draw.sample(words, count))
                            trials.append((f"{count} at random", signal, copy))
        scored = tidewatch("score", write_texts(file, (copy for _, _, copy in trials))).output
    falls = defaultdict(list)
    for (kind, signal, _), line in zip(trials, scored.splitlines(), strict=True):
        # What is left of a text may no longer be scored.
        if (left := json.loads(line)["scores"].get(signal["signal"])) is not None:
            falls[kind].append(signal["score"] - left)
    scores = [signal["score"] for kind, signal, _ in trials if kind == "1 first"]
    print(f"{len(scores)} counted signals of {len(tweets)} tweets, mean score {mean(scores):.2f}")
    for kind, values in falls.items():
        print(f"  Deleting {kind}: the score falls by {mean(values):.3f}")


if __name__ == "__main__":
    main()
