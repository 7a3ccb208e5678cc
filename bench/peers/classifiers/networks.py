"""Reads any of the peers' models as one BERT encoder, its tokenizer and its head."""

import sys
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import (
    AutoModel,
    AutoTokenizer,
    BertConfig,
    BertForSequenceClassification,
    BertModel,
    PreTrainedModel,
)

sys.path.insert(0, str(Path(__file__).parents[3] / "training"))
import checkpoint

MOST_TOKENS = 128
STAND_IN_LABELS = 20


@dataclass
class Network:
    """`head` has `weight`, `bias`, the spans of its `softmax` outputs, and any pooler's tensors."""

    bert: BertModel
    tokenizer: Tokenizer
    head: dict[str, Tensor]


def load(name: str) -> Network:
    network = from_tidewatch(Path(name)) if Path(name).is_dir() else from_hub(name)
    network.tokenizer.no_padding()
    network.tokenizer.enable_truncation(MOST_TOKENS)
    network.bert.eval().requires_grad_(False)
    return network


def from_tidewatch(folder: Path) -> Network:
    model = checkpoint.load(folder)
    layers, spans, start = [], [], 0
    for head in model.settings["heads"]:
        layers.append(model.heads[head["task"]])
        if head["activation"] == "softmax":
            spans.append((start, start + len(head["labels"])))
        start += len(head["labels"])
    return Network(model.bert, model.tokenizer, head_of(layers, spans))


def from_hub(name: str) -> Network:
    """A model that has no classifier stands in with a random one, which costs as much."""
    encoder = AutoModel.from_pretrained(name)
    if encoder.config.architectures == [BertForSequenceClassification.__name__]:
        whole = BertForSequenceClassification.from_pretrained(name)
        assert whole.bert.pooler
        head = head_of([whole.classifier], []) | whole.bert.pooler.dense.state_dict(
            prefix="pooler_"
        )
    else:
        torch.manual_seed(1)
        head = head_of([nn.Linear(encoder.config.hidden_size, STAND_IN_LABELS)], [])
    return Network(as_bert(encoder), AutoTokenizer.from_pretrained(name).backend_tokenizer, head)


def head_of(layers: list[nn.Linear], softmax: list[tuple[int, int]]) -> dict[str, Tensor]:
    return {
        "weight": torch.cat([layer.weight for layer in layers]),
        "bias": torch.cat([layer.bias for layer in layers]),
        "softmax": torch.tensor(softmax),
    }


def as_bert(encoder: PreTrainedModel) -> BertModel:
    """RoBERTa is BERT, but that its positions begin at 2."""
    weights = {name: w for name, w in encoder.state_dict().items() if "pooler" not in name}
    positions = "embeddings.position_embeddings.weight"
    weights[positions] = weights[positions][2 if encoder.config.model_type == "roberta" else 0 :]
    shape = (
        "vocab_size",
        "hidden_size",
        "num_hidden_layers",
        "num_attention_heads",
        "intermediate_size",
        "type_vocab_size",
        "layer_norm_eps",
    )
    settings = {key: getattr(encoder.config, key) for key in shape}
    config = BertConfig(max_position_embeddings=len(weights[positions]), **settings)
    bert = BertModel(config, add_pooling_layer=False)
    bert.load_state_dict(weights)
    return bert
