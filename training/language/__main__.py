"""Rebuilds the language identifier alone."""

import argparse
import logging
from pathlib import Path

import torch

from . import BUNDLED, build

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", type=Path, required=True, help="the public data")
parser.add_argument("--out", type=Path, default=BUNDLED, help="the folder to write")
options = parser.parse_args()
logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
torch.set_num_threads(1)
torch.set_flush_denormal(True)
build(options.data, options.out)
