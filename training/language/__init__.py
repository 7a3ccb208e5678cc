"""The recipe for the bundled language identifier. See README.md in this folder."""

import logging
from pathlib import Path

from . import export, fitting, sources
from .samples import Sampler

BUNDLED = Path(__file__).parents[2] / "core/src/main/resources/org/tidewatch/core/language"


def build(data: Path, out: Path) -> None:
    """Trains the identifier on the public data in `data`, and writes it into the folder `out`."""
    sampler = Sampler(sources.load(data))
    network = fitting.fit(sampler)
    out.mkdir(parents=True, exist_ok=True)
    export.write(network, sampler.classes, out / "identifier.bin")
    logging.info("wrote %s", out / "identifier.bin")
