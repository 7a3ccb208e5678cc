"""The measure-only sets, as texts with the labels that they should get."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import corpus
import multilingual
import public
import streams
from example import Example, distinct
from files import csv_rows, tsv_rows
from heads import COLUMN, EMOTION, REPORTING, SENTIMENT, SUICIDE, TOXICITY
from written import HELD_OUT, label_set


class Case(NamedTuple):
    text: str
    labels: set[str]
    language: str = "en"


class Test(NamedTuple):
    """Cases are judged on `labels`. With `forced`, the likeliest of those is the answer."""

    name: str
    labels: tuple[str, ...]
    cases: list[Case]
    forced: bool = False


def _held_out(name: str) -> list[Case]:
    return [
        Case(row["text"], label_set(row["labels"]), row.get("language", "en"))
        for row in tsv_rows(HELD_OUT / f"{name}.tsv")
    ]


def _tweeteval(data: Path, task: str, names: tuple[str, ...], *splits: str) -> list[Case]:
    rows = (row for split in splits for row in public.tweeteval(data, task, split))
    return [Case(text, {names[label]}) for text, label in rows if names[label]]


def english_tweets(data: Path) -> dict[str, list[Case]]:
    """TweetEval's "optimism" is none of our labels."""
    emotions = ("anger", "happiness", "", "sadness")
    return {
        "offensive": _tweeteval(data, "offensive", ("none", "toxic"), "val"),
        "sentiment": _tweeteval(data, "sentiment", SENTIMENT.labels, "val"),
        "emotion-tweets": _tweeteval(data, "emotion", emotions, "train", "val"),
    }


def _cases(examples: Iterable[Example]) -> list[Case]:
    return [
        Case(e.text, {label for label, at in COLUMN.items() if e.target[at] > 0.5}, e.language)
        for e in examples
    ]


def _offence(data: Path) -> list[Case]:
    told = csv_rows(data / "labelled/told-br/val.csv.gz")
    return [
        *english_tweets(data)["offensive"],
        *_cases(filter(corpus.is_dev, multilingual.germeval(data))),
        *(Case(row["text"], {"toxic"} if row["toxic"] == "1" else set(), "pt") for row in told),
        *_cases(multilingual.cold(data, "dev")),
    ]


def ordinary(data: Path) -> list[Case]:
    """Real texts with no term for suicide; nobody has checked that all are off topic."""
    sentences = csv_rows(data / "labelled/emobank/emobank.csv.gz")
    congress = [row["text"] for row in streams.congress_rows(data) if streams.is_measured(row)]
    tweets = public.tweeteval(data, "sentiment", "val")
    tweets += public.tweeteval(data, "emotion", "train") + public.tweeteval(data, "emotion", "val")
    pairs = filter(multilingual.is_measured, multilingual.pairs(data, "tatoeba"))
    examples = [
        *(Example(text) for text, _ in tweets),
        *(Example(row["text"]) for row in sentences),
        *(Example(text) for text in congress[::3]),
        *(Example(case.text, "", case.language) for case in _offence(data)),
        *(Example(e.text, "", e.language) for e in multilingual.umsab(data, "val")),
        *(Example(pair.text, "", pair.language) for pair in pairs),
    ]
    at = COLUMN["off_topic"]
    return _cases(e for e in distinct(examples) if e.presumed_off_topic().target[at] == 1)


def labelled_by_people(data: Path) -> list[Test]:
    english = english_tweets(data)
    tweets, sentiment = english["emotion-tweets"], english["sentiment"]
    three = ("anger", "happiness", "sadness")
    return [
        Test("sentiment", SENTIMENT.labels, sentiment + _cases(multilingual.umsab(data, "val"))),
        Test("offence", ("toxic",), _offence(data)),
        Test("kinds of toxicity", TOXICITY.labels, _cases(public.wikipedia(data, "val"))),
        Test("emotion in tweets", three, tweets),
        Test("emotion in tweets, forced", three, tweets, forced=True),
        Test("emotion in comments", EMOTION.labels, _cases(public.goemotions(data, "dev"))),
    ]


def labelled_by_a_model(data: Path) -> list[Test]:
    four = ("anger", "fear", "happiness", "sadness")
    emotion = _held_out("emotion-events") + _held_out("languages-emotion")
    hate = _held_out("hate-functional") + _held_out("languages-hate")
    suicide = _held_out("suicide") + _held_out("languages-suicide")
    congress = _cases(streams.suicide_terms(data, measured=True))
    return [
        Test("written emotion", four, emotion),
        Test("written emotion, forced", four, emotion, forced=True),
        Test("functional tests", ("identity_attack",), hate),
        Test("suicide categories", SUICIDE.labels, suicide),
        Test("ideation", ("ideation",), suicide),
        Test("suicide in Congress", SUICIDE.labels[2:], congress),
        Test("reporting", REPORTING.labels, _held_out("languages-reporting")),
    ]


def gloomy() -> list[Case]:
    return _held_out("ordinary")
