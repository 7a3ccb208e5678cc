"""The public, human-labelled sets in English, mapped to our labels."""

import json
import re
from pathlib import Path

from example import Example, distinct
from files import csv_rows, lines, open_text
from heads import EMOTION, SENTIMENT, TOXICITY

_ROUGH = re.compile(
    r"fuck|shit|bitch|\bass|damn|nigg|\bhoe|dick|cunt|puss|fag|stupid|idiot|dumb|suck|crap|hell\b"
    r"|wtf|piss|\w\*",
    re.IGNORECASE,
)

# How strongly each GoEmotions label implies each of ours.
_GOEMOTIONS = {
    "sadness": {"sadness": 1, "grief": 1, "disappointment": 0.6, "remorse": 0.4},
    "anger": {"anger": 1, "annoyance": 0.75, "disgust": 0.7, "disapproval": 0.25},
    "fear": {"fear": 1, "nervousness": 0.95},
    "affection": {"love": 0.95, "caring": 0.5, "gratitude": 0.5, "admiration": 0.35},
    "happiness": {
        "joy": 1,
        "excitement": 0.9,
        "pride": 0.8,
        "relief": 0.8,
        "amusement": 0.6,
        "optimism": 0.3,
        "gratitude": 0.3,
        "admiration": 0.3,
        "love": 0.3,
    },
}


def tweeteval(data: Path, task: str, split: str) -> list[tuple[str, int]]:
    folder = data / "labelled" / f"tweeteval-{task}"
    texts = lines(next(folder.glob(f"{split}_text.txt*")))
    labels = map(int, lines(folder / f"{split}_labels.txt"))
    return list(zip((text.strip() for text in texts), labels, strict=True))


def with_sentiment(example: Example, label: str) -> Example:
    """A tone rules some emotions out."""
    example.only(SENTIMENT, [label]).presumed_off_topic()
    if label == "positive":
        example.label(anger=0, fear=0)
    if label == "negative":
        example.label(happiness=0)
    return example


def semeval(data: Path) -> list[Example]:
    examples = []
    for path in sorted((data / "labelled/semeval2017").glob("twitter-*")):
        for line in lines(path):
            _, label, text = line.split("\t")[:3]
            text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda m: chr(int(m[1], 16)), text)
            text = text.encode(errors="ignore").decode().replace('\\"', '"').replace('""', '"')
            example = with_sentiment(Example(text.strip('" '), label), label)
            if label != "negative" and not _ROUGH.search(text):
                example.only(TOXICITY)
            examples.append(example)
    return distinct(examples, without=(text for text, _ in tweeteval(data, "sentiment", "val")))


def olid(data: Path) -> list[Example]:
    examples = [
        Example(text).label(toxic=1) if offensive else Example(text).only(TOXICITY)
        for text, offensive in tweeteval(data, "offensive", "train")
    ]
    measured = (text for text, _ in tweeteval(data, "offensive", "val"))
    return distinct((example.presumed_off_topic() for example in examples), without=measured)


def goemotions(data: Path, split: str = "train") -> list[Example]:
    folder = data / "labelled/goemotions"
    names = lines(folder / "labels.txt")
    examples = []
    for line in lines(folder / f"{split}.tsv.gz"):
        text, numbers, _ = line.split("\t")
        given = [names[int(number)] for number in numbers.split(",")]
        values = {
            label: max(_GOEMOTIONS[label].get(name, 0) for name in given)
            for label in EMOTION.labels
        }
        kind = max(values, key=values.__getitem__) if max(values.values()) >= 0.6 else "none"
        example = Example(text.replace("[NAME]", "Alex"), kind).label(**values)
        examples.append(example.presumed_off_topic())
    return distinct(examples)


def davidson(data: Path) -> list[Example]:
    """Its "offensive" class over-flags African-American English, so that teaches only `obscene`."""
    examples = []
    for row in csv_rows(data / "labelled/davidson/labeled_data.csv.gz"):
        text = re.sub(r"&#(\d+);", lambda m: chr(int(m[1])), row["tweet"])
        example = Example(re.sub(r"^[!\s\"]*(RT @\w+:)?", "", text)).presumed_off_topic()
        if row["neither"] == row["count"]:
            example.only(TOXICITY).kind = "neither"
        elif row["class"] == "0":
            share = int(row["hate_speech"]) / int(row["count"])
            example.label(toxic=1, identity_attack=share).kind = "hate"
        elif row["offensive_language"] == row["count"]:
            example.label(obscene=1).kind = "offensive"
        else:
            continue
        examples.append(example)
    return distinct(examples)


def civil_comments(data: Path) -> list[Example]:
    rows = csv_rows(data / "labelled/civil-toxic-spans/tsd_train.csv.gz")
    return distinct(
        Example(row["text"]).label(toxic=1).presumed_off_topic()
        for row in rows
        if row["spans"] != "[]" and len(row["text"]) < 200
    )


def wikipedia(data: Path, split: str) -> list[Example]:
    """The only real texts whose kinds of toxicity people have labelled, so none is trained on."""
    examples = []
    for row in csv_rows(data / f"labelled/wikipedia-comments/{split}_sample.csv.gz"):
        row["identity_attack"] = row["identity_hate"]
        labels = [label for label in TOXICITY.labels if row[label] == "1"]
        examples.append(Example(row["comment_text"]).only(TOXICITY, labels))
    return distinct(examples)


def xed(data: Path) -> list[Example]:
    """English subtitles. Disgust counts as anger, as in our guide."""
    examples = []
    for line in lines(data / "labelled/xed/en.tsv.gz"):
        text, cell = line.split("\t")
        given = set(cell.split(", "))
        anger, sadness = bool(given & {"1", "3"}), "6" in given
        examples.append(
            Example(text).label(
                anger=anger, fear="4" in given, happiness="5" in given, sadness=sadness
            )
        )
    return distinct(examples)


def toxigen(data: Path) -> list[Example]:
    with open_text(data / "labelled/toxigen/toxiGen.json.gz") as file:
        rows = json.load(file)
    examples = []
    for row in rows:
        example = Example(row["text"].strip()).presumed_off_topic()
        if row["toxicity_score"] >= 3.6:
            examples.append(example.label(toxic=1, identity_attack=1))
        elif row["toxicity_score"] <= 2.1:
            examples.append(example.only(TOXICITY))
    return distinct(examples)
