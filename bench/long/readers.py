"""The archive readers on files of 1 GB."""

from features.readers import compare
from harness import Bench


def run(bench: Bench) -> None:
    compare(bench, 10 if bench.smoke else 1_000)
