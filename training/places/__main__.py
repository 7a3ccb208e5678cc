"""python -m places SOURCES, from the folder `training`. See README.md."""

import csv
import math
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import babel
import pycountry

from places import evidence, inflection, names, outlines
from places.regions import Regions
from places.text import LANGUAGES, UNKNOWN, fold, languages_written
from places.vocabulary import Vocabulary

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
TARGET = ROOT / "core/src/main/resources/org/tidewatch/core/place"
COLUMNS = (*LANGUAGES, UNKNOWN)
LEVELS = {
    "any": evidence.ANY,
    "capital": evidence.CAPITAL,
    "cue": evidence.CUE,
    "pair": evidence.PAIR,
}

# For a spelling, its place and the kind of name: the place's people, and the evidence by language.
Rows = dict[tuple[str, str, str], tuple[int, dict[str, int]]]


def written(file: str) -> Iterator[dict[str, str]]:
    with (HERE / file).open(encoding="utf-8") as lines:
        yield from csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)


def rate(gathered: list[names.Name], vocabulary: Vocabulary) -> Rows:
    rows: Rows = {}

    def add(name: names.Name, language: str, level: int) -> None:
        if level != evidence.NEVER:
            people, levels = rows.get((name.text, name.code, name.kind), (0, {}))
            levels[language] = min(level, levels.get(language, level))
            rows[name.text, name.code, name.kind] = (max(people, name.population), levels)

    for name in gathered:
        for language in languages_written(name.text):
            level = evidence.needed(name, language, vocabulary)
            add(name, language, level)
            known = vocabulary.frequencies[language]
            local = evidence.is_spoken(language, name.code[:2])
            if level <= evidence.CUE and (local or name.population >= evidence.LARGE):
                for form in inflection.forms(name.text, language):
                    if all(word in known for word in fold(form).split()):
                        inflected = replace(name, text=form, language=language)
                        add(
                            inflected,
                            language,
                            max(level, evidence.needed(inflected, language, vocabulary)),
                        )
    return rows


def correct(rows: Rows) -> None:
    """Applies the two model-written lists."""
    limits = {
        (fold(text), language): LEVELS[row["needs"]]
        for row in written("other-meanings.tsv")
        for text in row["names"].split("|")
        for language in (LANGUAGES if row["languages"] == "*" else row["languages"].split())
    }
    for (text, _, _), (_, levels) in rows.items():
        word = fold(text)
        levels.update({lang: max(n, limits.get((word, lang), n)) for lang, n in levels.items()})
    for row in written("more-names.tsv"):
        for text in row["names"].split("|"):
            languages = (
                languages_written(text) if row["languages"] == "*" else row["languages"].split()
            )
            _, levels = rows.get((text, row["place"], row["kind"]), (0, {}))
            levels.update(dict.fromkeys(languages, LEVELS[row["needs"]]))
            rows[text, row["place"], row["kind"]] = (int(row["people"]), levels)


def index_lines(rows: Rows, vocabulary: Vocabulary) -> Iterator[str]:
    for (text, code, kind), (people, levels) in sorted(rows.items()):
        # A post in another language may still spell a name as English or as its own language does.
        unknown = levels.get("en", max(levels.values()))
        if unknown == evidence.NEVER or ("en" not in levels and text.isascii()):
            unknown = max(evidence.CUE, unknown)
        own = languages_written(text)
        needs = "".join(
            str(levels.get(c, evidence.NEVER if c in own else unknown)) for c in COLUMNS
        )
        yield f"{text}\t{kind}\t{code}\t{round(10 * math.log10(people + 1))}\t{needs}"
    cues: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in written("context-words.tsv"):
        for word in row["words"].split("|"):
            cues[word, row["role"]] += (
                LANGUAGES if row["languages"] == "*" else row["languages"].split()
            )
    for (word, role), languages in sorted(cues.items()):
        yield f"{word}\t{role}\t\t0\t" + "".join(
            "0" if c in (*languages, UNKNOWN) else "4" for c in COLUMNS
        )
    ordinary = vocabulary.ordinary_words()
    for role, words in (("ordinary", ordinary), ("given", vocabulary.given - ordinary)):
        yield from (f"{word}\t{role}\t\t0\t{'0' * len(COLUMNS)}" for word in sorted(words))


def place_lines(regions: Regions, bounds: dict[str, list[float]]) -> Iterator[str]:
    countries = names.countries()
    for code in sorted(countries):
        three = getattr(pycountry.countries.get(alpha_2=code), "alpha_3", "XKX")
        spoken = " ".join(language for language in LANGUAGES if evidence.is_spoken(language, code))
        box = " ".join(map(str, bounds.get(code, [])))
        yield "\t".join((code, babel.Locale("en").territories[code], three, spoken, box))
    english = defaultdict(list)
    for division, code in regions.divisions.items():
        english[code].append(regions.division_names.get(division, regions.names[code]))
    for code, name in sorted(regions.names.items()):
        yield f"{code}\t{english[code][0] if len(english[code]) == 1 else name}"


def report_coverage(regions: Regions) -> None:
    people: Counter[str] = Counter()
    unplaced: Counter[str] = Counter()
    for town in regions.towns:
        people[town.country] += town.population
        unplaced[town.country] += town.population * (town.code == town.country)
    print(f"{1 - unplaced.total() / people.total():.1%} of townspeople are in a known region")
    weak = {c: unplaced[c] / n for c, n in people.items() if n > 1e6 and unplaced[c] > n / 5}
    print("Not in", ", ".join(f"{country} {share:.0%}" for country, share in sorted(weak.items())))


def main(sources: Path, class_path: str) -> None:
    regions = Regions(sources)
    known = names.countries()
    regions.areas = [area for area in regions.areas if area.country in known]
    bounds = outlines.write(regions.areas, TARGET / "outlines")
    (TARGET / "places.tsv").write_text("\n".join(place_lines(regions, bounds)) + "\n", "utf-8")
    report_coverage(regions)
    vocabulary = Vocabulary()
    rows = rate(names.gather(regions), vocabulary)
    correct(rows)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".tsv") as table:
        table.writelines(line + "\n" for line in index_lines(rows, vocabulary))
        table.flush()
        compiler = ["java", "-cp", class_path, str(HERE / "CompileNames.java")]
        subprocess.run([*compiler, table.name, str(TARGET / "names.index")], check=True)


if __name__ == "__main__":
    main(
        Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else f"{ROOT}/app/target/tidewatch.jar"
    )
