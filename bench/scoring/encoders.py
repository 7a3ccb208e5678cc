"""The encoders with which a GPU is checked."""

import functools
import json
import shutil
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from transformers import BertConfig, BertModel

from harness import BUNDLED, ROOT, clean_posts

sys.path.insert(0, str(ROOT / "training"))
import checkpoint

CACHE = ROOT / "bench" / "target"


class Classifier(nn.Module):
    """A model folder in PyTorch: from padded ids to a row of probabilities for each post."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        model = checkpoint.load(folder)
        self.folder = folder
        self.bert = model.bert
        self.heads = nn.ModuleDict(model.heads)
        self.settings = model.settings
        self.eval().requires_grad_(False)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.probabilities(self.bert(ids, mask).last_hidden_state[:, 0])

    def probabilities(self, state: Tensor) -> Tensor:
        outputs = []
        for head in self.settings["heads"]:
            logits = self.heads[head["task"]](state).float()
            sigmoid = head["activation"] == "sigmoid"
            outputs.append(logits.sigmoid() if sigmoid else logits.softmax(1))
        return torch.cat(outputs, 1)


def base_size(calibration: list[str]) -> Path:
    """BERT-base with seeded random weights, which cost as much to multiply as trained ones."""
    folder = CACHE / "base-size"
    if (folder / "config.json").exists():
        return folder
    torch.manual_seed(1)
    bundled = checkpoint.load(BUNDLED)
    # Twice the usual spread, or all posts would get nearly the same scores.
    config = BertConfig(vocab_size=bundled.bert.config.vocab_size, initializer_range=0.04)
    bert = BertModel(config, add_pooling_layer=False).eval().requires_grad_(False)
    tensors = dict(bert.state_dict())
    outputs = {f"heads.{task}": head.out_features for task, head in bundled.heads.items()}
    for name, size in (outputs | {"embedding": bundled.embedding.out_features}).items():
        tensors |= nn.Linear(config.hidden_size, size).state_dict(prefix=f"{name}.")

    def record(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks = inputs[0].abs().amax((0, 1))
        tensors[name] = peaks.maximum(tensors.get(name, peaks))

    for name, module in bert.named_modules():
        if isinstance(module, nn.Linear):
            module.register_forward_pre_hook(functools.partial(record, f"{name}.input_range"))
    for encoding in bundled.tokenizer.encode_batch(calibration):
        bert(torch.tensor([encoding.ids]))
    folder.mkdir(parents=True, exist_ok=True)
    save_file(tensors, folder / "model.safetensors")
    shutil.copy(BUNDLED / "tokenizer.json", folder)
    settings = config.to_diff_dict() | {"tidewatch": bundled.settings | {"name": "base-size"}}
    (folder / "config.json").write_text(json.dumps(settings), encoding="utf-8")
    return folder


def encoders(data: Path) -> dict[str, Path]:
    return {"bundled": BUNDLED, "base-size": base_size(clean_posts(data)["long"][-16:])}
