"""Trains the shipped model, which learns from the teacher."""

from itertools import islice
from pathlib import Path

import torch

import corpus
import losses
import mining
import network
import pruning
from batches import Source, mixture
from corpus import Corpus
from fragments import fragments
from network import Network
from sources import STUDENT
from trainer import Schedule, train

_LAYERS = 6
_NEURONS = 768
_PRUNING_BATCHES = 40

_NARROW = Schedule(seed=3, steps=2000, decay_steps=200, rate=2e-4, floor=6 / 7)
_NARROW_SHARES = {
    "umsab": 8,
    "germeval": 3,
    "cold": 11,
    "mlma": 3,
    "olid": 5,
    "semeval": 18,
    "tweets-labelled": 3,
    "goemotions-rare": 2,
    "goemotions-common": 3,
    "goemotions-none": 2,
    "toxigen": 2,
    "davidson": 1,
    "suicide-terms": 0.6,
    "congress-labelled": 1,
    "chatter": 3,
    "crisis": 5,
    "sentences": 35,
}
_FRAGMENT_SHARE = 25

_LABELS = Schedule(seed=4, steps=4500, decay_steps=1500, rate=1.8e-4, floor=0.7)
_LABEL_SHARES = {
    "written-emotion": 6,
    "written-suicide": 4,
    "written-toxicity": 2.5,
    "frames-toxicity": 8,
    "frames-emotion": 2,
    "frames-suicide": 1,
    "written-emotion-en": 2.5,
    "written-suicide-en": 3,
    "written-toxicity-en": 2.5,
    "frames-toxicity-en": 2,
    "frames-emotion-en": 1,
    "frames-suicide-en": 0.3,
    "umsab": 2,
    "posts-labelled": 3,
    "germeval": 1,
    "cold": 4,
    "mlma": 1,
    "olid": 3.5,
    "semeval": 14,
    "semeval-negative": 2,
    "tweets-labelled": 2,
    "goemotions-rare": 1.2,
    "goemotions-common": 2,
    "goemotions-none": 1.3,
    "toxigen": 1.5,
    "civil": 0.5,
    "davidson": 1.3,
    "congress-labelled": 0.5,
    "congress": 0.5,
    "suicide-terms": 0.7,
    "reddit": 0.4,
    "chatter": 2,
    "crisis": 1.3,
    "translations": 20,
    "fragments": 9,
}

_TAUGHT = Schedule(seed=5, steps=9000, decay_steps=7000, rate=1.5e-4)
_TAUGHT_SHARES = _LABEL_SHARES | {
    "written-emotion": 7,
    "written-suicide": 5,
    "written-toxicity": 3.5,
    "written-extra-emotion": 4,
    "written-extra-suicide": 1.3,
    "written-extra-toxicity": 1.3,
    "frames-extra-toxicity": 0.8,
    "umsab": 13,
    "posts-labelled": 6,
    "germeval": 4,
    "cold": 5,
    "mlma": 1.5,
    "olid": 9,
    "semeval": 8,
    "tweets-labelled": 3,
    "translations": 9,
    "fragments": 6,
}

_POLISH = Schedule(seed=6, steps=900, decay_steps=750, rate=4.5e-5)
# The polish costs sentiment a point, so the weights go only part of its way.
_KEPT_FROM_BEFORE = 0.4
_POLISH_SHARES = _TAUGHT_SHARES | {
    "frames-hard-toxicity": 3,
    "frames-hard-suicide": 3,
    "mined": 8,
    "written-emotion-en": 13,
    "written-toxicity-en": 8,
    "frames-toxicity-en": 5,
}


def narrow(sets: Corpus, work: Path) -> Network:
    """Cuts the pretrained model down, and teaches what is left to imitate the whole."""
    torch.manual_seed(_NARROW.seed)
    texts = [e for name in ("sentences", "semeval", "umsab", "cold") for e in sets[name]]
    sources = [*corpus.sources(sets, _NARROW_SHARES), fragments(Source(texts, _FRAGMENT_SHARE))]
    whole = network.pretrained(STUDENT)
    sample = [batch.ids for batch in islice(mixture(sources, seed=0), _PRUNING_BATCHES)]
    model = pruning.narrowed(whole, _LAYERS, _NEURONS, sample)
    return train(model, sources, _NARROW, work / "narrow.pt", losses.imitation(whole))


def on_labels(model: Network, sets: Corpus, work: Path) -> Network:
    """Needs no teacher, and goes through the large sets that the teacher has no time to read."""
    sources = corpus.sources(sets, _LABEL_SHARES)
    return train(model, sources, _LABELS, work / "labels.pt", losses.distillation)


def from_teacher(model: Network, sets: Corpus, work: Path) -> Network:
    sources = corpus.sources(sets, _TAUGHT_SHARES)
    return train(model, sources, _TAUGHT, work / "taught.pt", losses.distillation)


def polish(model: Network, sets: Corpus, work: Path) -> Network:
    sources = corpus.sources(sets | {"mined": mining.false_ideation(model, sets)}, _POLISH_SHARES)
    before = [parameter.detach().clone() for parameter in model.parameters()]
    train(model, sources, _POLISH, work / "polish.pt", losses.distillation)
    for parameter, earlier in zip(model.parameters(), before, strict=True):
        parameter.detach().lerp_(earlier, _KEPT_FROM_BEFORE)
    return model
