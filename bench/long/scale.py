"""Ten million posts with no model. The peer holds them all in memory."""

from features.counting import count
from harness import Bench


def run(bench: Bench) -> None:
    count(bench, 1 if bench.smoke else 120)
