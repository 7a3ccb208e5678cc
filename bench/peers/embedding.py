"""The bundled model's sentence embeddings, from the peers' int8 copy of it in ONNX Runtime."""

from pathlib import Path

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from peers.classifiers.batching import SortedBatches
from peers.classifiers.runtimes import States, onnxruntime

BATCH_TOKENS = 256


def embed(model: Path, converted: Path, texts: list[str]) -> States:
    """A row of length 1 for each text."""
    encodings = Tokenizer.from_file(str(converted / "tokenizer.json")).encode_batch_fast(texts)
    posts = SortedBatches([encoding.ids for encoding in encodings], BATCH_TOKENS)
    states = posts.restore(onnxruntime(converted)(posts.batches))
    with safe_open(model / "model.safetensors", "np") as weights:
        weight, bias = (weights.get_tensor(f"embedding.{part}") for part in ("weight", "bias"))
    rows = states @ weight.astype(np.float32).T + bias
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)
