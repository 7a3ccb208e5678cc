"""Every training set by name, and how much of each goes into a stage."""

import re
from collections.abc import Mapping
from pathlib import Path

import public
import streams
import written
from batches import Source
from example import Example, fingerprint, fraction
from variation import Variation

Corpus = dict[str, list[Example]]


def is_dev(example: Example) -> bool:
    """One example in twenty is kept from training, to calibrate on. Frames are too few to spare."""
    return example.kind != "frame" and fraction(fingerprint(example.text)) < 0.05


def _of_kind(examples: list[Example], *kinds: str) -> list[Example]:
    return [example for example in examples if example.kind in kinds]


def _sample(examples: list[Example], size: int) -> list[Example]:
    return sorted(examples, key=lambda example: fraction(example.text))[:size]


def load(data: Path) -> Corpus:
    """Large sets are cut to what the model can see in the time."""
    comments, rough = public.goemotions(data), public.davidson(data)
    congress, toxicity, emotion = streams.congress(data), written.toxicity(), written.emotion()
    for example in _of_kind(rough, "offensive"):
        if "nigga" in example.text.lower():  # every rater agreed that these are not hateful
            example.label(identity_attack=0)
    return {
        "semeval": public.semeval(data),
        "olid": public.olid(data),
        "goemotions-rare": _of_kind(comments, "sadness", "fear"),
        "goemotions-common": _sample(_of_kind(comments, "anger", "affection", "happiness"), 6000),
        "goemotions-none": _sample(_of_kind(comments, "none"), 6000),
        "toxigen": public.toxigen(data),
        "civil": _sample(public.civil_comments(data), 2000),
        "wikipedia": public.wikipedia(data),
        "davidson": _of_kind(rough, "hate")
        + _sample(_of_kind(rough, "neither"), 1200)
        + _sample(_of_kind(rough, "offensive"), 1500),
        "congress-labelled": _of_kind(congress, "labelled"),
        "congress": _sample(_of_kind(congress, ""), 2500),
        "suicide-terms": streams.suicide_terms(data),
        "other-streams": _sample(streams.reddit(data), 1200)
        + _sample(streams.stock_tweets(data), 200),
        "written-toxicity": [example for example in toxicity if example.kind != "frame"],
        "written-emotion": [example for example in emotion if example.kind != "frame"],
        "written-suicide": written.suicide(),
        "frames-toxicity": _of_kind(toxicity, "frame"),
        "frames-emotion": _of_kind(emotion, "frame"),
    }


def leftovers(data: Path) -> list[Example]:
    """More of the sets that were cut, for a teacher to label."""
    pool = public.goemotions(data) + _sample(public.davidson(data), 5000)
    pool += _sample(public.civil_comments(data), 3000) + _sample(streams.congress(data), 6000)
    return [example for example in pool + streams.reddit(data) if not is_dev(example)]


def _fillers(corpus: Corpus) -> list[str]:
    """Short real sentences that carry no label of any task."""
    plain = re.compile(r"[\w ,']{15,50}\.?")
    return [
        example.text
        for example in corpus["semeval"]
        if example.kind == "neutral" and plain.fullmatch(example.text) and not is_dev(example)
    ]


def sources(corpus: Corpus, shares: Mapping[str, float]) -> list[Source]:
    fillers = _fillers(corpus)

    def variation(name: str) -> Variation | None:
        if name.startswith(("written", "frames")):
            return Variation(0.25 if name.endswith("toxicity") else 0.08, fillers)
        return Variation(0.1) if name in ("toxigen", "davidson", "civil") else None

    return [
        Source([e for e in corpus[name] if not is_dev(e)], share, variation(name))
        for name, share in shares.items()
    ]
