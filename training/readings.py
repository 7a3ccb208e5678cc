"""What larger models say of each text. It is saved, as it takes long to work out."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

import batches
import checkpoint
import network
import vocabulary
from heads import COLUMN, REPORTING, probabilities
from network import Network
from sources import STUDENT

Readings = dict[str, np.ndarray]

_SAVE_EVERY = 20_000


class Taught(NamedTuple):
    """The teacher's scores, and its states less their mean."""

    scores: Readings
    states: Readings


def _read(
    function: Callable[[Tensor], Tensor],
    encode: Callable[[list[str]], list[list[int]]],
    texts: Iterable[str],
    path: Path,
) -> Readings:
    known: Readings = {}
    if path.exists():
        saved = torch.load(path)
        known = dict(zip(saved["texts"], saved["rows"].numpy(), strict=True))
    wanted = sorted(set(texts))
    missing = [text for text in wanted if text not in known]
    for start in range(0, len(missing), _SAVE_EVERY):
        part = missing[start : start + _SAVE_EVERY]
        known |= zip(part, batches.apply(function, encode(part)).half().numpy(), strict=True)
        rows = torch.from_numpy(np.stack(list(known.values())))
        torch.save({"texts": list(known), "rows": rows}, path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)
        logging.info("%s: %d of %d texts", path.stem, start + len(part), len(missing))
    return {text: known[text] for text in wanted}


def embeddings(texts: Iterable[str], work: Path) -> Readings:
    """By the whole sentence model that the student was cut from."""
    return _read(network.pretrained(STUDENT), vocabulary.encode, texts, work / "embeddings.pt")


def english_scores(texts: Iterable[str], work: Path) -> Readings:
    """By the English model, which has seen more English than the teacher, and no `reporting`."""
    released = checkpoint.load(checkpoint.MODELS / "tidewatch-minilm")
    encoder = Network(released.bert, mean_pooled=False).eval()

    def scores(ids: Tensor) -> Tensor:
        state = encoder(ids)
        unknown = torch.full((len(ids), len(REPORTING.labels)), torch.nan)
        return probabilities(torch.cat([*(h(state) for h in released.heads.values()), unknown], 1))

    def encode(part: list[str]) -> list[list[int]]:
        return [encoding.ids for encoding in released.tokenizer.encode_batch(part)]

    return _read(scores, encode, texts, work / "english-scores.pt")


def by_teacher(teacher: Network, texts: Iterable[str], work: Path) -> Taught:
    def both(ids: Tensor) -> Tensor:
        state = teacher(ids)
        return torch.cat([probabilities(teacher.heads(state)), state], 1)

    rows = _read(both, vocabulary.encode, texts, work / "teacher-scores.pt")
    mean = np.stack(list(rows.values())).mean(0, np.float32)[len(COLUMN) :].astype(np.float16)
    scores = {text: row[: len(COLUMN)] for text, row in rows.items()}
    return Taught(scores, {text: row[len(COLUMN) :] - mean for text, row in rows.items()})
