"""A dictionary or axes with ONNX Runtime and NumPy. Prints CSV.

MODEL CONVERTED dictionary TEXTS SEEDS EVERYDAY_FOLDER,
or MODEL CONVERTED axis WORDS POLE_FILE...
"""

import csv
import sys
from pathlib import Path
from typing import Any

import numpy as np

from peers.embedding import embed

FRAME = "they {}"
RIDGE = 4
DEVIATIONS = 3.5


def axis(poles: Any, words: Any) -> Any:
    """The poles are each pair's high word, then its low one."""
    centre = poles.mean(0)
    kernel = (poles - centre) @ (poles - centre).T
    ridge = RIDGE * kernel.diagonal().mean() * np.eye(len(poles))
    dual = np.linalg.solve(kernel + ridge, np.tile([1.0, -1.0], len(poles) // 2))
    return (words - centre) @ ((poles - centre).T @ dual)


def poles_in(file: str) -> list[str]:
    pairs = Path(file).read_text(encoding="utf-8").splitlines()[1:]
    return [word for pair in pairs for word in pair.split(",")]


def main(model: str, converted: str, kind: str, file: str, *definitions: str) -> None:
    def embedded(lists: list[list[str]], frame: str = "{}") -> Any:
        """In one call, which loads the model."""
        texts = [frame.format(text) for each in lists for text in each]
        rows = embed(Path(model), Path(converted), texts)
        return np.split(rows, np.cumsum([len(each) for each in lists[:-1]]))

    lines = Path(file).read_text(encoding="utf-8").splitlines()
    if kind == "dictionary":
        files = sorted(Path(definitions[1]).iterdir())
        references = [file.read_text(encoding="utf-8").splitlines() for file in files]
        posts, seeds, *everyday = embedded([lines, definitions[0].split(","), *references])
        concept = seeds.mean(0) / np.linalg.norm(seeds.mean(0))
        thresholds = {
            file.stem: (own @ concept).mean() + DEVIATIONS * (own @ concept).std(ddof=1)
            for file, own in zip(files, everyday, strict=True)
        }
        columns = [posts @ concept]
        caught = columns[0] >= thresholds["en"]
        print("Caught:", caught.sum(), file=sys.stderr)
    else:
        words, *poles = embedded([lines, *map(poles_in, definitions)], FRAME)
        columns = [axis(each, words) for each in poles]
    table = csv.writer(sys.stdout)
    table.writerow(["line", "column", "score"])
    for line, scores in enumerate(zip(*columns, strict=True)):
        table.writerows((line, column, score) for column, score in enumerate(scores))


if __name__ == "__main__":
    main(*sys.argv[1:])
