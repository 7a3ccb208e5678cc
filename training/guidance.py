"""Adds the larger models' readings to the training sets, and carries them over to translations."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

import corpus
import multilingual
import readings
from batches import Source
from corpus import Corpus
from example import Example, fraction
from fragments import fragments
from heads import COLUMN, REPORTING
from multilingual import Pair
from network import Network
from readings import Taught
from variation import is_fixed

# How much an example's own label counts beside the models' scores. People disagree more.
_OWN_WEIGHT_REAL = 0.5
_OWN_WEIGHT_WRITTEN = 0.75
# Subtitles are often paired with the wrong line.
_LEAST_COSINE = 0.7
_PAIRS_A_LANGUAGE = 5000
_ALL = 10**6
_FRAGMENTS = 24_000
_EMBEDDED_A_SET = 2500
# The teacher reads all of any other set.
_TAUGHT = {
    "semeval": 5000,
    "cold": 8000,
    "mlma": 4000,
    "crisis": 3000,
    "chatter": 4000,
    "goemotions-common": 3000,
    "goemotions-none": 2000,
    "toxigen": 1500,
    "davidson": 1500,
    "civil": 500,
    "congress": 500,
    "reddit": 500,
    "sentences": 0,
    "semeval-negative": 1500,
    "written-emotion-en": 2000,
    "written-suicide-en": 3000,
}


def _pairs(data: Path) -> list[Pair]:
    by_language: dict[str, list[Pair]] = {}
    for pair in filter(multilingual.has_english, multilingual.pairs(data, "subtitles")):
        by_language.setdefault(pair.language, []).append(pair)
    # The same English lines in every language, so that the teacher has few to read.
    pairs = [
        pair
        for own in by_language.values()
        for pair in sorted(own, key=lambda pair: fraction(pair.english))[:_PAIRS_A_LANGUAGE]
    ]
    return pairs + [
        p for p in multilingual.pairs(data, "tatoeba") if not multilingual.is_measured(p)
    ]


def _fragments(sets: Corpus) -> list[Example]:
    names = [name for name in sets if name.startswith("written")] + ["semeval", "umsab", "cold"]
    texts = [e for name in names for e in corpus.sample(sets[name], 6000) if is_fixed(e)]
    source, rng = fragments(Source(texts, 1)), random.Random(0)
    assert source.vary
    return [Example(source.vary(e, rng), "", "und") for e in rng.choices(texts, k=_FRAGMENTS)]


def _texts(sets: Corpus, most: Mapping[str, int], otherwise: int) -> Iterator[str]:
    for name, examples in sets.items():
        fixed = (e for e in examples if is_fixed(e) and not corpus.is_dev(e))
        yield from (example.text for example in corpus.sample(fixed, most.get(name, otherwise)))


def _blended(own: np.ndarray, scores: list[np.ndarray], own_weight: float) -> np.ndarray:
    if not scores:
        return own
    read = np.stack(scores).astype(np.float32)
    with np.errstate(invalid="ignore"):
        mean = np.nansum(read, 0) / (~np.isnan(read)).sum(0, dtype=np.float32)
    target = np.where(np.isnan(own), mean, own_weight * own + (1 - own_weight) * mean)
    target = np.where(np.isnan(mean), own, target)
    if target[COLUMN["off_topic"]] > 0.5:
        target[REPORTING.columns] = np.nan
    return target


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    a, b = a.astype(np.float32), b.astype(np.float32)
    return float(a @ b / np.linalg.norm(a) / np.linalg.norm(b))


def taught_by(teacher: Network, sets: Corpus, data: Path, work: Path) -> Taught:
    texts = [*_texts(sets, _TAUGHT, _ALL), *(pair.english for pair in _pairs(data))]
    return readings.by_teacher(teacher, texts, work)


def guided(sets: Corpus, data: Path, work: Path, taught: Taught) -> Corpus:
    """A copy of the sets, with two more: "translations" and "fragments"."""
    pairs, short = _pairs(data), _fragments(sets)
    originals = [pair.english for pair in pairs]
    wanted = [*_texts(sets, {"sentences": 0}, _EMBEDDED_A_SET), *originals]
    wanted += [pair.text for pair in pairs] + [example.text for example in short]
    embeddings = readings.embeddings(wanted, work)
    in_english = {name: [e for e in each if e.language == "en"] for name, each in sets.items()}
    english = readings.english_scores(
        [*_texts(in_english, {"semeval": 30_000}, _ALL), *originals], work
    )

    def guide(example: Example, read: str, own_weight: float) -> Example:
        scores = [each[read] for each in (taught.scores, english) if read in each]
        target = _blended(example.target, scores, own_weight)
        return replace(
            example, target=target, state=taught.states.get(read), embedding=embeddings.get(read)
        )

    result = {}
    for name, examples in sets.items():
        weight = _OWN_WEIGHT_WRITTEN if name.startswith("written") else _OWN_WEIGHT_REAL
        result[name] = [guide(example, example.text, weight) for example in examples]
    result["fragments"] = [replace(e, embedding=embeddings[e.text]) for e in short]
    result["translations"] = [
        guide(
            Example(pair.text, "", pair.language).presumed_off_topic(),
            pair.english,
            _OWN_WEIGHT_REAL,
        )
        for pair in pairs
        if _cosine(embeddings[pair.english], embeddings[pair.text]) > _LEAST_COSINE
    ]
    return result
