"""An encoder with all heads, with a forward pass written for training on a CPU."""

import json
from pathlib import Path

import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import BertConfig, BertModel

import vocabulary
from heads import COLUMN
from sources import Pretrained

_DROPOUT = 0.1
_TEACHER_WIDTH = 768
_SHAPE = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads")


def fast_products() -> torch.autocast:
    """Products in bfloat16 are four times as fast where the processor has them."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


class Network(nn.Module):
    """A post's state is the mean over its tokens, or else that of its first token."""

    def __init__(self, bert: BertModel, mean_pooled: bool) -> None:
        super().__init__()
        width = bert.config.hidden_size
        self.bert, self.mean_pooled = bert, mean_pooled
        self.bert.embeddings.word_embeddings.sparse = True
        self.heads = nn.Linear(width, len(COLUMN))
        self.embedding = nn.Linear(width, width)
        # Predicts the teacher's state, which holds more than its scores do. It is not exported.
        self.teacher_state = nn.Linear(width, _TEACHER_WIDTH)
        for parameter in (*self.heads.parameters(), self.embedding.bias):
            nn.init.zeros_(parameter)
        nn.init.eye_(self.embedding.weight)
        # Drawing dropout masks takes an eighth of a step; slices of one long mask are free.
        self.noise = ((torch.rand(1 << 22) >= _DROPOUT) / (1 - _DROPOUT)).bfloat16()

    def forward(self, ids: Tensor) -> Tensor:
        return self.pooled(self.states(ids)[-1], ids)

    def pooled(self, state: Tensor, ids: Tensor) -> Tensor:
        if not self.mean_pooled:
            return state[:, 0]
        real = ids != 0
        return (state * real[..., None]).sum(1) / real.sum(1, keepdim=True)

    def states(self, ids: Tensor) -> list[Tensor]:
        """Each layer's output. The last layer runs only for the tokens that are pooled."""
        state, states = self.bert.embeddings(ids), []
        with fast_products():
            for layer in self.bert.encoder.layer:
                first_only = layer is self.bert.encoder.layer[-1] and not self.mean_pooled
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
        mask = torch.where(real, 0.0, -1e4).to(q.dtype)[:, None, None, :]
        weights = (q @ k.transpose(2, 3) * q.shape[-1] ** -0.5 + mask).softmax(-1)
        attended = part("attention.output.dense")((weights @ v).transpose(1, 2).flatten(2))
        return part("attention.output.LayerNorm")(queries + self._drop(attended))

    def activate(self, inner: Tensor) -> Tensor:
        return F.relu(inner) if self.bert.config.hidden_act == "relu" else F.gelu(inner)

    def feed(self, layer: nn.Module, state: Tensor) -> Tensor:
        part = layer.get_submodule
        return part("output.dense")(self.activate(part("intermediate.dense")(state)))

    def _drop(self, x: Tensor) -> Tensor:
        if not self.training or not x.requires_grad:
            return x
        start = int(torch.randint(len(self.noise) - x.numel(), ()))
        return x * self.noise[start : start + x.numel()].view(x.shape)


def pretrained(source: Pretrained) -> Network:
    """A sentence model as a BERT with our vocabulary."""
    config_file, weights = (
        hf_hub_download(source.name, name, revision=source.revision)
        for name in ("config.json", "model.safetensors")
    )
    stock, tensors = json.loads(Path(config_file).read_text(encoding="utf-8")), load_file(weights)
    words, positions = (f"embeddings.{kind}_embeddings.weight" for kind in ("word", "position"))
    first = 2 if stock["model_type"] == "xlm-roberta" else 0
    tensors[words] = vocabulary.embeddings(tensors[words])
    tensors[positions] = tensors[positions][first : first + vocabulary.MAX_TOKENS]
    config = BertConfig(
        **{name: stock[name] for name in (*_SHAPE, "layer_norm_eps", "type_vocab_size")},
        vocab_size=len(tensors[words]),
        max_position_embeddings=vocabulary.MAX_TOKENS,
    )
    bert = BertModel(config, add_pooling_layer=False)
    bert.load_state_dict({name: tensors[name] for name in bert.state_dict()})
    return Network(bert, mean_pooled=True).eval()
