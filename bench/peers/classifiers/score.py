"""Scores a file of texts with converted models, one after another, and saves the probabilities.

Prints the seconds for each size of batch, without the start. Arguments: TEXTS OUT RUNTIME
TOKENS,... FOLDER...
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from peers.classifiers.batching import SortedBatches
from peers.classifiers.runtimes import RUNTIMES, States

WARM_UP_TEXTS = 4


class Classifier:
    def __init__(self, runtime: str, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.encode = RUNTIMES[runtime](folder)
        self.head = dict(np.load(folder / "head.npz"))

    def score(self, texts: list[str], batch_tokens: int) -> States:
        rows = [encoding.ids for encoding in self.tokenizer.encode_batch_fast(texts)]
        posts = SortedBatches(rows, batch_tokens)
        states, head = posts.restore(self.encode(posts.batches)), self.head
        if "pooler_weight" in head:
            states = np.tanh(states @ head["pooler_weight"].T + head["pooler_bias"])
        odds = np.exp(states @ head["weight"].T + head["bias"])
        scores = odds / (1 + odds)
        for start, end in head["softmax"]:
            scores[:, start:end] = odds[:, start:end] / odds[:, start:end].sum(1, keepdims=True)
        return scores


def main(file: str, out: str, runtime: str, sizes: str, *folders: str) -> None:
    texts = Path(file).read_text(encoding="utf-8").splitlines()
    models = [Classifier(runtime, Path(folder)) for folder in folders]
    for model in models:
        model.score(texts[:WARM_UP_TEXTS], 1)
    seconds = {}
    for size in sizes.split(","):
        start = time.perf_counter()
        scores = np.hstack([model.score(texts, int(size)) for model in models])
        seconds[size] = time.perf_counter() - start
    np.save(out, scores)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
