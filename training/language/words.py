"""Splits a text into weighted words, as the Java class ScriptWords does."""

import html
import re
import unicodedata
from collections import Counter
from functools import cache
from typing import NamedTuple

LONGEST = 18
_NAME_WEIGHT = 0.4
_FIRST_WEIGHT = 0.7
_SCRIPTS = {"LATIN", "CYRILLIC", "ARABIC", "DEVANAGARI", "HAN"}

_NO_WORDS = re.compile(r"(?:http|www\.|[@#$])\S*|\bRT\b|^rt\b|@?url\b|\|LBR\||\\n")
_MARKS = re.compile("[\u0300-\u036f\u0640\u064b-\u065f\u0670]")
_WORD = re.compile("[\u4e00-\u9fff]|(?:[^\\W_\u3040-\u30ff\u4e00-\u9fff]|[\u0900-\u0963])+")
_REPEATS = re.compile(r"(.)\1{2,}")


class Word(NamedTuple):
    letters: str
    weight: float


@cache
def script_of(letter: str) -> str:
    name = unicodedata.name(letter, "?").split()[0]
    return "HAN" if name == "CJK" else name


def split(text: str) -> tuple[str, list[Word]]:
    """The text's main script and its words in that script. None for a script of one language."""
    text = _NO_WORDS.sub(" ", unicodedata.normalize("NFKC", html.unescape(text)))
    found = [word for word in _WORD.findall(_MARKS.sub("", text)) if not _has_digit(word)]
    scripts = Counter(script_of(word[0]) for word in found)
    script = max(scripts, key=lambda name: scripts[name], default="")
    if script not in _SCRIPTS:
        return script, []
    own = [word for word in found if script_of(word[0]) == script]
    return script, [Word(_folded(word), _weight(word, i)) for i, word in enumerate(own)]


def _has_digit(word: str) -> bool:
    return not word.isalpha() and any(letter.isdigit() for letter in word)


def _folded(word: str) -> str:
    return _REPEATS.sub(r"\1\1", word.replace("İ", "i").lower())[:LONGEST]


def _weight(word: str, place: int) -> float:
    """A capital letter may start a name, which says little about the language around it."""
    if not word[0].isupper():
        return 1.0
    return _FIRST_WEIGHT if place == 0 or word.isupper() else _NAME_WEIGHT
