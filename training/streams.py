"""Real posts with no public labels, some of which are model-labelled in labels/."""

import json
import re
from pathlib import Path

from example import Example, distinct, fraction, key
from files import csv_rows, lines, tsv_rows
from heads import EMOTION, SENTIMENT, SUICIDE, TOXICITY

_LABELS = Path(__file__).parent / "labels"


def congress_rows(data: Path) -> list[dict[str, str]]:
    paths = sorted((data / "streams/congress").glob("20*.psv.gz"))
    return [row for path in paths for row in csv_rows(path, "|") if row["lang"] == "en"]


def is_measured(row: dict[str, str]) -> bool:
    """The day of the attack on the Capitol and a fifth of the accounts are never trained on."""
    return row["created_at"].startswith(("Wed Jan 06", "2021-01-06")) or fraction(row["user"]) < 0.2


def congress(data: Path) -> list[Example]:
    """Model-labelled posts have the kind "labelled"."""
    labelled = {row["key"]: row for row in tsv_rows(_LABELS / "congress-emotion.tsv")}
    rows = congress_rows(data)
    examples = []
    for row in rows:
        if is_measured(row):
            continue
        example = Example(row["text"]).presumed_off_topic().label(identity_attack=0, threat=0)
        if labels := labelled.get(key(row["id"])):
            example.only(EMOTION, set(labels["labels"].split(",")) - {"none"})
            example.only(SENTIMENT, [labels["sentiment"]]).kind = "labelled"
        examples.append(example)
    return distinct(examples, without=(row["text"] for row in rows if is_measured(row)))


def suicide_terms(data: Path, measured: bool = False) -> list[Example]:
    """Each example's kind is its label."""
    labels = {row["key"]: row["label"] for row in tsv_rows(_LABELS / "suicide-terms.tsv")}
    rows = csv_rows(data / "streams/congress/suicide-terms.csv.gz")
    examples = [
        Example(row["text"], label).only(SUICIDE, [label]).only(TOXICITY)
        for row in rows
        if is_measured(row) == measured and (label := labels.get(key(row["id"])))
    ]
    others = [] if measured else [row["text"] for row in rows if is_measured(row)]
    return distinct(examples, without=others)


def reddit(data: Path) -> list[Example]:
    bodies = (json.loads(line)["body"] for line in lines(data / "streams/reddit/RC_2006-01.bz2"))
    paragraphs = (part.strip() for body in bodies for part in re.split(r"[\r\n]+", body))
    return distinct(Example(p).presumed_off_topic() for p in paragraphs if 20 < len(p) < 200)


def crisis(data: Path, name: str) -> list[Example]:
    """Tweets from places in a disaster, in several languages. Unrelated ones are "chatter"."""
    return distinct(
        Example(row["text"], "chatter" if row["related"] == "0" else row["event"], "und")
        for row in csv_rows(data / f"streams/crisis/{name}.csv.gz")
    )
