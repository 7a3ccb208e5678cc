"""Rewrites the probabilities that the Java scorer is tested against. Run it for each new model."""

import json
from pathlib import Path

import checkpoint

FIXTURES = Path(__file__).parents[1] / "scorer/src/test/resources/org/tidewatch/scorer"

_SURELY_RELATED = 0.05


def main() -> None:
    model = checkpoint.load(checkpoint.DEFAULT)
    posts = (FIXTURES / "posts.txt").read_text(encoding="utf-8").splitlines()
    with (FIXTURES / "reference-scores.jsonl").open("w", encoding="utf-8", newline="\n") as out:
        for post in posts:
            scores = {signal: round(value, 7) for signal, value in model.score(post).items()}
            # The scorer gives these only to posts that it decides are about suicide.
            if scores["suicide.off_topic"] > _SURELY_RELATED:
                scores = {s: value for s, value in scores.items() if not s.startswith("reporting")}
            print(json.dumps(scores), file=out)


if __name__ == "__main__":
    main()
