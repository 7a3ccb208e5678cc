"""Reads and writes the model folder that the Java scorer loads."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import BertConfig, BertModel

MODELS = Path(__file__).parents[1] / "scorer/src/main/resources/org/tidewatch/scorer/bundled"
DEFAULT = MODELS / "tidewatch-multilingual"
MAX_BYTES = 50_000_000


@dataclass
class Checkpoint:
    """`heads` and `embedding` apply to the first token's last hidden state."""

    bert: BertModel
    heads: dict[str, nn.Linear]
    embedding: nn.Linear
    tokenizer: Tokenizer
    settings: dict[str, Any]
    input_ranges: dict[str, Tensor]

    @torch.no_grad()
    def score(self, text: str) -> dict[str, float]:
        """The fp32 reference: a probability for each `task.label`."""
        state = self.bert(torch.tensor([self.tokenizer.encode(text).ids])).last_hidden_state[0, 0]
        scores = {}
        for head in self.settings["heads"]:
            logits = self.heads[head["task"]](state)
            values = logits.sigmoid() if head["activation"] == "sigmoid" else logits.softmax(0)
            for label, value in zip(head["labels"], values.tolist(), strict=True):
                scores[f"{head['task']}.{label}"] = value
        return scores


def load(folder: str | Path) -> Checkpoint:
    """Returns the folder's model in fp32, ready for inference."""
    folder = Path(folder)
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    settings = config.pop("tidewatch")
    tensors = {
        name: tensor.float() for name, tensor in load_file(folder / "model.safetensors").items()
    }
    for name in [name for name in tensors if name.endswith("_scale")]:
        tensors[name.removesuffix("_scale")] *= tensors.pop(name)[:, None]
    input_ranges = {
        name.removesuffix(".input_range"): tensors.pop(name)
        for name in list(tensors)
        if name.endswith(".input_range")
    }

    def take_linear(name: str) -> nn.Linear:
        return linear(tensors.pop(f"{name}.weight"), tensors.pop(f"{name}.bias"))

    heads = {head["task"]: take_linear(f"heads.{head['task']}") for head in settings["heads"]}
    embedding = take_linear("embedding")
    bert = BertModel(BertConfig(**config), add_pooling_layer=False)
    bert.load_state_dict(tensors)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    return Checkpoint(bert.eval(), heads, embedding, tokenizer, settings, input_ranges)


def save(checkpoint: Checkpoint, folder: Path) -> None:
    """Stores the large matrices as int8 with a scale for each row."""
    tensors = {}
    for name, tensor in checkpoint.bert.state_dict().items():
        if tensor.dim() == 2 and (name.startswith("encoder.") or "word_embeddings" in name):
            scale = tensor.abs().amax(1).clamp(min=1e-12) / 127
            tensors[name] = (tensor / scale[:, None]).round().to(torch.int8)
            tensors[f"{name}_scale"] = scale
        else:
            tensors[name] = tensor
    modules = {f"heads.{task}": head for task, head in checkpoint.heads.items()}
    for prefix, module in {**modules, "embedding": checkpoint.embedding}.items():
        tensors |= module.state_dict(prefix=f"{prefix}.")
    tensors |= {f"{name}.input_range": value for name, value in checkpoint.input_ranges.items()}

    folder.mkdir(parents=True, exist_ok=True)
    weights = folder / "model.safetensors"
    save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, weights)
    weights.chmod(0o644)
    if weights.stat().st_size > MAX_BYTES:
        raise ValueError(f"{weights} is larger than {MAX_BYTES} bytes")
    config = checkpoint.bert.config.to_diff_dict() | {"tidewatch": checkpoint.settings}
    (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
    checkpoint.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


def linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    module = nn.Linear(weight.shape[1], weight.shape[0])
    module.load_state_dict({"weight": weight, "bias": bias})
    return module
