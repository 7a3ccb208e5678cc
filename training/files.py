"""Readers for plain and compressed text files."""

import bz2
import csv
import gzip
from pathlib import Path
from typing import IO


def open_text(path: Path) -> IO[str]:
    if path.suffix == ".gz":
        return gzip.open(path, "rt", encoding="utf-8", newline="\n")
    if path.suffix == ".bz2":
        return bz2.open(path, "rt", encoding="utf-8", newline="\n")
    return path.open(encoding="utf-8", newline="\n")


def lines(path: Path) -> list[str]:
    with open_text(path) as file:
        return [line.rstrip("\r\n") for line in file]


def csv_rows(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    """Some sets have a bare carriage return inside an unquoted text."""
    rows = (line.replace("\r", " ") + "\n" for line in lines(path))
    return list(csv.DictReader(rows, delimiter=delimiter))


def tsv_rows(path: Path) -> list[dict[str, str]]:
    """Reads our own format: a header, no quoting, one row a line."""
    header, *rows = (line.split("\t") for line in lines(path) if line)
    return [dict(zip(header, row, strict=True)) for row in rows]
