"""How the peers batch posts."""

import functools
import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

Ids: TypeAlias = NDArray[np.int64]


def pad(rows: list[list[int]]) -> tuple[Ids, Ids]:
    """The ids, and the mask that tells them from padding."""
    lengths = np.fromiter(map(len, rows), np.int64, len(rows))
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.zeros(mask.shape, np.int64)
    ids[mask] = np.fromiter(itertools.chain.from_iterable(rows), np.int64, lengths.sum())
    return ids, mask.astype(np.int64)


class SortedBatches:
    """Posts in order of length, in batches of about so many tokens."""

    def __init__(self, rows: list[list[int]], tokens: int) -> None:
        self.order = np.argsort([len(row) for row in rows], kind="stable")
        ordered = [rows[i] for i in self.order.tolist()]
        self.batches = []
        start = 0
        while start < len(ordered):
            end = start + -(-tokens // len(ordered[start]))
            self.batches.append(ordered[start:end])
            start = end

    def restore(self, results: Iterable[NDArray[np.float32]]) -> NDArray[np.float32]:
        """The batches' rows in the order of the posts."""
        return np.concatenate(list(results))[np.argsort(self.order)]


@functools.cache
def tokenizer_in(file: Path) -> Tokenizer:
    return Tokenizer.from_file(str(file))


def padded_batches(
    tokenizer: Path, tokens: int, texts: list[str]
) -> tuple[Ids, list[tuple[NDArray[Any], NDArray[Any]]]]:
    """The posts' order and their batches, in small types, as they go to another process."""
    encodings = tokenizer_in(tokenizer).encode_batch_fast(texts)
    posts = SortedBatches([encoding.ids for encoding in encodings], tokens)
    padded = map(pad, posts.batches)
    return posts.order, [(ids.astype(np.int32), mask.astype(bool)) for ids, mask in padded]
