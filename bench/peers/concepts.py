"""A dictionary or axes with sentence-transformers and NumPy. Prints CSV.

ENCODER dictionary TEXTS SEEDS, or ENCODER axis WORDS POLE_FILE...
"""

import csv
import sys
from pathlib import Path
from typing import Any

import numpy as np
from sentence_transformers import SentenceTransformer

FRAME = "they {}"
RIDGE = 4


def main() -> None:
    encoder, kind, file, *definitions = sys.argv[1:]
    model = SentenceTransformer(encoder, device="cpu", local_files_only=True)

    def embed(texts: list[str], frame: str = "{}") -> Any:
        framed = [frame.format(text) for text in texts]
        return model.encode(framed, batch_size=128, normalize_embeddings=True)

    def axis(pole_file: str, words: Any) -> Any:
        pairs = Path(pole_file).read_text(encoding="utf-8").splitlines()[1:]
        poles = embed([word for pair in pairs for word in pair.split(",")], FRAME)
        centre = poles.mean(0)
        kernel = (poles - centre) @ (poles - centre).T
        ridge = RIDGE * kernel.diagonal().mean() * np.eye(len(poles))
        dual = np.linalg.solve(kernel + ridge, np.tile([1.0, -1.0], len(pairs)))
        return (words - centre) @ ((poles - centre).T @ dual)

    lines = Path(file).read_text(encoding="utf-8").splitlines()
    if kind == "dictionary":
        concept = embed(definitions[0].split(",")).mean(0)
        columns = [embed(lines) @ concept / np.linalg.norm(concept)]
    else:
        words = embed(lines, FRAME)
        columns = [axis(pole_file, words) for pole_file in definitions]
    table = csv.writer(sys.stdout)
    table.writerow(["line", "column", "score"])
    for line, scores in enumerate(zip(*columns, strict=True)):
        table.writerows((line, column, score) for column, score in enumerate(scores))


if __name__ == "__main__":
    main()
