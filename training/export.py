"""Packs a trained network as a model folder."""

import random
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import BertModel

import checkpoint
import vocabulary
from example import LANGUAGES
from heads import HEADS
from network import Network

# Word embeddings are most of the file, and the tokenizer's pieces much of a start's time.
_PIECES = 88_000
_RANGE_TEXTS = 5000


@torch.no_grad()
def input_ranges(bert: BertModel, texts: list[str]) -> dict[str, Tensor]:
    """The largest magnitude that each input channel of each encoder Linear sees."""
    ranges: dict[str, Tensor] = {}

    def record(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = inputs[0].float().abs().amax((0, 1))
        ranges[name] = torch.maximum(seen, ranges.get(name, seen))

    hooks = [
        module.register_forward_pre_hook(partial(record, name))
        for name, module in bert.named_modules()
        if isinstance(module, nn.Linear)
    ]
    same_length: dict[int, list[list[int]]] = {}
    for ids in vocabulary.encode(texts):
        same_length.setdefault(len(ids), []).append(ids)
    for rows in same_length.values():
        for batch in torch.tensor(rows).split(32):
            bert(batch)
    for hook in hooks:
        hook.remove()
    return ranges


def _kept_rows(texts: list[str]) -> list[int]:
    """Every piece of the texts, every single character, and then the commonest of the others."""
    pieces = vocabulary.pieces()
    needed = {row for ids in vocabulary.encode(texts) for row in ids}
    needed |= {row for row, piece in enumerate(pieces) if len(piece.text) == 1 or not piece.score}
    others = [row for row in range(len(pieces)) if row not in needed]
    return sorted([*needed, *others[: max(0, _PIECES - len(needed))]])


def export(
    network: Network, thresholds: Mapping[str, float], texts: list[str], folder: Path
) -> None:
    """`texts` should be as varied as real posts: the pieces and int8 scales come from them."""
    weight, bias = network.heads.weight, network.heads.bias
    heads = {h.task: checkpoint.linear(weight[h.columns], bias[h.columns]) for h in HEADS}
    settings = {
        "format": 1,
        "name": checkpoint.DEFAULT.name,
        "max_tokens": vocabulary.MAX_TOKENS,
        "languages": LANGUAGES,
        "heads": [
            {
                "task": head.task,
                "activation": head.activation,
                "labels": head.labels,
                "thresholds": [round(thresholds[label], 3) for label in head.labels],
            }
            for head in HEADS
        ],
    }
    bert = network.bert.eval()
    bert.config.architectures = ["BertModel"]
    ranges = input_ranges(bert, texts[:3] + random.Random(0).sample(texts, _RANGE_TEXTS))
    rows = _kept_rows(texts)
    words = bert.embeddings.word_embeddings.weight[rows]
    bert.embeddings.word_embeddings = nn.Embedding.from_pretrained(words)
    bert.config.vocab_size = len(rows)
    tokenizer = vocabulary.tokenizer_of([vocabulary.pieces()[row] for row in rows])
    model = checkpoint.Checkpoint(bert, heads, network.embedding, tokenizer, settings, ranges)
    checkpoint.save(model, folder)
