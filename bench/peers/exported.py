"""The encoders as ONNX files, from which the peers make their own. Nothing here is timed."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor
from transformers.models.bert.modeling_bert import BertSelfAttention

from peers.batching import pad
from scoring.encoders import CACHE, Classifier

INPUTS = ("input_ids", "attention_mask")


class Spelled(torch.nn.Module):
    """BERT with attention spelled as the peers' optimizers expect, which transformers 5's is not."""

    def __init__(self, model: Classifier) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        state = self.model.bert.embeddings(ids, torch.zeros_like(ids))
        bias = (1.0 - mask[:, None, None, :].float()) * -1e4
        for layer in self.model.bert.encoder.layer:
            attended = self.attend(layer.attention.self, state, bias)
            state = layer.feed_forward_chunk(layer.attention.output(attended, state))
        return self.model.probabilities(state[:, 0])

    def attend(self, weights: BertSelfAttention, state: Tensor, bias: Tensor) -> Tensor:
        heads, size = weights.num_attention_heads, weights.attention_head_size
        q, k, v = (
            x.view(*x.shape[:2], heads, size).permute(0, 2, 1, 3)
            for x in (weights.query(state), weights.key(state), weights.value(state))
        )
        mixed = ((q @ k.transpose(2, 3) / size**0.5 + bias).softmax(-1) @ v).permute(0, 2, 1, 3)
        return mixed.reshape(*mixed.shape[:2], heads * size)


def cached(model: Classifier, name: str, make: Callable[[Path], object]) -> Path:
    """A folder that `make` fills once for these weights."""
    with (model.folder / "model.safetensors").open("rb") as weights:
        digest = hashlib.sha256(weights.read()).hexdigest()[:16]
    folder = CACHE / "peers" / digest / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(dir=folder.parent))
        make(scratch)
        scratch.rename(folder)
    return folder


def plain_onnx(model: Classifier) -> Path:
    def export(folder: Path) -> None:
        probe = pad(model.tokenize(["What a lovely day", "I am so afraid of the storm tonight"]))
        torch.onnx.export(
            Spelled(model).eval(),
            tuple(map(torch.from_numpy, probe)),
            folder / "model.onnx",
            input_names=list(INPUTS),
            dynamic_axes={name: {0: "posts", 1: "tokens"} for name in INPUTS},
            opset_version=17,
            dynamo=False,
        )

    return cached(model, "plain", export) / "model.onnx"
