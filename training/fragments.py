"""Single words and short phrases, for the sentence embedding to learn."""

import random
from collections.abc import Sequence

from batches import Source
from example import Example


def _unlabelled(examples: Sequence[Example]) -> list[Example]:
    return [Example(example.text, example.kind, example.language) for example in examples]


def fragments(source: Source) -> Source:
    """A word or a few of each text, as dictionaries and axes ask the encoder about."""

    def vary(example: Example, rng: random.Random) -> str:
        words = example.text.split() or [""]
        if example.language in ("ja", "zh"):
            start = rng.randrange(len(example.text) + 1)
            return example.text[start : start + rng.choice((2, 2, 3, 4, 6))]
        # Long words are the rarer ones, which would otherwise hardly be drawn.
        (start,) = rng.choices(range(len(words)), [min(len(word), 8) ** 2 + 1 for word in words])
        return " ".join(words[start : start + rng.choice((1, 1, 1, 2, 4))]).strip(".,!?")

    return Source(_unlabelled(source.examples), source.share, vary)
