"""A rough folding, for comparing the names in different sources. The index is folded in Java."""

import re
import unicodedata

LANGUAGES = ("ar", "de", "en", "es", "fr", "it", "ja", "nl", "pl", "pt", "ru", "zh")
UNKNOWN = "und"
LETTERS = str.maketrans("łøđıىةأإآё", "lodiيهاااе")


def script(name: str) -> str:
    """Latin, Cyrillic, Arabic, Han or Kana; empty for a mix or for any other."""
    found = {unicodedata.name(c, "?").split()[0].split("-")[0] for c in name if c.isalpha()}
    if found & {"KATAKANA", "HIRAGANA"} and found <= {"KATAKANA", "HIRAGANA", "CJK"}:
        return "Kana"
    known = {"LATIN": "Latin", "CYRILLIC": "Cyrillic", "ARABIC": "Arabic", "CJK": "Han"}
    return known.get(found.pop(), "") if len(found) == 1 else ""


def languages_written(name: str) -> tuple[str, ...]:
    others = {"Cyrillic": ("ru",), "Arabic": ("ar",), "Han": ("ja", "zh"), "Kana": ("ja",), "": ()}
    return others.get(script(name), ("de", "en", "es", "fr", "it", "nl", "pl", "pt"))


def fold(name: str) -> str:
    name = name.casefold()
    if not name.isascii():
        name = re.sub("[\u0300-\u036f\u064b-\u0655]", "", unicodedata.normalize("NFKD", name))
        name = unicodedata.normalize("NFC", name.translate(LETTERS))
    return " ".join(re.findall(r"[^\W_]+", name))
