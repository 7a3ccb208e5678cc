"""OpenVINO: static int8 by NNCF's recipe for transformers, with a stream on each core."""

import sys
from pathlib import Path
from typing import Any

# Without this package, OpenVINO and NNCF use stubs that send nothing.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import openvino

from harness import CORES
from peers.batching import SortedBatches, pad
from peers.exported import INPUTS, cached, plain_onnx
from scoring.encoders import Classifier, Scores


class OpenVino:
    name = "OpenVINO"

    def __init__(self, model: Classifier, calibration: list[str]) -> None:
        self.model = model
        self.calibration = calibration
        self.core = openvino.Core()
        folder = cached(model, f"openvino-{openvino.__version__.split('-')[0]}", self.convert)
        settings = {"PERFORMANCE_HINT": "THROUGHPUT", "NUM_STREAMS": CORES}
        compiled = self.core.compile_model(folder / "int8.xml", "CPU", settings)
        self.queue = openvino.AsyncInferQueue(compiled, 2 * CORES)

    def convert(self, folder: Path) -> None:
        import nncf  # It takes seconds.

        rows = self.model.tokenize(self.calibration)
        samples = [dict(zip(INPUTS, pad([row]), strict=True)) for row in rows]
        quantized = nncf.quantize(
            self.core.read_model(plain_onnx(self.model)),
            nncf.Dataset(samples),
            model_type=nncf.ModelType.TRANSFORMER,
            subset_size=len(samples),
        )
        openvino.save_model(quantized, folder / "int8.xml", compress_to_fp16=False)

    def score(self, texts: list[str], batch_tokens: int) -> Scores:
        posts = SortedBatches(self.model.tokenize(texts), batch_tokens)
        results: dict[int, Scores] = {}

        def keep(request: Any, number: int) -> None:
            results[number] = request.get_output_tensor().data.copy()

        self.queue.set_callback(keep)
        for number, batch in enumerate(posts.batches):
            self.queue.start_async(dict(zip(INPUTS, pad(batch), strict=True)), number)
        self.queue.wait_all()
        return posts.restore(results[number] for number in sorted(results))
