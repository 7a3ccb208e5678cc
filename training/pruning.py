"""Cuts a pretrained encoder down to fewer layers, with fewer and cheaper neurons."""

import copy
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from checkpoint import linear
from network import Network

_RIDGE = 1e-4


def _survivors(gram: Tensor, cross: Tensor, width: int) -> Tensor:
    """Drops, one at a time, the neuron that the others can best stand in for."""
    inverse = torch.linalg.inv(gram)
    weights = inverse @ cross
    alive = torch.ones(len(gram), dtype=torch.bool)
    for _ in range(len(gram) - width):
        harm = weights.square().sum(1) / inverse.diagonal()
        neuron = int(harm.masked_fill(~alive, torch.inf).argmin())
        column = inverse[:, neuron].clone()
        weights.addr_(column, weights[neuron].clone(), alpha=-1 / float(column[neuron]))
        inverse.addr_(column, column, alpha=-1 / float(column[neuron]))
        alive[neuron] = False
    return alive.nonzero()[:, 0]


def _narrow(layer: nn.Module, inputs: Tensor, wanted: Tensor, width: int) -> None:
    """Keeps `width` neurons, and fits their outputs to `wanted` by least squares."""
    widen = layer.get_submodule("intermediate.dense")
    active = F.relu(widen(inputs))
    active_mean = active.mean(0)
    active = active - active_mean
    gram, cross = (active.T @ active).double(), (active.T @ wanted).double()
    gram.diagonal().add_(_RIDGE * gram.diagonal().mean())
    kept = _survivors(gram, cross, width)
    fitted = torch.linalg.solve(gram[kept][:, kept], cross[kept]).float()
    bias = wanted.mean(0) - active_mean[kept] @ fitted
    layer.set_submodule("intermediate.dense", linear(widen.weight[kept], widen.bias[kept]))
    layer.set_submodule("output.dense", linear(fitted.T, bias))


@torch.no_grad()
def narrowed(wide: Network, layers: int, width: int, batches: Sequence[Tensor]) -> Network:
    """The first layers, with `width` ReLU neurons each. Each makes up for the errors before it."""
    narrow = copy.deepcopy(wide.eval())
    narrow.mean_pooled = False
    narrow.bert.encoder.layer = narrow.bert.encoder.layer[:layers]
    narrow.bert.config.update(
        {"num_hidden_layers": layers, "intermediate_size": width, "hidden_act": "relu"}
    )
    theirs = [wide.bert.embeddings(ids) for ids in batches]
    ours = list(theirs)
    for original, layer in zip(wide.bert.encoder.layer, narrow.bert.encoder.layer, strict=False):
        inputs, wanted = [], []
        for i, ids in enumerate(batches):
            real = ids != 0
            attended = wide.attend(original, theirs[i], theirs[i], real)
            target = attended + wide.feed(original, attended)
            theirs[i] = original.output.LayerNorm(target)
            ours[i] = narrow.attend(layer, ours[i], ours[i], real)
            inputs.append(ours[i][real])
            wanted.append((target - ours[i])[real])
        _narrow(layer, torch.cat(inputs), torch.cat(wanted), width)
        ours = [layer.output.LayerNorm(state + narrow.feed(layer, state)) for state in ours]
    return narrow
