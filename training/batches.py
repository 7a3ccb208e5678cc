"""Batches of texts of nearly equal length, so that almost nothing is spent on padding."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

import vocabulary
from example import Example

_TOKENS = 1024
_CHUNK = 2048


class Source(NamedTuple):
    """`share` is relative to the other sources; `vary` rewrites a text each time it is drawn."""

    examples: Sequence[Example]
    share: float
    vary: Callable[[Example, random.Random], str] | None = None


class Batch(NamedTuple):
    ids: Tensor
    examples: list[Example]

    @property
    def targets(self) -> Tensor:
        return torch.from_numpy(np.stack([example.target for example in self.examples]))


def by_length(ids: list[list[int]]) -> Iterator[tuple[list[int], Tensor]]:
    """Yields row numbers and their padded tokens."""
    groups: list[list[int]] = [[]]
    for row in sorted(range(len(ids)), key=lambda row: len(ids[row])):
        if (len(groups[-1]) + 1) * len(ids[row]) > _TOKENS:
            groups.append([])
        groups[-1].append(row)
    for rows in filter(None, groups):
        width = len(ids[rows[-1]])
        yield rows, torch.tensor([ids[row] + [0] * (width - len(ids[row])) for row in rows])


@torch.no_grad()
def apply(function: Callable[[Tensor], Tensor], texts: list[list[int]]) -> Tensor:
    """Runs a function of batches over tokenized texts, and returns its rows in their order."""
    order, outputs = [], []
    for rows, ids in by_length(texts):
        order += rows
        outputs.append(function(ids).float())
    return torch.cat(outputs)[torch.tensor(order).argsort()]


def mixture(sources: Sequence[Source], seed: int) -> Iterator[Batch]:
    """An endless stream that goes through all of a source before it repeats an example."""
    rng = random.Random(seed)
    decks: list[list[Example]] = [[] for _ in sources]
    total = sum(source.share for source in sources)
    while True:
        texts, drawn = [], []
        for source, deck in zip(sources, decks, strict=True):
            for _ in range(round(_CHUNK * source.share / total)):
                if not deck:
                    deck += rng.sample(source.examples, len(source.examples))
                example = deck.pop()
                texts.append(source.vary(example, rng) if source.vary else example.text)
                drawn.append(example)
        chunk = [
            Batch(ids, [drawn[row] for row in rows])
            for rows, ids in by_length(vocabulary.encode(texts))
        ]
        rng.shuffle(chunk)
        yield from chunk
