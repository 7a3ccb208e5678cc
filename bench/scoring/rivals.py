"""Tunes the Python classifiers, and runs them as processes of their own."""

import hashlib
import json
import os
import sys
import tempfile
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from harness import Bench, Measure, clean_posts, peer, write_texts

MINI_LM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TOXIC_BERT = "unitary/toxic-bert"
ROBERTA = "FacebookAI/roberta-base"

RUNTIMES = {"onnxruntime": "ONNX Runtime", "ctranslate2": "CTranslate2", "openvino": "OpenVINO"}
BATCH_TOKENS = (128, 256, 512)
CALIBRATION_POSTS = 16
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tidewatch-bench"

Model = str | Path


@dataclass(frozen=True)
class Scored:
    """`whole` is from launch to exit, and `bare` leaves out the start."""

    whole: Measure
    bare: Measure
    scores: Any


@dataclass(frozen=True)
class Rival:
    runtime: str
    batch_tokens: int

    def __str__(self) -> str:
        return RUNTIMES[self.runtime]

    def score(self, bench: Bench, texts: list[str], *models: Model) -> Scored:
        whole = launch(bench, self.runtime, (self.batch_tokens,), texts, models)
        (seconds,) = json.loads(whole.output).values()
        return Scored(whole, Measure(seconds, whole.megabytes), np.load(bench.work / "scores.npy"))


def fastest(bench: Bench, model: Model, texts: list[str]) -> Rival:
    """The runtime and the size of batch that win a trial on these texts."""
    trials: dict[Rival, float] = {}
    for runtime in RUNTIMES:
        printed = launch(bench, runtime, BATCH_TOKENS, texts, (model,)).output
        trials |= {Rival(runtime, int(size)): time for size, time in json.loads(printed).items()}
    rates = (f"{r} {r.batch_tokens}: {len(texts) / time:.1f}/s" for r, time in trials.items())
    print(f"Trial of {model}:", ", ".join(rates), file=sys.stderr)
    return min(trials, key=trials.__getitem__)


def launch(
    bench: Bench, runtime: str, sizes: tuple[int, ...], texts: list[str], models: tuple[Model, ...]
) -> Measure:
    folders = [converted(bench, model, runtime) for model in models]
    files = write_texts(bench.work / "rival.txt", texts), bench.work / "scores.npy"
    return peer("peers.classifiers.score", *files, runtime, ",".join(map(str, sizes)), *folders)


def converted(bench: Bench, model: Model, runtime: str) -> Path:
    """Made once on this computer, which takes up to a minute."""
    if isinstance(model, Path):
        name = hashlib.sha256((model / "model.safetensors").read_bytes()).hexdigest()[:16]
    else:
        name = model.replace("/", "--")
    folder = CACHE / name / f"{runtime}-{version(runtime)}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        posts = clean_posts(bench.data)["long"][-CALIBRATION_POSTS:]
        calibration = write_texts(bench.work / "calibration.txt", posts)
        unfinished = Path(tempfile.mkdtemp(dir=folder.parent))
        peer("peers.classifiers.convert", model, runtime, calibration, unfinished)
        unfinished.rename(folder)
    return folder
