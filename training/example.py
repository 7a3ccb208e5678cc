"""A text with whatever is known about its labels."""

import hashlib
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import numpy as np

from heads import COLUMN, SUICIDE, Head

LANGUAGES = ("en", "de", "es", "fr", "it", "pt", "nl", "pl", "ru", "ar", "ja", "zh")

_MAY_CONCERN_SUICIDE = re.compile(
    r"suicid|(kill|off|hang|hung|shot|shoot|harm|hurt)\w* (my|him|her|them|your|ur) ?sel|\bkms\b"
    r"|self.?harm|unaliv|own li(fe|ves)|(want\w*|wanna) (to )?die|end (it all|my life)"
    r"|(crisis|life) ?line|273.?(8255|talk)|\b988\b|wish i (was|were) dead"
    r"|suizid|selbstmord|umbringen|sterben|leben (zu )?nehmen|zelfmoord|zelfdoding|dood (wil|zijn)"
    r"|suicíd|suïcid|matarme|me (quiero |vou |quero )?matar|morir|morrer|mourir|me tuer|uccidermi"
    r"|samobój|umrzeć|zabić się|суицид|самоуб|умереть|سأقتل نفسي|انتح|اموت|أموت"
    r"|自杀|自殺|轻生|想死|死にたい|消えたい",
    re.IGNORECASE,
)


@dataclass
class Example:
    """`target` has one probability for each label, or NaN where nothing is known.

    Where larger models have read the text, `state` is the teacher's and `embedding` is the wanted
    sentence embedding.
    """

    text: str
    kind: str = ""
    language: str = "en"
    target: np.ndarray = field(default_factory=lambda: np.full(len(COLUMN), np.nan, np.float32))
    state: np.ndarray | None = None
    embedding: np.ndarray | None = None

    def label(self, **values: float) -> "Example":
        for name, value in values.items():
            self.target[COLUMN[name]] = value
        return self

    def only(self, head: Head, labels: Collection[str] = ()) -> "Example":
        """Turns the given labels on, and the head's other labels off."""
        if unknown := set(labels) - set(head.labels):
            raise ValueError(f"{sorted(unknown)} are not {head.task} labels: {self.text}")
        self.target[head.columns] = [label in labels for label in head.labels]
        return self

    def presumed_off_topic(self) -> "Example":
        """Suicide is so rare a subject that a post with none of its terms serves as a negative."""
        if _MAY_CONCERN_SUICIDE.search(self.text):
            return self
        return self.only(SUICIDE, ["off_topic"])


def key(value: str) -> str:
    return hashlib.sha256(value.encode()).hexdigest()[:16]


def fraction(value: str) -> float:
    """A stable number in [0, 1), for splits that do not depend on the order of rows."""
    return int(key(value), 16) / 16**16


def fingerprint(text: str) -> str:
    """Equal for copies of a post that differ in mentions, links, escapes or punctuation."""
    return re.sub(r"https?://\S+|@\w+|&\w+;|\\?u[0-9a-f]{4}|[\W\d_]", "", text.lower())[:60]


def distinct(examples: Iterable[Example], without: Iterable[str] = ()) -> list[Example]:
    seen = {fingerprint(text) for text in without}
    kept = []
    for example in examples:
        mark = fingerprint(example.text)
        if mark not in seen:
            seen.add(mark)
            kept.append(example)
    return kept
