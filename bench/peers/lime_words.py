"""The lime package over ONNX Runtime in int8: MODEL TOKENIZER TEXTS SAMPLES. Prints JSON lines."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from lime.lime_text import LimeTextExplainer

from peers.batching import SortedBatches, pad, tokenizer_in

BATCH_TOKENS = 256


def main() -> None:
    model, tokenizer, texts, samples = sys.argv[1:]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    inputs = [each.name for each in session.get_inputs()]
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))

    def run(batch: list[list[int]]) -> Any:
        return session.run(None, dict(zip(inputs, pad(batch), strict=True)))[0]

    def score(copies: list[str]) -> Any:
        encodings = tokenizer_in(Path(tokenizer)).encode_batch_fast(copies)
        posts = SortedBatches([encoding.ids for encoding in encodings], BATCH_TOKENS)
        return posts.restore(pool.map(run, posts.batches))

    labels = range(score(["a"]).shape[1])
    explainer = LimeTextExplainer(feature_selection="none", random_state=1)
    for text in Path(texts).read_text(encoding="utf-8").splitlines():
        explained = explainer.explain_instance(text, score, labels, num_samples=int(samples))
        print(json.dumps([dict(explained.as_list(label)) for label in labels]))


if __name__ == "__main__":
    main()
