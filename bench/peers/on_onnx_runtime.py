"""Python's ONNX Runtime: fused by its transformers optimizer, in dynamic int8.

Install the version of scorer/pom.xml: 1.32 has a slower layer norm, which would flatter Tidewatch.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# ONNX Runtime reads this as it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from onnx import TensorProto
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

from harness import CORES
from peers.batching import SortedBatches, pad
from peers.exported import INPUTS, cached, plain_onnx
from scoring.encoders import Classifier, Scores


class OnnxRuntime:
    name = "ONNX Runtime"

    def __init__(self, model: Classifier) -> None:
        self.model = model
        folder = cached(model, f"onnxruntime-{onnxruntime.__version__}", self.convert)
        options = onnxruntime.SessionOptions()
        # With a batch of its own, no thread waits for another. Runs release the GIL.
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(
            folder / "int8.onnx", options, providers=["CPUExecutionProvider"]
        )

    def convert(self, folder: Path) -> None:
        config = self.model.bert.config
        plain = str(plain_onnx(self.model))
        fused = optimize_model(plain, "bert", config.num_attention_heads, config.hidden_size)
        if len(fused.get_nodes_by_op_type("Attention")) != config.num_hidden_layers:
            raise SystemExit(
                "The optimizer did not fuse attention, so this peer would be too slow."
            )
        quantize_dynamic(
            fused.model,
            folder / "int8.onnx",
            per_channel=True,
            reduce_range=True,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )

    def score(self, texts: list[str], batch_tokens: int) -> Scores:
        def run(batch: list[list[int]]) -> Scores:
            return self.session.run(None, dict(zip(INPUTS, pad(batch), strict=True)))[0]

        posts = SortedBatches(self.model.tokenize(texts), batch_tokens)
        with ThreadPoolExecutor(CORES) as pool:
            return posts.restore(pool.map(run, posts.batches))
