"""What a network is trained towards: labels, a sentence embedding, or another network."""

from collections.abc import Callable
from typing import TypeAlias

import torch
import torch.nn.functional as F
from torch import Tensor

from batches import Batch
from heads import HEADS, probabilities
from network import Network

# From a network, a batch and the step's number to the loss, and a cosine that shows the progress.
Objective: TypeAlias = Callable[[Network, Batch, int], tuple[Tensor, Tensor]]

_TYPICAL_BATCH = 36
_HEAD_WEIGHT = {"toxicity": 0.6, "emotion": 0.6, "sentiment": 1.0, "suicide": 0.7}
_EMBEDDING_WEIGHT = 5
_EMBEDDING_SHARE = 4  # one text in four, as each target costs a forward pass
_TEMPERATURE = 2
_STATE_WEIGHT = 3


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


def labels_and_embedding(anchor: Network) -> Objective:
    """The labels, while the first token also learns `anchor`'s sentence embedding."""

    def objective(network: Network, batch: Batch, step: int) -> tuple[Tensor, Tensor]:
        state = network(batch.ids)
        loss = task_loss(network.heads(state), batch.targets) / _TYPICAL_BATCH
        some = slice(step % min(_EMBEDDING_SHARE, len(state)), None, _EMBEDDING_SHARE)
        with torch.no_grad():
            wanted = anchor.eval()(batch.ids[some], mean_pooled=True)
        cosine = F.cosine_similarity(network.embedding(state[some]), wanted).mean()
        return loss + _EMBEDDING_WEIGHT * (1 - cosine), cosine

    return objective


def _relative_error(ours: Tensor, theirs: Tensor) -> Tensor:
    return (ours - theirs).square().sum(-1) / theirs.square().sum(-1)


def imitation(teacher: Network, label_weight: float) -> Objective:
    """The teacher's every state, its scores and its embedding, and the labels where known."""

    def objective(network: Network, batch: Batch, _: int) -> tuple[Tensor, Tensor]:
        # Dropout would only blur what is to be copied.
        *lower, last = network.eval().states(batch.ids)
        with torch.no_grad():
            *their_lower, their_last = teacher.eval().states(batch.ids)
            scores = probabilities(teacher.heads(their_last[:, 0]) / _TEMPERATURE)
            embedding = teacher.embedding(their_last[:, 0])
        errors = torch.stack(list(map(_relative_error, lower, their_lower)))
        states = errors[:, batch.ids != 0].mean() + _relative_error(last, their_last).mean()
        logits = network.heads(last[:, 0])
        tasks = _TEMPERATURE**2 * task_loss(logits / _TEMPERATURE, scores)
        tasks = tasks + label_weight * task_loss(logits, batch.targets)
        cosine = F.cosine_similarity(network.embedding(last[:, 0]), embedding).mean()
        loss = tasks / _TYPICAL_BATCH + _STATE_WEIGHT * states + _EMBEDDING_WEIGHT * (1 - cosine)
        return loss, cosine

    return objective
