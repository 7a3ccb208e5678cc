"""The network, and its training. A text is the weighted sum of its words' hashed n-grams."""

import logging
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from . import features
from .samples import Batch, Sampler

WIDTH = 24
_STEPS = 5000
_BATCH = 2048
_RATE = 0.03
_DECAY = 0.03
_DROPPED = 0.15


class Network(NamedTuple):
    table: torch.Tensor
    output: torch.Tensor
    bias: torch.Tensor


def fit(sampler: Sampler) -> Network:
    generator, rng = torch.Generator().manual_seed(0), np.random.default_rng(2)
    scripts = np.array([of.script for of in sampler.classes])
    other_script = torch.from_numpy(scripts[:, None] != scripts)
    network = Network(
        torch.zeros(features.ROWS, WIDTH),
        (torch.randn(len(scripts), WIDTH, generator=generator) * 0.3).requires_grad_(),
        torch.tensor([of.share for of in sampler.classes]).log().requires_grad_(),
    )
    gradient = network.table.grad = torch.zeros_like(network.table)
    # A large epsilon keeps the rows that are rarely seen from taking full steps.
    optimiser = torch.optim.AdamW(
        [{"params": network[:1], "eps": 3e-6}, {"params": network[1:], "lr": _RATE / 5}],
        lr=_RATE,
        betas=(0.9, 0.99),
        weight_decay=_DECAY,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, _STEPS)
    for step in range(1, _STEPS + 1):
        batch = sampler.batch(_BATCH)
        rows, scales, owners = _features(batch, rng)
        texts = _sums(network.table, rows, scales, owners, _BATCH).requires_grad_()
        classes = torch.from_numpy(batch.classes)
        logits = functional.linear(texts, network.output, network.bias)
        loss = functional.cross_entropy(logits.masked_fill(other_script[classes], -1e4), classes)
        network.output.grad = network.bias.grad = None
        loss.backward()
        # The table's gradient is the same sum the other way round, which is faster than autograd's.
        assert texts.grad is not None
        gradient.copy_(_sums(texts.grad, owners, scales, rows, features.ROWS))
        optimiser.step()
        schedule.step()
        if step % 1000 == 0:
            logging.info("language step %d: loss %.3f", step, loss.item())
    return Network(*(part.detach() for part in network))


def _features(batch: Batch, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each feature's row, its scale and its sample. Some are dropped, and the rest make up."""
    rows, counts = features.of_words(batch.letters)
    totals = np.bincount(batch.samples, batch.weights)
    scales = batch.weights / np.sqrt(counts * totals[batch.samples]) / (1 - _DROPPED)
    kept = rng.random(len(rows), np.float32) >= _DROPPED
    scales = np.repeat(scales.astype(np.float32), counts)
    return rows[kept], scales[kept], np.repeat(batch.samples, counts)[kept]


def _sums(
    table: torch.Tensor, rows: np.ndarray, scales: np.ndarray, owners: np.ndarray, count: int
) -> torch.Tensor:
    """For each of `count` owners, the sum of its scaled rows."""
    order = np.sort(owners << 32 | np.arange(len(owners))) & 0xFFFFFFFF
    sizes = np.bincount(owners, minlength=count)
    return functional.embedding_bag(
        torch.from_numpy(rows[order]),
        table,
        torch.from_numpy(sizes.cumsum() - sizes),
        mode="sum",
        per_sample_weights=torch.from_numpy(scales[order]),
    )
