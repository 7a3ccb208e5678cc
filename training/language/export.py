"""Writes the file that the Java class LanguageModel reads. Numbers are big-endian."""

import hashlib
import math
import struct
from pathlib import Path

import numpy as np

from .classes import LanguageClass
from .fitting import Network

_FORMAT = 1


def write(network: Network, classes: list[LanguageClass], file: Path) -> None:
    table = network.table.numpy()
    step = float(np.quantile(np.abs(table), 0.99999)) / 127
    body = struct.pack(">iii", *table.shape, len(classes))
    for of, weights, bias in zip(classes, network.output.numpy(), network.bias, strict=True):
        body += _text(of.script) + _text(of.language)
        body += np.array([math.log(of.share), float(bias), *weights * step], ">f4").tobytes()
    body += np.round(table / step).clip(-127, 127).astype(np.int8).tobytes()
    digest = hashlib.sha256(body).hexdigest()[:12]
    file.write_bytes(struct.pack(">i", _FORMAT) + _text(digest) + body)


def _text(ascii_text: str) -> bytes:
    return struct.pack(">H", len(ascii_text)) + ascii_text.encode("ascii")
