"""How fast an encoder could run if it did nothing but its int8 matrix products."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from transformers import BertConfig

from harness import CORES
from peers.on_onnx_runtime import onnxruntime

ROWS, WIDTH, REPEATS = 960, 768, 30


def multiplications(config: BertConfig, tokens: int) -> int:
    """For one post, with the last layer computed for its first token only."""
    layer = config.hidden_size * (4 * config.hidden_size + 2 * config.intermediate_size)
    return layer * ((config.num_hidden_layers - 1) * tokens + 1)


def multiplications_a_second() -> float:
    """ONNX Runtime's bare integer product on every core, at its best of five."""
    random = np.random.default_rng(1)
    weights = numpy_helper.from_array(random.integers(-64, 64, (WIDTH, WIDTH), np.int8), "w")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "w"], ["y"])],
        "limit",
        [helper.make_tensor_value_info("x", TensorProto.UINT8, [ROWS, WIDTH])],
        [helper.make_tensor_value_info("y", TensorProto.INT32, [ROWS, WIDTH])],
        [weights],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    feed = {"x": random.integers(0, 256, (ROWS, WIDTH), np.uint8)}

    def multiply(_: int) -> None:
        for _ in range(REPEATS):
            session.run(None, feed)

    def seconds() -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(multiply, range(CORES)))
        return time.perf_counter() - start

    return CORES * REPEATS * ROWS * WIDTH * WIDTH / min(seconds() for _ in range(5))
