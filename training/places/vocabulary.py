"""What else a place's name may be: an ordinary word, or the name of a person."""

import importlib
import json
import math
import statistics
from collections import defaultdict
from pathlib import Path

import wordfreq
from huggingface_hub import hf_hub_download

from places.text import LANGUAGES, fold, languages_written, script

LOCALES = "en_US en_GB en_IE de_DE de_AT es_ES es_MX fr_FR it_IT nl_NL pl_PL pt_BR ru_RU ar_AA"
FAMILY_LOCALES = LOCALES + " ja_JP"
# These keep the case of their words. Their tokenizers are all that is read of them.
MANY_LANGUAGES = "FacebookAI/xlm-roberta-base"
ENGLISH = "FacebookAI/roberta-base"


def person_names(locales: str, kind: str) -> set[str]:
    names: set[str] = set()
    for locale in locales.split():
        provider = importlib.import_module(f"faker.providers.person.{locale}").Provider
        for field in (kind, f"{kind}_male", f"{kind}_female"):
            listed = getattr(provider, field, ())
            names.update(fold(name) for name in listed if isinstance(name, str))
    return {name for name in names if " " not in name and len(name) > 1}


def mostly_lower_case(ranked: list[str], space: str) -> set[str]:
    """The whole words that come earlier in a vocabulary in lower case than with a capital."""
    lower: dict[str, bool] = {}
    for piece in ranked:
        if piece.startswith(space) and piece[1:].isalpha() and not piece[2:].isupper():
            lower.setdefault(fold(piece[1:]), piece[1:].islower())
    return {word for word, is_lower in lower.items() if is_lower}


def vocabulary_of(model: str) -> list[str]:
    pieces = json.loads(Path(hf_hub_download(model, "tokenizer.json")).read_text())["model"][
        "vocab"
    ]
    return (
        sorted(pieces, key=pieces.__getitem__)
        if isinstance(pieces, dict)
        else [p for p, _ in pieces]
    )


class Vocabulary:
    def __init__(self) -> None:
        self.given = person_names(LOCALES, "first_names")
        self.family = person_names(FAMILY_LOCALES, "last_names")
        self.frequencies: dict[str, dict[str, float]] = {}
        for language in LANGUAGES:
            summed: dict[str, float] = defaultdict(float)
            for word, frequency in wordfreq.get_frequency_dict(language).items():
                if frequency > 3e-8:
                    summed[fold(word)] += frequency
            self.frequencies[language] = dict(summed)
        english = vocabulary_of(ENGLISH)
        self.english = mostly_lower_case(english, "Ġ")
        self.english_any_case = {piece[1:] for piece in english if piece[1:].islower()}
        self.foreign = mostly_lower_case(vocabulary_of(MANY_LANGUAGES), "▁")

    def zipf(self, word: str, language: str) -> float:
        """The power of ten of a folded word's uses in a billion words."""
        return math.log10(self.frequencies[language].get(word, 1e-9)) + 9

    def is_ordinary(self, word: str, language: str) -> bool:
        if word in self.english and (language == "en" or self.zipf(word, "en") > 4):
            return True
        return language != "en" and word in self.foreign and self.zipf(word, language) > 3

    def is_own_word(self, word: str, language: str) -> bool:
        """Whether a language uses a word ten times as often as most others do."""
        others = [self.zipf(word, other) for other in languages_written(word) if other != language]
        return len(others) > 1 and self.zipf(word, language) > max(2, statistics.median(others)) + 1

    def ordinary_words(self) -> set[str]:
        return {
            word
            for word in self.english | self.foreign
            if script(word) in ("Latin", "Cyrillic")
            and any(
                self.zipf(word, lang) > 3 and self.is_ordinary(word, lang) for lang in LANGUAGES
            )
        }
