"""The stages of training, and the share that each set has in them."""

from itertools import islice
from pathlib import Path

import torch
from splicing import fragments, spliced, unlabelled

import corpus
import losses
import network
import pruning
from batches import Source, mixture
from corpus import Corpus
from example import Example
from network import Network
from trainer import Schedule, train

_BROAD = Schedule(seed=1, steps=1900, decay_steps=300, rate=2e-4, floor=0.7)
_BROAD_SHARES = {
    "semeval": 31,
    "olid": 13,
    "goemotions-rare": 4,
    "goemotions-common": 7,
    "goemotions-none": 5,
    "toxigen": 4,
    "civil": 2,
    "wikipedia": 0.5,
    "davidson": 3,
    "congress-labelled": 1.5,
    "suicide-terms": 1.5,
    "written-toxicity": 8,
    "written-emotion": 6,
    "written-suicide": 7,
    "frames-toxicity": 4,
    "frames-emotion": 2.5,
}
_FINAL = Schedule(seed=2, steps=3400, decay_steps=2600, rate=1.7e-4)
_FINAL_SHARES = {
    "semeval": 27,
    "olid": 13,
    "tweets-labelled": 11,
    "goemotions-rare": 2,
    "goemotions-common": 3,
    "goemotions-none": 3,
    "toxigen": 2.5,
    "civil": 1,
    "wikipedia": 0.4,
    "davidson": 2,
    "congress-labelled": 2,
    "congress": 0.6,
    "suicide-terms": 1.2,
    "other-streams": 0.8,
    "mined": 2,
    "written-toxicity": 8,
    "written-emotion": 7,
    "written-suicide": 7,
    "frames-toxicity": 4.5,
    "frames-emotion": 3,
}
_NARROW = Schedule(seed=3, steps=4000, decay_steps=3400, rate=2e-4)
_NARROW_WIDTH = 640
_PRUNING_BATCHES = 60
# Beside the final stage's shares, which add up to 100.
_SPLICED_SHARES = {
    "written-suicide": 11,
    "written-emotion": 11,
    "written-toxicity": 6,
    "frames-toxicity": 3,
    "suicide-terms": 5,
    "olid": 5,
}
_UNLABELLED_SHARE = 22
_FRAGMENT_SHARE = 30
# Narrowing costs the suicide head most, as it has the fewest examples.
_POLISH = Schedule(seed=4, steps=700, decay_steps=640, rate=6e-5)
_POLISH_SHARES = {"written-suicide": 45, "suicide-terms": 4, "semeval": 15}


def _with_embedding() -> losses.Objective:
    return losses.labels_and_embedding(network.pretrained())


def broad(sets: Corpus, work: Path) -> Network:
    """Learns every task well enough to show which real posts it gets wrong."""
    torch.manual_seed(_BROAD.seed)
    model, sources = network.pretrained(), corpus.sources(sets, _BROAD_SHARES)
    return train(model, sources, _BROAD, work / "broad.pt", _with_embedding())


def final(model: Network, sets: Corpus, work: Path) -> Network:
    sources = corpus.sources(sets, _FINAL_SHARES)
    return train(model, sources, _FINAL, work / "final.pt", _with_embedding())


def narrow(wide: Network, sets: Corpus, others: list[Example], work: Path) -> Network:
    """Narrows the feed-forward layers, and teaches what is left to imitate `wide`."""
    sources = [
        *corpus.sources(sets, _FINAL_SHARES),
        *map(spliced, corpus.sources(sets, _SPLICED_SHARES)),
        Source(unlabelled(others), _UNLABELLED_SHARE),
        fragments(Source(others + sets["semeval"] + sets["written-emotion"], _FRAGMENT_SHARE)),
    ]
    sample = [batch.ids for batch in islice(mixture(sources, seed=0), _PRUNING_BATCHES)]
    model = pruning.narrowed(wide, _NARROW_WIDTH, sample)
    objective = losses.imitation(wide, label_weight=0.4)
    model = train(model, sources, _NARROW, work / "narrow.pt", objective)
    sources += corpus.sources(sets, _POLISH_SHARES)
    objective = losses.imitation(wide, label_weight=1.5)
    return train(model, sources, _POLISH, work / "polish.pt", objective)
