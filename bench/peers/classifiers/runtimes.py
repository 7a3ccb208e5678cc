"""From batches of ids to first tokens' states. With a batch on each core, no thread waits for another.

Each loads only its own library, so that its start and its memory are its own.
"""

import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from peers.classifiers.batching import pad

# ONNX Runtime reads the first as it loads. Without the second, OpenVINO and NNCF send nothing.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

CORES = len(os.sched_getaffinity(0))
INPUTS = ("input_ids", "attention_mask")

Batch: TypeAlias = list[list[int]]
States: TypeAlias = NDArray[np.float32]
Encoder: TypeAlias = Callable[[list[Batch]], Iterable[States]]


def feed(batch: Batch) -> dict[str, Any]:
    return dict(zip(INPUTS, pad(batch), strict=True))


def onnxruntime(folder: Path) -> Encoder:
    """Install the version of scorer/pom.xml: 1.32 has a slower norm, which would flatter Tidewatch."""
    from onnxruntime import InferenceSession, SessionOptions

    options = SessionOptions()
    options.intra_op_num_threads = 1
    session = InferenceSession(folder / "int8.onnx", options, providers=["CPUExecutionProvider"])
    return partial(ThreadPoolExecutor(CORES).map, lambda batch: session.run(None, feed(batch))[0])


def ctranslate2(folder: Path) -> Encoder:
    # Its converters would load these, and are not needed here.
    sys.modules["torch"] = sys.modules["transformers"] = None  # type: ignore[assignment]
    import ctranslate2

    encoder = ctranslate2.Encoder(
        str(folder / "int8"), compute_type="int8", inter_threads=CORES, intra_threads=1
    )

    def run(batch: Batch) -> States:
        return np.array(encoder.forward_batch(batch).last_hidden_state)[:, 0].copy()

    return partial(ThreadPoolExecutor(CORES).map, run)


def openvino(folder: Path) -> Encoder:
    import openvino

    settings = {"PERFORMANCE_HINT": "THROUGHPUT", "NUM_STREAMS": CORES}
    compiled = openvino.Core().compile_model(folder / "int8.xml", "CPU", settings)
    queue = openvino.AsyncInferQueue(compiled, 2 * CORES)

    def run(batches: list[Batch]) -> list[States]:
        results: dict[int, States] = {}

        def keep(request: Any, number: int) -> None:
            results[number] = request.get_output_tensor().data.copy()

        queue.set_callback(keep)
        for number, batch in enumerate(batches):
            queue.start_async(feed(batch), number)
        queue.wait_all()
        return [results[number] for number in sorted(results)]

    return run


RUNTIMES = {each.__name__: each for each in (onnxruntime, ctranslate2, openvino)}
