"""What every benchmark stands on: timed processes, real posts and the table of results."""

from harness.bench import Bench
from harness.memory import PeakMemory
from harness.posts import congress_files, congress_posts, distinct, tweets, write_texts
from harness.processes import (
    CORES,
    LAUNCHER,
    ROOT,
    Failure,
    Measure,
    build,
    java,
    peer,
    require,
    tidewatch,
    timed,
)
from harness.results import Row
from harness.serving import Serving, serving

__all__ = [
    "CORES",
    "LAUNCHER",
    "ROOT",
    "Bench",
    "Failure",
    "Measure",
    "PeakMemory",
    "Row",
    "Serving",
    "build",
    "congress_files",
    "congress_posts",
    "distinct",
    "java",
    "peer",
    "require",
    "serving",
    "tidewatch",
    "timed",
    "tweets",
    "write_texts",
]
