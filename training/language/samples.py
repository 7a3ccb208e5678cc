"""Draws training samples: a few words in a row, disturbed as posts are."""

import unicodedata
from typing import NamedTuple

import numpy as np

from .classes import LanguageClass
from .sources import Source, rows_of
from .words import LONGEST

_KIND_WEIGHTS = {"drawn": 1.0, "posts": 1.2, "sentences": 0.8, "written": 1.5}
# A smaller source is drawn from less often, or it would be learned by heart.
_AMPLE_WORDS = 50_000
_LENGTHS = np.array([1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10, 14])
_CHATTER = (
    "lol lol haha haha hahaha hahahaha hehe hihi ahah xd xd omg wtf ok ok oh ah eh hmm wow aww via "
    "d p o x xx twitter youtube facebook instagram tiktok video live app online iphone tv covid"
)
# Their speakers change to English within a post.
_MIXING = ("hi", "tl", "ms", "sw", "af", "ceb")


class Batch(NamedTuple):
    letters: np.ndarray  # a row for each word
    weights: np.ndarray
    samples: np.ndarray  # which sample each word is in
    classes: np.ndarray


class Sampler:
    def __init__(self, sources: list[Source]) -> None:
        self.classes = sorted({source.of for source in sources})
        self._rng = np.random.default_rng(1)
        self._letters = np.concatenate([source.letters for source in sources])
        self._weights = np.concatenate([source.weights for source in sources])
        self._lengths = np.concatenate([source.lengths for source in sources])
        self._starts = self._lengths.cumsum() - self._lengths
        self._sentences = np.array([len(source.lengths) for source in sources])
        self._first_sentences = self._sentences.cumsum() - self._sentences
        self._class_of = np.array([self.classes.index(source.of) for source in sources])
        self._chances = self._chances_of(sources)
        self._latin = np.array([of.script == "LATIN" for of in self.classes])
        self._mixing = np.array([of.language in _MIXING for of in self.classes])
        self._persian = np.array([of.language == "fa" for of in self.classes])
        english = LanguageClass("LATIN", "en")
        posts = [s for s in sources if s.kind == "posts" and s.of == english][0]
        self._english, self._names = posts.letters, posts.letters[posts.weights < 0.5]
        self._foreign = np.concatenate(
            [s.letters[:5000] for s in sources if s.kind == "drawn" and s.of.script == "LATIN"]
        )
        self._chatter = rows_of(_CHATTER.split())
        self._plain = _plain_letters()

    def _chances_of(self, sources: list[Source]) -> np.ndarray:
        sizes = np.array([min(1, len(source.weights) / _AMPLE_WORDS) for source in sources])
        within = np.array([_KIND_WEIGHTS[source.kind] for source in sources]) * np.sqrt(sizes)
        within /= np.bincount(self._class_of, within)[self._class_of]
        chances = within * [source.of.share for source in sources]
        return chances / chances.sum()

    def batch(self, size: int) -> Batch:
        rng = self._rng
        source = rng.choice(len(self._chances), size, p=self._chances)
        sentence = self._first_sentences[source] + rng.integers(self._sentences[source])
        lengths = np.minimum(rng.choice(_LENGTHS, size), self._lengths[sentence])
        first = self._starts[sentence] + rng.integers(self._lengths[sentence] - lengths + 1)
        samples = np.repeat(np.arange(size), lengths)
        places = first[samples] + np.arange(len(samples)) - (lengths.cumsum() - lengths)[samples]
        batch = Batch(self._letters[places], self._weights[places], samples, self._class_of[source])
        self._drop_accents(batch)
        self._stretch(batch)
        return self._with_strangers(batch, lengths)

    def _drop_accents(self, batch: Batch) -> None:
        """Also types Persian on an Arabic keyboard."""
        able = self._latin[batch.classes] | self._persian[batch.classes]
        chosen = (able & (self._rng.random(len(able)) < 0.15))[batch.samples]
        batch.letters[chosen] = self._plain[batch.letters[chosen]]

    def _stretch(self, batch: Batch) -> None:
        """Doubles a word's last letter, which is what is left of "sooooo"."""
        ends = np.count_nonzero(batch.letters, axis=1)
        rows = np.flatnonzero((self._rng.random(len(ends)) < 0.015) & (ends > 1) & (ends < LONGEST))
        batch.letters[rows, ends[rows]] = batch.letters[rows, ends[rows] - 1]

    def _with_strangers(self, batch: Batch, lengths: np.ndarray) -> Batch:
        """Adds the English words, names and laughter that posts have in any Latin language."""
        rng, latin = self._rng, self._latin[batch.classes]
        english = np.where(self._mixing[batch.classes], 0.55, 0.25)
        parts = [(batch.letters, batch.weights, batch.samples)]
        for pool, weight, chance, counts in (
            (self._english, 1.0, 0.25, rng.binomial(lengths - 1, english)),
            (self._names, 0.4, 0.25, rng.integers(1, 4, len(lengths))),
            (self._names, 1.0, 0.08, lengths > 1),
            (self._foreign, 0.4, 0.15, rng.integers(1, 3, len(lengths))),
            (self._foreign, 1.0, 0.08, lengths > 2),
            (self._chatter, 1.0, 0.15, 1),
        ):
            added = counts * (latin & (rng.random(len(latin)) < chance))
            samples = np.repeat(np.arange(len(latin)), added)
            letters = pool[rng.integers(len(pool), size=len(samples))]
            parts.append((letters, np.full(len(samples), weight, np.float32), samples))
        letters, weights, samples = (np.concatenate(part) for part in zip(*parts, strict=True))
        return Batch(letters, weights, samples, batch.classes)


def _plain_letters() -> np.ndarray:
    plain = np.arange(1 << 16, dtype=np.uint16)
    for point in (*range(0xC0, 0x250), *range(0x1E00, 0x1F00)):
        plain[point] = ord(unicodedata.normalize("NFD", chr(point))[0])
    for letter, typed in zip("ıłđəیک", "ildeيك", strict=True):
        plain[ord(letter)] = ord(typed)
    return plain
