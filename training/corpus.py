"""Every training set by name, and how a stage draws from them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import multilingual
import public
import relabelled
import streams
import written
from batches import Source
from example import LANGUAGES, Example, distinct, fingerprint, fraction
from variation import Variation

Corpus = dict[str, list[Example]]

_RELABELLED = ("umsab", "germeval", "cold", "mlma", "crisis", "chatter", "crisis-local")


def is_dev(example: Example) -> bool:
    """One example in twenty is kept from training, to calibrate on. Frames are too few to spare.

    German has no other validation data for offence, so it gives up more.
    """
    share = 0.15 if example.language == "de" and example.kind.isupper() else 0.05
    return example.kind != "frame" and fraction(fingerprint(example.text)) < share


def of_kind(examples: list[Example], *kinds: str) -> list[Example]:
    return [example for example in examples if example.kind in kinds]


def sample(examples: Iterable[Example], size: int) -> list[Example]:
    return sorted(examples, key=lambda example: fraction(example.text))[:size]


def public_sets(data: Path) -> Corpus:
    """Large sets are cut to what the model can see in the time."""
    comments, rough = public.goemotions(data), public.davidson(data)
    semeval, olid, congress = public.semeval(data), public.olid(data), streams.congress(data)
    for example in of_kind(rough, "offensive"):
        if "nigga" in example.text.lower():  # every rater agreed that these are not hateful
            example.label(identity_attack=0)
    local, events = streams.crisis(data, "local"), streams.crisis(data, "events")
    return {
        "semeval": semeval,
        "olid": olid,
        "tweets-labelled": relabelled.apply("tweets", semeval + olid),
        "goemotions-rare": of_kind(comments, "sadness", "fear"),
        "goemotions-common": sample(of_kind(comments, "anger", "affection", "happiness"), 6000),
        "goemotions-none": sample(of_kind(comments, "none"), 4000),
        "toxigen": public.toxigen(data),
        "civil": sample(public.civil_comments(data), 1500),
        "davidson": of_kind(rough, "hate")
        + sample(of_kind(rough, "neither"), 1200)
        + sample(of_kind(rough, "offensive"), 1500),
        "congress-labelled": of_kind(congress, "labelled"),
        "congress": sample(of_kind(congress, ""), 2000),
        "suicide-terms": streams.suicide_terms(data),
        "reddit": sample(streams.reddit(data), 1200),
        "umsab": multilingual.umsab(data),
        "germeval": multilingual.germeval(data),
        "cold": multilingual.cold(data),
        "mlma": multilingual.mlma(data),
        "chatter": [e.presumed_off_topic() for e in of_kind(local + events, "chatter")],
        "crisis": [e.presumed_off_topic() for e in events],
        "crisis-local": [e.presumed_off_topic() for e in local if e.kind != "chatter"],
        "sentences": [
            Example(pair.text, "", pair.language).presumed_off_topic()
            for pair in multilingual.pairs(data, "subtitles")
        ],
    }


def _apart(name: str, examples: list[Example]) -> Corpus:
    posts = [example for example in examples if example.kind != "frame"]
    return {f"written-{name}": posts, f"frames-{name}": of_kind(examples, "frame")}


def with_model_made(sets: Corpus) -> Corpus:
    """English comes apart, as it has many more examples than any other language."""
    posts = [e for name in _RELABELLED for e in sets[name]]
    sets = sets | {"posts-labelled": distinct(relabelled.apply("posts", posts))}
    # Only the posts that were labelled are of use, and they are in a set of their own now.
    del sets["crisis-local"]
    relabelled.apply_reporting(sets["suicide-terms"])
    sets["semeval-negative"] = of_kind(sample(sets["semeval"], 30_000), "negative")
    for suffix, languages in (("-en", LANGUAGES[:1]), ("", LANGUAGES[1:])):
        for task in (written.toxicity, written.emotion, written.suicide):
            sets |= _apart(f"{task.__name__}{suffix}", task(languages))
    return sets


def extra_sets() -> Corpus:
    """The teacher is not trained on these, so its scores of them are more than a memory."""
    sets: Corpus = {}
    for task in (written.toxicity, written.emotion, written.suicide):
        sets |= _apart(f"extra-{task.__name__}", task(LANGUAGES, f"extra-{task.__name__}"))
    return sets


def hard_sets() -> Corpus:
    """Frames for what is too rare in the other sets to be learned there."""
    return {
        f"frames-hard-{task.__name__}": task(LANGUAGES, f"hard-{task.__name__}")
        for task in (written.toxicity, written.suicide)
    }


def _fillers(corpus: Corpus) -> dict[str, list[str]]:
    """Short real sentences that carry no label of any task, by language."""
    plain = re.compile(r"[\w ,']{15,60}\.?")
    fillers: dict[str, list[str]] = {}
    for example in of_kind(corpus["semeval"] + corpus["umsab"], "neutral"):
        if plain.fullmatch(example.text) and not is_dev(example):
            fillers.setdefault(example.language, []).append(example.text)
    return fillers


def sources(corpus: Corpus, shares: Mapping[str, float]) -> list[Source]:
    fillers = _fillers(corpus)

    def variation(name: str) -> Variation | None:
        if name.startswith(("written", "frames")):
            return Variation(0.25 if "toxicity" in name else 0.1, fillers)
        return None

    return [
        Source([e for e in corpus[name] if not is_dev(e)], share, variation(name))
        for name, share in shares.items()
    ]
