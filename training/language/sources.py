"""The words that the identifier learns from. No validation split is read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import files

from . import ngrams, words
from .classes import LanguageClass
from .words import LONGEST, Word

_LINGUA = (
    "af ar az be bg bs ca cs cy da de en eo es et eu fa fi fr ga hr hu id is it kk la lg lt lv mi "
    "mk mn ms nb nl nn pl pt ro ru sk sl sn so sq sr st sv sw tl tn tr ts uk ur vi xh yo zu"
)
# Varieties count as the language that platforms tag them with.
_CODES = (
    "afr:af arq:ar arz:ar ast aze:az bel:be ber:kab bos:hr bs:hr bre:br bul:bg cat:ca cbk ceb "
    "ces:cs cha:ch cor:kw csb cym:cy dan:da dsb dtp epo:eo est:et eus:eu fao:fo fin:fi fry:fy "
    "gla:gd gle:ga glg:gl hrv:hr hsb hun:hu ido:io ile:ie ina:ia ind:id isl:is jav:jv kab kaz:kk "
    "kur:ku kzj:dtp lat:la lfn lit:lt lvs:lv mar:mr mhr mkd:mk mon:mn nb:no nds nn:no nno:no "
    "nob:no oci:oc pam pes:fa pms ron:ro slk:sk slv:sl sqi:sq srp:sr swh:sw tat:tt tgl:tl tuk:tk "
    "uig:ug urd:ur uzb:uz vie:vi war wuu:zh xho:xh yue:zh zsm:ms"
)
_LANGUAGE_OF = {pair.split(":")[0]: pair.split(":")[-1] for pair in _CODES.split()}
_TAGALOG = re.compile(r"\b(?:ang|ng|mga|sa|naman|lang|po|yung|kami|ako|wala|sana|pa|na)\b")

_DRAWN_SENTENCE = 20
_FEWEST_SENTENCES = 40


@dataclass(frozen=True)
class Source:
    """Sentences of one class and kind: `posts`, `sentences`, `written` or `drawn`."""

    of: LanguageClass
    kind: str
    letters: np.ndarray  # a row for each word
    weights: np.ndarray
    lengths: np.ndarray  # the words in each sentence


def load(data: Path) -> list[Source]:
    posts = list(_posts(data))
    uses = Counter(w.letters for code, text in posts if code == "en" for w in words.split(text)[1])
    english = {word for word, count in uses.items() if count >= 8}
    posts += _without_english(_mixed_posts(data), english)
    real = [
        *_grouped("posts", posts, _FEWEST_SENTENCES),
        *_grouped("sentences", _sentences(data), _FEWEST_SENTENCES),
        *_grouped("written", _written(), 5),
    ]
    return [*real, *_drawn()]


def _posts(data: Path) -> Iterator[tuple[str, str]]:
    labelled = data / "labelled"
    for row in files.csv_rows(labelled / "umsab/train.csv.gz"):
        if row["lang"] != "hi":
            yield row["lang"], row["text"]
    for language in ("ar", "fr"):
        for row in files.csv_rows(labelled / f"mlma/{language}.csv.gz"):
            yield language, row["tweet"]
    for line in files.lines(labelled / "germeval2018/train.tsv.gz"):
        yield "de", line.split("\t")[0]
    for row in files.csv_rows(labelled / "cold/train.csv.gz")[:4000]:
        yield "zh", row["TEXT"]
    for line in files.lines(labelled / "tweeteval-offensive/train_text.txt.gz"):
        yield "en", line
    for row in files.csv_rows(labelled / "davidson/labeled_data.csv.gz"):
        yield "en", row["tweet"]
    for line in files.lines(labelled / "goemotions/train.tsv.gz")[:25000]:
        yield "en", re.sub(r"\[[A-Z]+\]", "", line.split("\t")[0])
    for event, text in _crisis_posts(data):
        if event == "2013_Russia_meteor" and re.search("[ыэ]", text):
            yield "ru", text
        elif re.search("Colorado|Alberta|Australia|NY|Queensland", event):
            yield "en", text


def _mixed_posts(data: Path) -> Iterator[tuple[str, str]]:
    """Romanised Hindi and Tagalog, which are often half English."""
    for row in files.csv_rows(data / "labelled/umsab/train.csv.gz"):
        if row["lang"] == "hi":
            yield "hi", row["text"]
    for event, text in _crisis_posts(data):
        if re.search("Philip|Pablo", event) and len(set(_TAGALOG.findall(text.lower()))) > 1:
            yield "tl", text


def _crisis_posts(data: Path) -> Iterator[tuple[str, str]]:
    # Some of its texts hold a bare carriage return, which a CSV reader refuses.
    for line in files.lines(data / "streams/crisis/events.csv.gz"):
        fields = line.split(",", 4)
        if len(fields) == 5:
            yield fields[2], fields[4]


def _without_english(texts: Iterable[tuple[str, str]], english: set[str]) -> list[tuple[str, str]]:
    """Or their English words, such as "flood", would come to stand for their language."""
    kept = []
    for language, text in texts:
        found = [word.letters for word in words.split(text)[1]]
        if sum(word in english for word in found) <= 0.75 * len(found):
            kept.append((language, " ".join(w for w in found if len(w) < 4 or w not in english)))
    return kept


def _sentences(data: Path) -> Iterator[tuple[str, str]]:
    """Every tenth row of Tatoeba's two files is left out, for measuring."""
    # The subtitles' column "english" is not read, since much of it is Danish.
    for row in files.csv_rows(data / "parallel/subtitles.csv.gz"):
        yield row["lang"], row["text"]
    for i, row in enumerate(files.csv_rows(data / "parallel/tatoeba.csv.gz")):
        if i % 10:
            yield row["lang"], row["text"]
            yield "en", row["english"]
    for i, row in enumerate(files.csv_rows(data / "parallel/other-languages.csv.gz")):
        if i % 10 and row["iso639_3"] in _LANGUAGE_OF:
            yield _LANGUAGE_OF[row["iso639_3"]], row["text"]


