"""The model's tasks, and where each label sits in a row of scores."""

from typing import NamedTuple

import torch
from torch import Tensor


class Head(NamedTuple):
    task: str
    activation: str
    labels: tuple[str, ...]
    start: int

    @property
    def columns(self) -> slice:
        return slice(self.start, self.start + len(self.labels))


TOXICITY = Head(
    "toxicity", "sigmoid", ("toxic", "insult", "obscene", "threat", "identity_attack"), 0
)
EMOTION = Head("emotion", "sigmoid", ("sadness", "anger", "fear", "affection", "happiness"), 5)
SENTIMENT = Head("sentiment", "softmax", ("negative", "neutral", "positive"), 10)
SUICIDE = Head(
    "suicide",
    "softmax",
    ("ideation", "coping", "awareness", "prevention", "case", "other", "off_topic"),
    13,
)
REPORTING = Head("reporting", "sigmoid", ("method", "sensational", "help"), 20)
HEADS = (TOXICITY, EMOTION, SENTIMENT, SUICIDE, REPORTING)
COLUMN = {label: head.start + i for head in HEADS for i, label in enumerate(head.labels)}


def probabilities(logits: Tensor) -> Tensor:
    parts = [(head.activation, logits[:, head.columns]) for head in HEADS]
    return torch.cat([z.sigmoid() if kind == "sigmoid" else z.softmax(1) for kind, z in parts], 1)
