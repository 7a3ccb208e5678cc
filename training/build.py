"""Rebuilds the default model and the language identifier from their sources."""

import argparse
import logging
import os
import random
from pathlib import Path

import torch

import calibration
import checkpoint
import corpus
import export
import guidance
import student
import teacher
from corpus import Corpus
from variation import Variation

_HERE = Path(__file__).parent


def _varied_texts(sets: Corpus) -> list[str]:
    """Every text of the sets once, and every frame a few times."""
    rng, variation = random.Random(0), Variation(0.2, {})
    texts = ["", "😭", "?!"]
    for name, examples in sets.items():
        if name.startswith(("written", "frames")):
            times = 12 if name.startswith("frames") else 1
            texts += (variation(example, rng) for example in examples * times)
        else:
            texts += (example.text for example in examples)
    return texts


def build(data: Path, work: Path, out: Path) -> None:
    sets = corpus.public_sets(data)
    large, small = teacher.on_public_sets(sets, work), student.narrow(sets, work)
    sets = corpus.with_model_made(sets)
    large = teacher.on_all_sets(large, sets, work)
    small = student.on_labels(small, guidance.guided(sets, data, work, None), work)
    sets |= corpus.extra_sets()
    small = student.from_teacher(small, guidance.guided(sets, data, work, large), work)
    thresholds = calibration.calibrate(small, calibration.validation_sets(data), sets)
    export.export(small, thresholds, _varied_texts(sets), out)
    logging.info("wrote %s", out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the public data; see README.md")
    parser.add_argument("--work", type=Path, default=_HERE / "work", help="for checkpoints")
    parser.add_argument("--out", type=Path, default=checkpoint.DEFAULT, help="the model's folder")
    parser.add_argument("--threads", type=int, default=1, help="more give other rounding")
    options = parser.parse_args()
    for folder in ("labelled", "parallel", "streams"):
        if not (options.data / folder).is_dir():
            parser.error(f"{options.data} has no {folder}/ folder")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    options.work.mkdir(parents=True, exist_ok=True)
    build(options.data, options.work, options.out)


if __name__ == "__main__":
    main()