def _written() -> Iterator[tuple[str, str]]:
    for row in files.tsv_rows(Path(__file__).parent / "posts.tsv"):
        yield row["language"], row["text"]


def _grouped(kind: str, texts: Iterable[tuple[str, str]], fewest: int) -> Iterator[Source]:
    by_class = defaultdict(list)
    for language, text in texts:
        script, found = words.split(text)
        if found:
            by_class[LanguageClass(script, language)].append(found)
    for of, sentences in sorted(by_class.items()):
        # In these languages a Latin text is a stray name or an English post.
        stray = of.script == "LATIN" and of.language in ("ar", "ru", "zh", "ja", "ko")
        if len(sentences) >= fewest and not stray:
            yield _source(of, kind, sentences)


def _source(of: LanguageClass, kind: str, sentences: list[list[Word]]) -> Source:
    flat = [word for sentence in sentences for word in sentence]
    weights = np.array([word.weight for word in flat], np.float32)
    lengths = np.array([len(sentence) for sentence in sentences])
    return Source(of, kind, rows_of([word.letters for word in flat]), weights, lengths)


def rows_of(texts: list[str]) -> np.ndarray:
    return np.array(texts, f"U{LONGEST}").view(np.uint32).reshape(-1, LONGEST).astype(np.uint16)


def _drawn() -> Iterator[Source]:
    rng = np.random.default_rng(0)
    for name in _LINGUA.split():
        language = _LANGUAGE_OF.get(name, name)
        count = min(400_000, round(LanguageClass("", language).share * 10) * 20_000)
        yield _of_rows(language, ngrams.words(name, count, rng))
    for language in ("ja", "zh"):
        drawn = ngrams.letters(language, 200_000, rng)
        han = [letter for letter in drawn if words.script_of(letter) == "HAN"]
        yield _of_rows(language, rows_of(han[:40_000]))


def _of_rows(language: str, letters: np.ndarray) -> Source:
    script = words.script_of(chr(np.bincount(letters[:, 0]).argmax()))
    lengths = np.full(len(letters) // _DRAWN_SENTENCE, _DRAWN_SENTENCE)
    weights = np.ones(len(letters), np.float32)
    return Source(LanguageClass(script, language), "drawn", letters, weights, lengths)
