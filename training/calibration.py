"""Calibrates a trained network, and picks thresholds under which counts come out right."""

import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import batches
import corpus
import public
from corpus import Corpus
from example import Example
from heads import COLUMN, HEADS, SENTIMENT, SUICIDE, probabilities
from losses import task_loss
from network import Network
from variation import Variation

# Assumed shares of a general stream. Thresholds aim at right counts near them.
_BASE_RATES = {
    "toxic": 0.08,
    "insult": 0.03,
    "obscene": 0.04,
    "threat": 0.003,
    "identity_attack": 0.01,
    "sadness": 0.06,
    "anger": 0.12,
    "fear": 0.03,
    "affection": 0.08,
    "happiness": 0.15,
}
_SENTIMENT_RATES = (0.3, 0.4, 0.3)
# A few thousand examples cannot place a rare label's threshold outside this range reliably.
_THRESHOLD_RANGE = (0.3, 0.6)
# Nor can they show a rate of 1 in 10,000, so these are set by policy: a category must be twice
# as likely as off_topic, and ideation four times.
_SUICIDE_THRESHOLDS = dict.fromkeys(SUICIDE.labels, 0.4) | {"ideation": 0.8, "off_topic": 0.2}


def dev_examples(data: Path, sets: Corpus) -> tuple[list[Example], list[Example]]:
    """Real and invented examples never trained on. GoEmotions comes at its natural rates."""
    real, invented = public.goemotions(data), []
    for name, examples in sets.items():
        if name.startswith(("written", "toxigen")):
            invented += examples
        elif not name.startswith(("goemotions", "tweets-labelled")):
            real += examples
    return list(filter(corpus.is_dev, real)), list(filter(corpus.is_dev, invented))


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


def _sigmoid_threshold(scores: np.ndarray, targets: np.ndarray, rate: float) -> float:
    """The threshold at which false alarms make up for misses, were `rate` of posts positive."""
    known = ~np.isnan(targets)
    scores, targets = scores[known], targets[known]
    weights = rate * targets / targets.sum() + (1 - rate) * (1 - targets) / (1 - targets).sum()
    order = np.argsort(-scores)
    threshold = scores[order][np.searchsorted(weights[order].cumsum(), rate)]
    return float(np.clip(threshold, *_THRESHOLD_RANGE))


def _softmax_thresholds(scores: np.ndarray, targets: np.ndarray, rates: np.ndarray) -> np.ndarray:
    known = ~np.isnan(targets[:, 0])
    scores, targets = scores[known], targets[known]
    weights = targets @ (rates / targets.sum(0))
    thresholds = np.ones(len(rates))
    for _ in range(200):
        counted = np.bincount((scores / thresholds).argmax(1), weights, len(rates))
        thresholds *= (counted / rates) ** 0.2
    return thresholds / thresholds.sum()


@torch.no_grad()
def calibrate(network: Network, real: list[Example], invented: list[Example]) -> dict[str, float]:
    """Folds a temperature into each head, and returns a threshold for each label."""
    dev = real + invented
    variation, rng = Variation(typos=0), random.Random(0)
    texts = [variation.fill(example.text, rng) for example in dev]
    logits = batches.apply(lambda ids: network.heads(network(ids)), texts)
    targets = np.stack([example.target for example in dev])
    factors = _temperatures(logits, torch.from_numpy(targets))
    network.heads.weight.mul_(factors[:, None])
    network.heads.bias.mul_(factors)
    scores = probabilities(logits * factors).numpy()

    # Invented negatives are written to be hard, so they would overstate false alarms.
    positives_only = targets[len(real) :, : SENTIMENT.start]
    positives_only[positives_only == 0] = np.nan
    thresholds = {
        label: _sigmoid_threshold(scores[:, COLUMN[label]], targets[:, COLUMN[label]], rate)
        for label, rate in _BASE_RATES.items()
    }
    columns, rates = SENTIMENT.columns, np.array(_SENTIMENT_RATES)
    sentiment = _softmax_thresholds(scores[:, columns], targets[:, columns], rates).tolist()
    return thresholds | dict(zip(SENTIMENT.labels, sentiment, strict=True)) | _SUICIDE_THRESHOLDS
