"""Packs a trained network as a model folder."""

import random
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import BertModel

import batches
import checkpoint
import vocabulary
from example import LANGUAGES
from heads import HEADS
from network import Network

# Word embeddings are most of the file, and the tokenizer's pieces much of a start's time.
_PIECES = 88_000
_SAMPLE = 5000
_STRONG_DIRECTIONS = 40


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


@torch.no_grad()
def _even_out_embedding(network: Network, texts: list[str]) -> None:
    """Centres the embedding, and shrinks its strongest directions to the strength of the rest.

    Those mostly tell length and style, and would make any two short texts look alike.
    """
    layer = network.embedding
    rows = batches.apply(lambda ids: layer(network(ids)), vocabulary.encode(texts))
    mean = rows.mean(0)
    _, strengths, directions = torch.linalg.svd(rows - mean, full_matrices=False)
    factors = (strengths[_STRONG_DIRECTIONS] / strengths).clamp(max=1)
    shrink = directions.T @ (factors[:, None] * directions)
    layer.bias.copy_(shrink @ (layer.bias - mean))
    layer.weight.copy_(shrink @ layer.weight)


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
    sample = texts[:3] + random.Random(0).sample(texts, _SAMPLE)
    ranges = input_ranges(bert, sample)
    _even_out_embedding(network, sample)
    rows = _kept_rows(texts)
    words = bert.embeddings.word_embeddings.weight[rows]
    bert.embeddings.word_embeddings = nn.Embedding.from_pretrained(words)
    bert.config.vocab_size = len(rows)
    tokenizer = vocabulary.tokenizer_of([vocabulary.pieces()[row] for row in rows])
    model = checkpoint.Checkpoint(bert, heads, network.embedding, tokenizer, settings, ranges)
    checkpoint.save(model, folder)
