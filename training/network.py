"""An encoder with all four heads, with a forward pass written for training on a CPU."""

from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from transformers import BertModel

import checkpoint
import vocabulary
from heads import COLUMN, HEADS
from vocabulary import BASE_MODEL, BASE_REVISION

_DROPOUT = 0.1


class Network(nn.Module):
    def __init__(self, bert: BertModel) -> None:
        super().__init__()
        width = bert.config.hidden_size
        self.bert = bert
        self.bert.embeddings.word_embeddings.sparse = True
        self.heads = nn.Linear(width, len(COLUMN))
        self.embedding = nn.Linear(width, width)
        for parameter in (*self.heads.parameters(), self.embedding.bias):
            nn.init.zeros_(parameter)
        nn.init.eye_(self.embedding.weight)
        # Drawing dropout masks takes an eighth of a step; slices of one long mask are free.
        self.noise = (torch.rand(1 << 22) >= _DROPOUT) / (1 - _DROPOUT)

    def forward(self, ids: Tensor, mean_pooled: bool = False) -> Tensor:
        """Returns the first token's last hidden state, or the mean over all tokens."""
        state = self.states(ids, whole_last=mean_pooled)[-1]
        if not mean_pooled:
            return state[:, 0]
        real = ids != 0
        return (state * real[..., None]).sum(1) / real.sum(1, keepdim=True)

    def states(self, ids: Tensor, whole_last: bool = False) -> list[Tensor]:
        """Each layer's output. The last layer runs for the first token alone, unless asked."""
        state, states = self.bert.embeddings(ids), []
        for layer in self.bert.encoder.layer:
            first_only = layer is self.bert.encoder.layer[-1] and not whole_last
            state = self.attend(layer, state[:, :1] if first_only else state, state, ids != 0)
            state = layer.output.LayerNorm(state + self._drop(self.feed(layer, state)))
            states.append(state)
        return states

    def attend(self, layer: nn.Module, queries: Tensor, state: Tensor, real: Tensor) -> Tensor:
        part = layer.get_submodule
        heads = self.bert.config.num_attention_heads
        q, k, v = (
            part(f"attention.self.{name}")(x).unflatten(2, (heads, -1)).transpose(1, 2)
            for name, x in (("query", queries), ("key", state), ("value", state))
        )
        mask = torch.where(real, 0.0, -1e4)[:, None, None, :]
        weights = (q @ k.transpose(2, 3) * q.shape[-1] ** -0.5 + mask).softmax(-1)
        attended = part("attention.output.dense")((weights @ v).transpose(1, 2).flatten(2))
        return part("attention.output.LayerNorm")(queries + self._drop(attended))

    def feed(self, layer: nn.Module, state: Tensor) -> Tensor:
        part = layer.get_submodule
        return part("output.dense")(F.gelu(part("intermediate.dense")(state)))

    def _drop(self, x: Tensor) -> Tensor:
        if not self.training or not x.requires_grad:
            return x
        start = int(torch.randint(len(self.noise) - x.numel(), ()))
        return x * self.noise[start : start + x.numel()].view(x.shape)


def pretrained() -> Network:
    bert = BertModel.from_pretrained(BASE_MODEL, revision=BASE_REVISION, add_pooling_layer=False)
    vocabulary.seed_emoji(bert.embeddings.word_embeddings.weight)
    return Network(bert)


def restored(folder: Path) -> Network:
    """The network of a model folder."""
    saved = checkpoint.load(folder)
    network, heads = Network(saved.bert), [saved.heads[head.task] for head in HEADS]
    weight, bias = torch.cat([h.weight for h in heads]), torch.cat([h.bias for h in heads])
    network.heads, network.embedding = checkpoint.linear(weight, bias), saved.embedding
    return network.eval()
