"""Rebuilds the bundled model from its sources."""

import argparse
import logging
import os
import random
from pathlib import Path

import torch

import calibration
import corpus
import export
import mining
import network
import relabelled
import stages
from checkpoint import BUNDLED
from corpus import Corpus
from network import Network
from variation import Variation

_HERE = Path(__file__).parent


def _varied_texts(sets: Corpus) -> list[str]:
    rng, variation = random.Random(0), Variation(typos=0.2)
    drawn = (example for examples in sets.values() for example in rng.choices(examples, k=160))
    return ["", "😭", "?!", *(variation(example, rng) for example in drawn)]


def _finish(model: Network, data: Path, sets: Corpus, folder: Path) -> None:
    thresholds = calibration.calibrate(model, *calibration.dev_examples(data, sets))
    export.export(model, thresholds, _varied_texts(sets), folder)
    logging.info("wrote %s", folder)


def _with_mined(data: Path, sets: Corpus, model: Network) -> Corpus:
    tweets = relabelled.tweets(sets["semeval"] + sets["olid"])
    sets = sets | {"tweets-labelled": tweets}
    return sets | {"mined": mining.suspects(data, sets, model)}


def build(data: Path, work: Path, out: Path) -> None:
    sets, wide = corpus.load(data), work / "wide"
    if not (wide / "tokenizer.json").exists():
        model = stages.broad(sets, work)
        more = _with_mined(data, sets, model)
        _finish(stages.final(model, more, work), data, more, wide)
    teacher = network.restored(wide)
    more = _with_mined(data, sets, teacher)
    _finish(stages.narrow(teacher, more, corpus.leftovers(data), work), data, more, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the public data; see README.md")
    parser.add_argument("--work", type=Path, default=_HERE / "work", help="for checkpoints")
    parser.add_argument("--out", type=Path, default=BUNDLED, help="the model folder to write")
    parser.add_argument("--threads", type=int, default=1, help="more give other rounding")
    options = parser.parse_args()
    for folder in ("labelled", "streams"):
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
