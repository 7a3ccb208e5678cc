"""Decides what a text must show before a name counts as its place.

A name that is used far more often than its place's size explains has some other meaning.
"""

import math
from functools import cache

from babel.languages import get_official_languages

from places.names import Name
from places.text import fold, script
from places.vocabulary import Vocabulary

# As in the Java `Meaning.Need`: nothing, a capital, a cue such as "in", or its region beside it.
ANY, CAPITAL, CUE, PAIR, NEVER = range(5)

# A place's expected Zipf frequency is the power of ten of its people, less one of these.
AT_HOME = {"en": 1.5, "es": 1.6, "zh": 2.0, "ar": 1.5, "pt": 1.4, "ru": 1.3, "nl": 0.5, "pl": 0.8}
AT_HOME_OTHERWISE = 1.0
ABROAD = 2.4
# English is official in many more countries, whose places it seldom names.
ENGLISH_SPEAKING = {"US", "GB", "CA", "AU", "NZ", "IE"}
SMALL = 50_000
LARGE = 250_000
FAMOUS = 1_000_000


@cache
def is_spoken(language: str, country: str) -> bool:
    if language == "en":
        return country in ENGLISH_SPEAKING
    return language in {tag[:2] for tag in get_official_languages(country, de_facto=True)}


def excess(name: Name, language: str, vocabulary: Vocabulary) -> float:
    home = is_spoken(language, name.code[:2])
    expected = math.log10(name.population + 1) - (
        AT_HOME.get(language, AT_HOME_OTHERWISE) if home else ABROAD
    )
    return vocabulary.zipf(fold(name.text), language) - expected


def needed(name: Name, language: str, vocabulary: Vocabulary) -> int:
    word = fold(name.text)
    vouched = name.language == language or (name.usual and not name.language)
    if name.kind == "country" and vouched:
        doubtful = vocabulary.is_ordinary(word, language) or word in vocabulary.given
        return CAPITAL if doubtful else ANY
    if " " in word:
        return needed_for_phrase(name, language, vouched, vocabulary)
    if not vouched and word not in vocabulary.frequencies[language] and not word.endswith("市"):
        return NEVER if script(word) == "Latin" or len(word) < 3 else CUE
    level = needed_for_word(name, language, vouched, vocabulary)
    if not is_spoken(language, name.code[:2]):
        level = max(level, least_abroad(name, language, vouched, vocabulary))
    return level if vouched else max(level, CAPITAL if len(word) > 6 or not word.isascii() else CUE)


def least_abroad(name: Name, language: str, vouched: bool, vocabulary: Vocabulary) -> int:
    """Among all the world's small places, nearly any word or surname is the name of one."""
    word = fold(name.text)
    over = excess(name, language, vocabulary)
    if (
        script(word) == "Arabic"
        and (len(word) < 5 or name.population < FAMOUS)
        and name.kind != "country"
    ):
        return CUE if name.population >= LARGE and len(word) > 3 else PAIR
    if name.population >= FAMOUS:
        own = vocabulary.is_own_word(word, language)
        if over < 1 and vouched and not own:
            return ANY
        return CAPITAL if over < (0.5 if own else 1.2) or (name.kind == "town" and vouched) else CUE
    if over > 0.5 and vocabulary.is_own_word(word, language):
        return PAIR
    if name.population >= LARGE:
        return CAPITAL if len(word) > (4 if vouched and over < 0.3 else 6) else CUE
    if name.population >= SMALL or over < 0:
        return CAPITAL if vouched and len(word) > 6 and over < 0.4 else CUE
    return PAIR


def needed_for_word(name: Name, language: str, vouched: bool, vocabulary: Vocabulary) -> int:
    word = fold(name.text)
    over = excess(name, language, vocabulary)
    ordinary = vocabulary.is_ordinary(word, language)
    person = word in vocabulary.given or word in vocabulary.family
    famous = name.population >= FAMOUS
    if not vouched and (ordinary or over > (1.2 if famous else 0.6) or (person and not famous)):
        return NEVER
    if over > (2 if famous else 1.3) or (ordinary and (name.population < LARGE or len(word) < 4)):
        return PAIR
    if len(word) < (4 if script(word) in ("Latin", "Cyrillic", "Arabic") else 3):
        unspaced = script(word) == "Han" and name.population >= LARGE and over < 0.8
        return (
            CAPITAL
            if unspaced or (famous and over < 0.4 and vouched)
            else CUE
            if over < 0.5
            else PAIR
        )
    if ordinary or over > (1.2 if famous else 0.8 if name.population >= LARGE else 0.5):
        return CUE
    if person:
        return CAPITAL if name.population >= 2 * LARGE and over < 1 else CUE
    if name.population < (
        LARGE if script(word) == "Arabic" else 2 * SMALL if len(word) < 9 else SMALL / 2
    ):
        return CUE
    lower_case_word = language == "en" and word in vocabulary.english_any_case
    return ANY if name.population >= LARGE and not lower_case_word and len(word) > 4 else CAPITAL


def needed_for_phrase(name: Name, language: str, vouched: bool, vocabulary: Vocabulary) -> int:
    words = fold(name.text).split()
    common = all(
        vocabulary.is_ordinary(word, language) or vocabulary.zipf(word, language) > 4.7
        for word in words
    )
    person = words[0] in vocabulary.given and vocabulary.zipf(words[0], "es") < 5.5
    if not vouched and not name.usual:
        return NEVER if common else CUE if person or name.population < FAMOUS else CAPITAL
    if common and name.kind == "region" and not is_spoken(language, name.code[:2]):
        return CUE
    if name.population >= FAMOUS:
        return CAPITAL if common or person else ANY
    if name.population >= LARGE:
        return CAPITAL
    small = name.population < SMALL / 2 or script(name.text) == "Arabic"
    return CUE if common or person or small else CAPITAL
