"""Hashes a word and its n-grams to rows of a table, just as the Java class LanguageModel does."""

import numpy as np

ROWS = 160_000
_LONGEST_GRAM = 4
_EDGE = ord(" ")
_SEED = np.uint32(0x811C9DC5)
_PRIME = np.uint32(0x01000193)
_SPREAD = np.uint32(0x9E3779B1)


def of_words(letters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows of all the words, word after word, and how many each word has."""
    count, longest = letters.shape
    lengths = np.count_nonzero(letters, axis=1) + 2
    edged = np.zeros((count, longest + 2), np.uint32)
    edged[:, 1:-1] = letters
    edged[:, 0] = edged[np.arange(count), lengths - 1] = _EDGE

    whole = np.full(count, ~_SEED)
    for place in range(longest + 2):
        whole = np.where(place < lengths, (whole ^ edged[:, place]) * _PRIME, whole)
    hashes, used = [whole[:, None]], [np.ones((count, 1), bool)]
    grams = np.full(edged.shape, _SEED)
    for last in range(_LONGEST_GRAM):
        ends = edged[:, last:]
        grams = (grams[:, : ends.shape[1]] ^ ends) * _PRIME
        hashes.append(grams)
        used.append(ends > _EDGE if last == 0 else ends > 0)
    chosen = np.concatenate(used, axis=1)
    mixed = np.concatenate(hashes, axis=1)[chosen]
    mixed = (mixed ^ mixed >> 15) * _SPREAD
    return mixed.astype(np.int64) * ROWS >> 32, chosen.sum(axis=1)
