"""Rebuilds the default model and the language identifier from their sources."""

import argparse
import logging
import os
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import torch

import calibration
import checkpoint
import corpus
import export
import guidance
import language
import student
import teacher
from corpus import Corpus
from readings import Taught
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


def _prepare_process() -> None:
    """One thread each keeps the rounding the same from run to run."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _teach(data: Path, work: Path) -> Taught:
    sets = corpus.public_sets(data)
    model = teacher.on_public_sets(sets, work)
    sets = corpus.with_model_made(sets)
    model = teacher.on_all_sets(model, sets, work)
    return guidance.taught_by(model, sets | corpus.extra_sets(), data, work)


def build(data: Path, work: Path, out: Path) -> None:
    """The teacher learns on one core, while the student makes its start on another."""
    with ProcessPoolExecutor(1, get_context("spawn"), _prepare_process) as other_core:
        teaching = other_core.submit(_teach, data, work)
        sets = corpus.public_sets(data)
        model = student.narrow(sets, work)
        sets = corpus.with_model_made(sets)
        model = student.on_labels(model, guidance.guided(sets, data, work, Taught({}, {})), work)
        taught = teaching.result()
    sets |= corpus.extra_sets()
    guided = guidance.guided(sets, data, work, taught)
    model = student.from_teacher(model, guided, work)
    model = student.polish(model, guided | corpus.hard_sets(), work)
    thresholds = calibration.calibrate(model, calibration.validation_sets(data), sets)
    export.export(model, thresholds, _varied_texts(guided), out)
    logging.info("wrote %s", out)
    language.build(data, language.BUNDLED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the public data; see README.md")
    parser.add_argument("--work", type=Path, default=_HERE / "work", help="for checkpoints")
    parser.add_argument("--out", type=Path, default=checkpoint.DEFAULT, help="the model's folder")
    options = parser.parse_args()
    for folder in ("labelled", "parallel", "streams"):
        if not (options.data / folder).is_dir():
            parser.error(f"{options.data} has no {folder}/ folder")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    _prepare_process()
    options.work.mkdir(parents=True, exist_ok=True)
    build(options.data, options.work, options.out)


if __name__ == "__main__":
    main()
