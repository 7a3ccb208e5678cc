"""Unlabelled texts near a small set, on which a teacher shows more than the set's labels can."""

import random
from collections.abc import Sequence

from batches import Source
from example import Example


def unlabelled(examples: Sequence[Example]) -> list[Example]:
    return [Example(example.text, example.kind) for example in examples]


def spliced(source: Source) -> Source:
    """Each text has a stretch cut out, or replaced by a stretch of another text of the set."""

    def words(example: Example, rng: random.Random) -> list[str]:
        return (source.vary(example, rng) if source.vary else example.text).split()

    def vary(example: Example, rng: random.Random) -> str:
        own, other = words(example, rng), words(rng.choice(source.examples), rng)
        at, start = rng.randint(0, len(own)), rng.randint(0, len(other))
        way = rng.randrange(3)
        if way == 0:
            return " ".join(own[:at] + other[start:])
        inserted = other[start : start + rng.randint(1, 4)] if way == 1 else []
        return " ".join(own[:at] + inserted + own[at + rng.randint(1, 1 + len(own) // 3) :])

    return Source(unlabelled(source.examples), source.share, vary)


def fragments(source: Source) -> Source:
    """A word or a few of each text, as dictionaries and axes ask the encoder about."""

    def vary(example: Example, rng: random.Random) -> str:
        words = example.text.split() or [""]
        # Long words are the rarer ones, which would otherwise hardly be drawn.
        (start,) = rng.choices(range(len(words)), [min(len(word), 8) ** 2 + 1 for word in words])
        return " ".join(words[start : start + rng.choice((1, 1, 1, 2, 4))]).strip(".,!?")

    return Source(unlabelled(source.examples), source.share, vary)
