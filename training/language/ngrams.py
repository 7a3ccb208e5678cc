"""Draws words from the letter statistics that Lingua (Apache-2.0) publishes for a language.

Lingua gives the chance of each letter after up to four others within a word. What those chances
leave over is the chance that the word ends, and an n-gram starts a word as often as no letter
precedes it. An n-gram is held as a number, with twelve bits for each letter.
"""

import importlib.metadata
import json
from pathlib import Path
from typing import NamedTuple

import brotli
import numpy as np

from .words import LONGEST

_FILES = ("unigrams", "bigrams", "trigrams", "quadrigrams", "fivegrams")
_BITS = 12
_LETTER = (1 << _BITS) - 1


class _Table(NamedTuple):
    grams: np.ndarray  # sorted
    chances: np.ndarray  # of the last letter, given the others


def _read(language: str, name: str) -> dict[str, float]:
    models = importlib.metadata.distribution("lingua-language-detector").locate_file("lingua")
    path = Path(str(models), "language-models", language, f"{name}.json.br")
    chances = {}
    for fraction, grams in json.loads(brotli.decompress(path.read_bytes()))["ngrams"].items():
        above, below = fraction.split("/")
        chances.update(dict.fromkeys(grams.split(" "), int(above) / int(below)))
    return chances


def letters(language: str, count: int, rng: np.random.Generator) -> list[str]:
    """Single letters, as often as the language uses them."""
    chances = _read(language, _FILES[0])
    weights = np.array(list(chances.values()))
    return rng.choice(list(chances), count, p=weights / weights.sum()).tolist()


def words(language: str, count: int, rng: np.random.Generator) -> np.ndarray:
    """A row of UTF-16 units for each word, padded with zeros."""
    alphabet = np.array([0, *sorted(map(ord, _read(language, _FILES[0])))])
    tables = [_table(language, length, alphabet) for length in range(1, len(_FILES) + 1)]
    beginnings, weights = _beginnings(tables)
    context = rng.choice(beginnings, count, p=weights / weights.sum())
    drawn = np.zeros((count, LONGEST), np.int64)
    for place in range(4):
        drawn[:, place] = context >> _BITS * (3 - place) & _LETTER
    grams, reached = tables[4].grams, np.concatenate([[0], tables[4].chances.cumsum()])
    going = np.flatnonzero(drawn[:, 3])
    for place in range(4, LONGEST):
        first = grams.searchsorted(context[going] << _BITS)
        chosen = reached.searchsorted(reached[first] + rng.random(len(going)), "right") - 1
        gram = grams[np.minimum(chosen, len(grams) - 1)]
        continues = gram >> _BITS == context[going]
        going, gram = going[continues], gram[continues]
        drawn[going, place] = gram & _LETTER
        context[going] = gram & (1 << 4 * _BITS) - 1
    return alphabet[drawn].astype(np.uint16)


def _table(language: str, length: int, alphabet: np.ndarray) -> _Table:
    chances = _read(language, _FILES[length - 1])
    points = np.array(list(chances), f"U{length}").view(np.uint32).reshape(-1, length)
    grams = alphabet.searchsorted(points) @ (1 << _BITS * np.arange(length)[::-1])
    order = grams.argsort()
    return _Table(grams[order], np.array(list(chances.values()))[order])


def _beginnings(tables: list[_Table]) -> tuple[np.ndarray, np.ndarray]:
    """Whole words of up to three letters and the first four of longer ones, with frequencies."""
    frequencies = [tables[0].chances]
    for shorter, table in zip(tables, tables[1:], strict=False):
        frequencies.append(frequencies[-1][_places(shorter, table.grams >> _BITS)] * table.chances)
    starts = []
    for n in range(4):
        ends = tables[n + 1].grams & (1 << _BITS * (n + 1)) - 1
        starts.append(frequencies[n] - _summed(tables[n], ends, frequencies[n + 1]))
    whole = [
        starts[n] - _summed(tables[n], tables[n + 1].grams >> _BITS, starts[n + 1])
        for n in range(3)
    ]
    grams = [tables[n].grams << _BITS * (3 - n) for n in range(4)]
    return np.concatenate(grams), np.concatenate([*whole, starts[3]]).clip(0)


def _places(table: _Table, grams: np.ndarray) -> np.ndarray:
    return np.minimum(table.grams.searchsorted(grams), len(table.grams) - 1)


def _summed(table: _Table, grams: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.bincount(_places(table, grams), values, len(table.grams))
