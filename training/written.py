"""The model-written examples in examples/, a folder for each language."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from example import Example, fingerprint
from files import tsv_rows
from heads import EMOTION, REPORTING, SENTIMENT, SUICIDE, TOXICITY

EXAMPLES = Path(__file__).parent / "examples"
HELD_OUT = Path(__file__).parent / "heldout"

# The people who labelled the public sets call most swearing offensive, friendly or not.
_TOXIC_IF_ONLY_OBSCENE = 0.7


@cache
def _test_texts() -> set[str]:
    return {fingerprint(row["text"]) for path in HELD_OUT.glob("*.tsv") for row in tsv_rows(path)}


def _rows(prefix: str, languages: Sequence[str]) -> Iterator[tuple[Example, dict[str, str]]]:
    """Leaves out any text that was also, by chance, written for a test set."""
    for language in languages:
        for path in sorted((EXAMPLES / language).glob(f"{prefix}-*.tsv")):
            for row in tsv_rows(path):
                if fingerprint(row["text"]) not in _test_texts():
                    kind = "frame" if path.stem.endswith("frames") else row.get("kind", "")
                    yield Example(row["text"], kind, language), row


def label_set(cell: str) -> set[str]:
    return set(cell.split(",")) - {"none"}


def with_toxicity(example: Example, labels: set[str]) -> Example:
    example.only(TOXICITY, labels)
    if labels & {"insult", "threat", "identity_attack"}:
        example.label(toxic=1)
    return example.label(toxic=_TOXIC_IF_ONLY_OBSCENE) if labels == {"obscene"} else example


def toxicity(languages: Sequence[str], prefix: str = "toxicity") -> list[Example]:
    return [
        with_toxicity(example, label_set(row["labels"])).presumed_off_topic()
        for example, row in _rows(prefix, languages)
    ]


def emotion(languages: Sequence[str], prefix: str = "emotion") -> list[Example]:
    examples = []
    for example, row in _rows(prefix, languages):
        labels = label_set(row["labels"])
        abuse = labels & set(TOXICITY.labels)
        example.only(EMOTION, labels - abuse).only(SENTIMENT, [row["sentiment"]])
        # The English posts were labelled for emotion alone.
        if example.language != "en" or prefix != "emotion":
            with_toxicity(example, abuse)
        elif "anger" not in labels:
            example.label(toxic=0, insult=0, threat=0, identity_attack=0)
        examples.append(example.only(SUICIDE, ["off_topic"]))
    return examples


def suicide(languages: Sequence[str], prefix: str = "suicide") -> list[Example]:
    examples = []
    for example, row in _rows(prefix, languages):
        example.only(SUICIDE, [row["label"]]).label(identity_attack=0)
        if row["label"] != "off_topic" and "reporting" in row:
            example.only(REPORTING, label_set(row["reporting"]))
        # Talk of harm to oneself must never count as abuse.
        if row["label"] not in ("other", "off_topic"):
            example.label(toxic=0, insult=0, threat=0)
        examples.append(example)
    return examples
