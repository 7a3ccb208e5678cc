"""What a network is trained towards: labels, a sentence embedding, or another network."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from batches import Batch
from heads import HEADS
from network import Network

# From a network and a batch to the loss, and its parts for the log.
Objective: TypeAlias = Callable[[Network, Batch], tuple[Tensor, Sequence[Tensor]]]

_TYPICAL_BATCH = 40
_HEAD_WEIGHT = {"toxicity": 0.7, "emotion": 0.6, "sentiment": 1, "suicide": 0.7, "reporting": 0.6}
_EMBEDDING_WEIGHT = 2.5
_STATE_WEIGHT = 2


def task_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy summed over every label that is known."""
    known, targets = ~targets.isnan(), targets.nan_to_num()
    total = torch.zeros(())
    for head in HEADS:
        z, y = logits[:, head.columns], targets[:, head.columns]
        if head.activation == "sigmoid":
            losses = F.binary_cross_entropy_with_logits(z, y, reduction="none")
        else:
            losses = -y * z.log_softmax(1)
        total = total + _HEAD_WEIGHT[head.task] * (losses * known[:, head.columns]).sum()
    return total


def _tasks(network: Network, state: Tensor, batch: Batch) -> Tensor:
    return task_loss(network.heads(state), batch.targets) / _TYPICAL_BATCH


def labels(network: Network, batch: Batch) -> tuple[Tensor, Sequence[Tensor]]:
    loss = _tasks(network, network(batch.ids), batch)
    return loss, [loss]


def imitation(original: Network) -> Objective:
    """The labels, and the lower states and the embedding of the model that it was cut from."""

    def objective(network: Network, batch: Batch) -> tuple[Tensor, Sequence[Tensor]]:
        # Dropout would only blur what is to be copied.
        *lower, last = network.eval().states(batch.ids)
        with torch.no_grad():
            theirs = original.eval().states(batch.ids)
        errors = [
            (ours - their).square().sum(-1) / their.square().sum(-1)
            for ours, their in zip(lower, theirs, strict=False)
        ]
        states = torch.stack(errors)[:, batch.ids != 0].mean()
        wanted = original.pooled(theirs[-1], batch.ids)
        embedding = 1 - F.cosine_similarity(network.embedding(last[:, 0]), wanted).mean()
        tasks = _tasks(network, last[:, 0], batch)
        loss = tasks + _STATE_WEIGHT * states + 2 * _EMBEDDING_WEIGHT * embedding
        return loss, [tasks, states, embedding]

    return objective


def _distance(ours: Tensor, wanted: list[np.ndarray | None]) -> Tensor:
    """Cosine distance, summed over the rows that have a wanted vector."""
    rows = [row for row, vector in enumerate(wanted) if vector is not None]
    if not rows:
        return torch.zeros(())
    known = torch.from_numpy(np.stack([v for v in wanted if v is not None])).float()
    return (1 - F.cosine_similarity(ours[rows], known)).sum() / _TYPICAL_BATCH


def distillation(network: Network, batch: Batch) -> tuple[Tensor, Sequence[Tensor]]:
    """The labels, and whatever the larger models have said of each text."""
    state = network(batch.ids)
    tasks = _tasks(network, state, batch)
    states = _distance(network.teacher_state(state), [e.state for e in batch.examples])
    embedding = _distance(network.embedding(state), [e.embedding for e in batch.examples])
    loss = tasks + _STATE_WEIGHT * states + _EMBEDDING_WEIGHT * embedding
    return loss, [tasks, states, embedding]
