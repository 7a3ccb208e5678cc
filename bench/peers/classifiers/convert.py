"""Quantizes a model for a runtime, which is not timed. Arguments: MODEL RUNTIME TEXTS FOLDER."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from transformers import BertModel, PreTrainedTokenizerFast
from transformers.models.bert.modeling_bert import BertSelfAttention

from peers.classifiers.batching import pad
from peers.classifiers.networks import Network, load
from peers.classifiers.runtimes import INPUTS


class Spelled(torch.nn.Module):
    """BERT with attention spelled as the peers' optimizers expect, which transformers 5's is not."""

    def __init__(self, bert: BertModel) -> None:
        super().__init__()
        self.bert = bert

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        state = self.bert.embeddings(ids, torch.zeros_like(ids))
        bias = (1.0 - mask[:, None, None, :].float()) * -1e4
        for layer in self.bert.encoder.layer:
            attended = self.attend(layer.attention.self, state, bias)
            state = layer.feed_forward_chunk(layer.attention.output(attended, state))
        return state[:, 0]

    def attend(self, weights: BertSelfAttention, state: Tensor, bias: Tensor) -> Tensor:
        heads, size = weights.num_attention_heads, weights.attention_head_size
        q, k, v = (
            x.view(*x.shape[:2], heads, size).permute(0, 2, 1, 3)
            for x in (weights.query(state), weights.key(state), weights.value(state))
        )
        mixed = ((q @ k.transpose(2, 3) / size**0.5 + bias).softmax(-1) @ v).permute(0, 2, 1, 3)
        return mixed.reshape(*mixed.shape[:2], heads * size)


def plain_onnx(network: Network, rows: list[list[int]], scratch: Path) -> str:
    torch.onnx.export(
        Spelled(network.bert).eval(),
        tuple(map(torch.from_numpy, pad(rows[:2]))),
        scratch / "plain.onnx",
        input_names=list(INPUTS),
        dynamic_axes={name: {0: "posts", 1: "tokens"} for name in INPUTS},
        opset_version=17,
        dynamo=False,
    )
    return str(scratch / "plain.onnx")


def onnxruntime(network: Network, rows: list[list[int]], scratch: Path, folder: Path) -> None:
    """Fused by its transformers optimizer, in dynamic int8."""
    from onnx import TensorProto
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    config = network.bert.config
    plain = plain_onnx(network, rows, scratch)
    fused = optimize_model(plain, "bert", config.num_attention_heads, config.hidden_size)
    if len(fused.get_nodes_by_op_type("Attention")) != config.num_hidden_layers:
        raise SystemExit("The optimizer did not fuse attention, so this peer would be too slow.")
    quantize_dynamic(
        fused.model,
        folder / "int8.onnx",
        per_channel=True,
        reduce_range=True,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )


def openvino(network: Network, rows: list[list[int]], scratch: Path, folder: Path) -> None:
    """Static int8, by NNCF's recipe for transformers."""
    import nncf
    import openvino

    quantized = nncf.quantize(
        openvino.Core().read_model(plain_onnx(network, rows, scratch)),
        nncf.Dataset([dict(zip(INPUTS, pad([row]), strict=True)) for row in rows]),
        model_type=nncf.ModelType.TRANSFORMER,
        subset_size=len(rows),
    )
    openvino.save_model(quantized, folder / "int8.xml", compress_to_fp16=False)


def ctranslate2(network: Network, rows: list[list[int]], scratch: Path, folder: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    # The converter wants a pooler and an unknown token, and neither is used.
    bert = BertModel(network.bert.config)
    bert.load_state_dict(network.bert.state_dict(), strict=False)
    bert.save_pretrained(scratch)
    file, unknown = str(folder / "tokenizer.json"), network.tokenizer.id_to_token(0)
    PreTrainedTokenizerFast(tokenizer_file=file, unk_token=unknown).save_pretrained(scratch)
    TransformersConverter(str(scratch)).convert(str(folder / "int8"), quantization="int8")


def main(model: str, runtime: str, texts: str, target: str) -> None:
    network, folder = load(model), Path(target)
    network.tokenizer.save(str(folder / "tokenizer.json"))
    head = {name: tensor.detach().numpy() for name, tensor in network.head.items()}
    np.savez(folder / "head.npz", allow_pickle=False, **head)
    calibration = Path(texts).read_text(encoding="utf-8").splitlines()
    rows = [encoding.ids for encoding in network.tokenizer.encode_batch(calibration)]
    convert = {each.__name__: each for each in (onnxruntime, openvino, ctranslate2)}[runtime]
    with tempfile.TemporaryDirectory() as scratch:
        convert(network, rows, Path(scratch), folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
