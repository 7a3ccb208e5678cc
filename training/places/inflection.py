"""The forms that a name takes in a sentence."""

import itertools
import re

# For each ending of a word, what replaces it in the other cases. The first that fits is used.
ENDINGS = {
    "ru": {
        "ая": "ой ую", "ия": "ии ию ией", "ий": "ого ом ому", "ый": "ого ом ому", "ое": "ого ом",
        "ье": "ья", "а": "ы и е у ой", "я": "и е ю ей", "ь": "и ью я е ю", "й": "я е ю",
        "[бвгджзклмнпрстфхцчшщ]": "+а +е +у +ом",
    },
    "pl": {
        "ska": "ski sce skę ską", "ia": "ii ię ią i", "ja": "ji ję ją", "ka": "ki ce kę ką",
        "ga": "gi dze gę", "da": "dy dzie dę", "ta": "ty cie tę", "ra": "ry rze rę",
        "a": "y ie ę ą", "ów": "owa owie", "w": "wia wiu wa wie", "ń": "nia niu",
        "ice": "ic icach", "ie": "im iego", "y": "ach", "[kg]": "+a +u +iem",
        "[bmnpsz]": "+a +u +ie +em", "[lcż]": "+a +u +em",
    },
    "de": {"[^sxz]": "+s"},
}  # fmt: skip
IRREGULAR = {
    "Niemcy": "Niemczech Niemiec", "Włochy": "Włoszech Włoch", "Węgry": "Węgrzech Węgier",
    "Czechy": "Czechach Czech", "Chiny": "Chinach Chin", "Łódź": "Łodzi", "Białoruś": "Białorusi",
    "Египет": "Египта Египте", "Нидерланды": "Нидерландов Нидерландах",
}  # fmt: skip


def forms_of_word(word: str, language: str) -> list[str]:
    if word in IRREGULAR:
        return IRREGULAR[word].split()
    for ending, others in ENDINGS[language].items():
        if found := re.search(ending + "$", word):
            stem = word[: found.start()]
            return [word + new[1:] if new[0] == "+" else stem + new for new in others.split()]
    return []


def forms(name: str, language: str) -> list[str]:
    """Some are no words, and harm nothing."""
    words = name.split()
    if language not in ENDINGS or len(name) < 4 or len(words) > (1 if language == "de" else 2):
        return []
    choices = [[word, *forms_of_word(word, language)] for word in words]
    return [" ".join(chosen) for chosen in itertools.product(*choices)][1:]
