"""Calibrates a trained network, and picks thresholds under which it counts what people counted."""

import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import batches
import corpus
import multilingual
import public
import vocabulary
from corpus import Corpus
from example import Example
from heads import COLUMN, EMOTION, HEADS, SENTIMENT, SUICIDE, probabilities
from losses import task_loss
from network import Network
from variation import fill

# The sets that set each threshold. All are labelled by people, and none of it is trained on.
_FITTED_ON = {
    "toxic": ("olid", "germeval", "cold"),
    "insult": ("wikipedia",),
    "obscene": ("wikipedia",),
    "identity_attack": ("toxigen",),
    **dict.fromkeys(EMOTION.labels, ("goemotions", "xed")),
    "affection": ("goemotions",),
}
_SENTIMENT_SETS = ("semeval", "umsab")
# A few hundred examples cannot place a threshold outside this range reliably.
_CANDIDATES = np.linspace(0.2, 0.7, 101)
_UNFITTED = 0.5
# No set at hand has these categories, so a category must be three times as likely as off_topic,
# and ideation six times.
_SUICIDE_THRESHOLDS = dict.fromkeys(SUICIDE.labels, 0.3) | {"ideation": 0.6, "off_topic": 0.1}


def validation_sets(data: Path) -> Corpus:
    """Read afresh, so that they hold no label by a model."""
    kept_back = {
        "olid": public.olid(data),
        "germeval": multilingual.germeval(data),
        "cold": multilingual.cold(data),
        "toxigen": public.toxigen(data),
        "semeval": public.semeval(data),
        "umsab": multilingual.umsab(data),
    }
    return {name: list(filter(corpus.is_dev, each)) for name, each in kept_back.items()} | {
        "wikipedia": public.wikipedia(data, "train"),
        "goemotions": public.goemotions(data, "dev"),
        "xed": corpus.sample(public.xed(data), 3000),
    }


def _temperatures(logits: Tensor, targets: Tensor) -> Tensor:
    """For each column, the factor that minimises its head's log loss."""
    factors = torch.ones(logits.shape[1])
    candidates = torch.linspace(0.5, 1.5, 51)
    for head in HEADS:
        own = torch.full_like(targets, torch.nan)
        own[:, head.columns] = targets[:, head.columns]
        losses = torch.stack([task_loss(logits * factor, own) for factor in candidates])
        factors[head.columns] = candidates[losses.argmin()]
    return factors


def _sigmoid_threshold(sets: list[tuple[np.ndarray, np.ndarray]]) -> float:
    """The threshold with the least squared error in the logarithm of each set's count."""
    errors = np.zeros(len(_CANDIDATES))
    for scores, targets in sets:
        counted = (scores[:, None] >= _CANDIDATES).sum(0)
        errors += np.log((counted + 1) / (targets.sum() + 1)) ** 2
    return float(_CANDIDATES[errors.argmin()])


def _softmax_thresholds(sets: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Thresholds under which the labels' counts are too high as much as too low, over the sets."""
    thresholds = np.ones(sets[0][1].shape[1])
    for _ in range(200):
        for scores, targets in sets:
            counted = np.bincount((scores / thresholds).argmax(1), minlength=len(thresholds))
            thresholds *= ((counted + 1) / (targets.sum(0) + 1)) ** 0.05
    return thresholds / thresholds.sum()


def _targets(examples: list[Example]) -> np.ndarray:
    return np.stack([example.target for example in examples])


@torch.no_grad()
def calibrate(network: Network, human: Corpus, sets: Corpus) -> dict[str, float]:
    """Folds a temperature into each head, and returns a threshold for each label."""
    rng = random.Random(0)

    def logits_of(texts: list[str]) -> Tensor:
        return batches.apply(lambda ids: network.heads(network(ids)), vocabulary.encode(texts))

    logits = {name: logits_of([e.text for e in examples]) for name, examples in human.items()}
    # Subtitles were labelled with the film in view, so they would make every score look too sure.
    real = [name for name in human if name != "xed"]
    written = [e for name in sets if name.startswith("written") for e in sets[name]]
    written = list(filter(corpus.is_dev, written))
    factors = _temperatures(
        torch.cat([*(logits[name] for name in real), logits_of([fill(e, rng) for e in written])]),
        torch.from_numpy(_targets([e for name in real for e in human[name]] + written)),
    )
    network.heads.weight.mul_(factors[:, None])
    network.heads.bias.mul_(factors)

    def scored(names: tuple[str, ...], at: int | slice) -> list[tuple[np.ndarray, np.ndarray]]:
        return [
            (probabilities(logits[name] * factors).numpy()[:, at], _targets(human[name])[:, at])
            for name in names
        ]

    thresholds = dict.fromkeys(COLUMN, _UNFITTED) | _SUICIDE_THRESHOLDS
    for label, names in _FITTED_ON.items():
        thresholds[label] = _sigmoid_threshold(scored(names, COLUMN[label]))
    sentiment = _softmax_thresholds(scored(_SENTIMENT_SETS, SENTIMENT.columns)).tolist()
    return thresholds | dict(zip(SENTIMENT.labels, sentiment, strict=True))
