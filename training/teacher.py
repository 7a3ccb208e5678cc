"""Trains the teacher: a base-size encoder, ten times the work of the shipped model."""

from pathlib import Path

import torch

import corpus
import losses
import network
from corpus import Corpus
from network import Network
from sources import TEACHER
from trainer import Schedule, train

_PUBLIC = Schedule(seed=1, steps=1250, decay_steps=500, rate=7e-5, floor=0.7, frozen_layers=3)
_PUBLIC_SHARES = {
    "umsab": 24,
    "germeval": 9,
    "cold": 10,
    "mlma": 2,
    "olid": 14,
    "semeval": 17,
    "tweets-labelled": 8,
    "goemotions-rare": 3,
    "goemotions-common": 4,
    "goemotions-none": 2,
    "toxigen": 3,
    "davidson": 2,
    "suicide-terms": 1,
    "congress-labelled": 1,
}
_ALL = Schedule(seed=2, steps=1650, decay_steps=1250, rate=6e-5, frozen_layers=3)
_ALL_SHARES = {
    "written-emotion": 16,
    "written-suicide": 11,
    "written-toxicity": 7,
    "frames-toxicity": 11,
    "frames-emotion": 2,
    "frames-suicide": 1.5,
    "written-emotion-en": 2.5,
    "written-suicide-en": 4,
    "written-toxicity-en": 2,
    "frames-toxicity-en": 1,
    "frames-suicide-en": 0.3,
    "umsab": 7,
    "posts-labelled": 12,
    "germeval": 3.5,
    "cold": 4,
    "olid": 5,
    "semeval": 2,
    "semeval-negative": 1,
    "tweets-labelled": 4,
    "goemotions-rare": 1,
    "toxigen": 1,
    "suicide-terms": 0.7,
    "chatter": 0.5,
}


def on_public_sets(sets: Corpus, work: Path) -> Network:
    torch.manual_seed(_PUBLIC.seed)
    model, sources = network.pretrained(TEACHER), corpus.sources(sets, _PUBLIC_SHARES)
    return train(model, sources, _PUBLIC, work / "teacher-public.pt", losses.labels)


def on_all_sets(model: Network, sets: Corpus, work: Path) -> Network:
    sources = corpus.sources(sets, _ALL_SHARES)
    return train(model, sources, _ALL, work / "teacher-all.pt", losses.labels)
