"""Prints the place of each text's best description.

Arguments: TEXTS DESCRIPTIONS, and then `embedding` MODEL CONVERTED or `entailment` MODEL@COMMIT.
"""

import sys
from pathlib import Path
from typing import Any

PAIRS_PER_BATCH = 8


def embedding(texts: list[str], descriptions: list[str], model: str, converted: str) -> list[int]:
    from peers.embedding import embed

    rows = embed(Path(model), Path(converted), texts + descriptions)
    return list((rows[: len(texts)] @ rows[len(texts) :].T).argmax(1))


def entailment(texts: list[str], descriptions: list[str], model: str) -> list[int]:
    from transformers import pipeline

    name, commit = model.split("@")
    classify: Any = pipeline("zero-shot-classification", name, revision=commit, device="cpu")
    answers = classify(texts, descriptions, hypothesis_template="{}", batch_size=PAIRS_PER_BATCH)
    return [descriptions.index(answer["labels"][0]) for answer in answers]


def main(texts: str, descriptions: str, method: str, *model: str) -> None:
    lines = (Path(file).read_text(encoding="utf-8").splitlines() for file in (texts, descriptions))
    methods: dict[str, Any] = {"embedding": embedding, "entailment": entailment}
    print(*methods[method](*lines, *model), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
