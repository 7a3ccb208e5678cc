"""Random rewrites that keep a text's labels, so that spelling and style cannot become the cue."""

import random
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache

from example import Example
from files import tsv_rows
from written import EXAMPLES

_LOOKALIKES = {"a": "4@", "e": "3", "i": "1!", "o": "0", "s": "5$", "t": "7", "u": "*v", "l": "1"}
_SHORT_FORMS = {
    "you": "u",
    "your": "ur",
    "you're": "ur",
    "are": "r",
    "people": "ppl",
    "because": "bc",
    "and": "&",
    "going to": "gonna",
    "want to": "wanna",
    "really": "rly",
}
_LONG_FORMS = {
    "i'm": "i am",
    "im": "i am",
    "don't": "do not",
    "dont": "do not",
    "can't": "cannot",
    "you're": "you are",
    "they're": "they are",
    "it's": "it is",
    "i'll": "i will",
    "i've": "i have",
}
_ACCOUNT_OPENINGS = ("When ", "That time ", "I felt ... when ", "I felt it because ", "The day ")


def misspell(text: str, rng: random.Random) -> str:
    """Alters one word in the ways that typing and filter evasion do."""
    words = list(re.finditer(r"(?<![@\w])[a-zà-žа-яء-ي]{4,}", text, re.IGNORECASE))
    if not words:
        return text
    match = rng.choice(words)
    word, before, after = match[0].lower(), text[: match.start()], text[match.end() :]
    i = rng.randrange(1, len(word) - 1)
    way = rng.randrange(6)
    if way == 0:
        word = word[:i] + word[i + 1] + word[i] + word[i + 2 :]
    elif way == 1:
        word = word[:i] + word[i + 1 :]
    elif way == 2:
        word = " ".join(word)
    elif way == 3:
        before, after = (before.rstrip(), after) if i % 2 else (before, after.lstrip())
    else:
        places = [at for at, letter in enumerate(word) if letter in _LOOKALIKES] or [i]
        for at in rng.sample(places, min(way - 3, len(places))):
            word = word[:at] + rng.choice(_LOOKALIKES.get(word[at], "*")) + word[at + 1 :]
    return before + word + after


def restyle(text: str, language: str, rng: random.Random) -> str:
    if language in ("es", "pt", "fr", "it", "pl") and rng.random() < 0.12:
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    if language == "en" and rng.random() < 0.25:
        forms = rng.choice((_SHORT_FORMS, _LONG_FORMS))
        pattern = rf"(?i)\b({'|'.join(forms)})(?![\w'])"
        text = re.sub(pattern, lambda match: forms[match[0].lower()], text)
    if rng.random() < 0.1:
        text = re.sub(r"[',]", "", text)
    if rng.random() < 0.45:
        stop = "。" if language in ("ja", "zh") else "."
        text = text.rstrip(stop) if text.endswith(stop) else re.sub(r"(?<=\w)$", stop, text)
    if rng.random() < 0.15:
        text = text.removeprefix("@user ") if text.startswith("@user ") else f"@user {text}"
    return text


@cache
def _slots(language: str) -> dict[str, list[str]]:
    slots: dict[str, list[str]] = {}
    for row in tsv_rows(EXAMPLES / language / "words.tsv"):
        slots.setdefault(row["slot"], []).extend(row["words"].split("|"))
    return slots


def is_fixed(example: Example) -> bool:
    """Whether its text has no choices and no slots."""
    return not re.search(r"\[[^][]*\|[^][]*]|{\w+}", example.text)


def fill(example: Example, rng: random.Random) -> str:
    """Picks one of each `[a|b]`, and a word for each `{slot}`."""
    text = re.sub(r"\[([^][]*\|[^][]*)]", lambda m: rng.choice(m[1].split("|")), example.text)
    return re.sub(r"{(\w+)}", lambda m: rng.choice(_slots(example.language)[m[1]]), text)


class Variation:
    """Fills slots, restyles, misspells, and sometimes adds a real sentence of the same language."""

    def __init__(self, typos: float, fillers: Mapping[str, Sequence[str]]) -> None:
        self.typos = typos
        self.fillers = fillers

    def __call__(self, example: Example, rng: random.Random) -> str:
        text = fill(example, rng)
        if example.kind.startswith("event") and rng.random() < 0.3:
            text = rng.choice(_ACCOUNT_OPENINGS) + re.sub(r"(?i)^(i felt .*?)?when ", "", text)
        text = restyle(text, example.language, rng)
        if rng.random() < self.typos:
            text = misspell(text, rng)
        if (fillers := self.fillers.get(example.language)) and rng.random() < 0.1:
            text = " ".join(rng.sample([text, rng.choice(fillers)], 2))
        return text
