"""The training loop. It saves as it goes, and a rerun continues where it stopped."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch

from batches import Source, mixture
from losses import Objective
from network import Network

_WARMUP_STEPS = 60
_SAVE_EVERY = 250
_LAYER_DECAY = 0.9
_HEAD_RATE = 1e-3


@dataclass(frozen=True)
class Schedule:
    """The rate holds steady, then falls linearly to `floor` of itself over the last steps.

    Below a frozen layer the word embeddings stay as they are too.
    """

    seed: int
    steps: int
    decay_steps: int
    rate: float
    floor: float = 0.0
    frozen_layers: int = 0

    def factor(self, step: int) -> float:
        remaining = min(1.0, (self.steps - step) / self.decay_steps)
        return min(1.0, (step + 1) / _WARMUP_STEPS) * (self.floor + (1 - self.floor) * remaining)


def _optimizers(network: Network, schedule: Schedule) -> list[torch.optim.Optimizer]:
    layers = network.bert.encoder.layer
    network.bert.requires_grad_(False)
    groups = [
        {"params": list(layer.requires_grad_().parameters()), "lr": schedule.rate * _LAYER_DECAY**i}
        for i, layer in enumerate(reversed(layers[schedule.frozen_layers :]))
    ]
    groups.append({"params": list(network.heads.parameters()), "lr": _HEAD_RATE})
    readouts = [*network.embedding.parameters(), *network.teacher_state.parameters()]
    groups.append({"params": readouts, "lr": _HEAD_RATE / 2})
    dense = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    if schedule.frozen_layers:
        return [dense]
    words = network.bert.embeddings.word_embeddings.weight.requires_grad_()
    return [dense, torch.optim.SparseAdam([words], lr=schedule.rate)]


def train(
    network: Network,
    sources: Sequence[Source],
    schedule: Schedule,
    path: Path,
    objective: Objective,
) -> Network:
    """Trains in place."""
    optimizers = _optimizers(network, schedule)
    rates = [(group, group["lr"]) for each in optimizers for group in each.param_groups]
    done = 0
    if path.exists():
        saved = torch.load(path)
        done = saved["step"]
        network.load_state_dict(saved["network"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)
        groups = [group for each in optimizers for group in each.param_groups]
        rates = [(group, rate) for group, (_, rate) in zip(groups, rates, strict=True)]
    dense = [p for group in optimizers[0].param_groups for p in group["params"]]
    if done == schedule.steps:
        return network.eval()
    network.train()
    recent = []
    stream = islice(mixture(sources, schedule.seed), done, schedule.steps)
    for step, batch in enumerate(stream, done):
        torch.manual_seed(schedule.seed * 1_000_000 + step)
        loss, parts = objective(network, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(dense, 2.0)
        for group, rate in rates:
            group["lr"] = rate * schedule.factor(step)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        recent.append([part.item() for part in parts])
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == schedule.steps:
            means = " ".join(f"{mean:.3f}" for mean in torch.tensor(recent).mean(0))
            logging.info("%s step %d: losses %s", path.stem, step + 1, means)
            recent.clear()
            states = [optimizer.state_dict() for optimizer in optimizers]
            partial = path.with_suffix(".partial")
            torch.save(
                {"step": step + 1, "network": network.state_dict(), "optimizers": states}, partial
            )
            partial.replace(path)
    return network.eval()
