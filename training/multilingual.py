"""The public sets in other languages than English, mapped to our labels."""

import re
from pathlib import Path
from typing import NamedTuple

from example import LANGUAGES, Example, distinct, fraction
from files import csv_rows, lines
from heads import TOXICITY
from public import with_sentiment

_DANISH = re.compile(
    r"(?i)[æøå]|\b(ikke|jeg|du|det|er|og|en|et|har|vi|han|hun|til|med|mig|dig|hvad|der|den|kan|skal"
    r"|vil|af|nej|ja|tak|godt|hvor|hvorfor|min|din|var|ud|kom|nu)\b"
)


class Pair(NamedTuple):
    english: str
    text: str
    language: str


def _without_links(text: str) -> str:
    """These sets put a word where a link stood, and real posts have no such word."""
    return re.sub(r"\bhttps?\b(?!:)|@url\b", " ", text).strip()


def umsab(data: Path, split: str = "train") -> list[Example]:
    return distinct(
        with_sentiment(
            Example(_without_links(row["text"]), row["label"], row["lang"]), row["label"]
        )
        for row in csv_rows(data / f"labelled/umsab/{split}.csv.gz")
        if row["lang"] in LANGUAGES
    )


def _offence(example: Example, offensive: bool) -> Example:
    example.presumed_off_topic()
    return example.label(toxic=1) if offensive else example.only(TOXICITY)


def germeval(data: Path) -> list[Example]:
    examples = []
    for line in lines(data / "labelled/germeval2018/train.tsv.gz"):
        text, verdict, kind = line.split("\t")
        example = _offence(Example(text.replace("|LBR|", " "), kind, "de"), verdict == "OFFENSE")
        if kind == "INSULT":
            example.label(insult=1)
        if kind == "PROFANITY":
            example.label(obscene=1, insult=0, identity_attack=0)
        examples.append(example)
    return distinct(examples)


def cold(data: Path, split: str = "train") -> list[Example]:
    return distinct(
        _offence(Example(row["TEXT"], row["topic"], "zh"), row["label"] == "1")
        for row in csv_rows(data / f"labelled/cold/{split}.csv.gz")
    )


def mlma(data: Path) -> list[Example]:
    """Tweets that were found by their slurs. A "normal" one is no sure sign of a harmless one."""
    examples = []
    for language in ("fr", "ar"):
        for row in csv_rows(data / f"labelled/mlma/{language}.csv.gz"):
            example = Example(_without_links(row["tweet"]), "", language).presumed_off_topic()
            if "normal" not in row["sentiment"] and row["sentiment"] != "fearful":
                example.label(toxic=0.85).kind = "hostile"
            examples.append(example)
    return distinct(examples)


def is_measured(pair: Pair) -> bool:
    """A fifth of Tatoeba's pairs show how well the embedding is aligned."""
    return fraction(pair.english) < 0.2


def pairs(data: Path, name: str) -> list[Pair]:
    rows = csv_rows(data / f"parallel/{name}.csv.gz")
    return [Pair(r["english"], r["text"], r["lang"]) for r in rows if r["lang"] in LANGUAGES]


def has_english(pair: Pair) -> bool:
    """About half of the subtitles have Danish where the English should be."""
    return not _DANISH.search(pair.english)
