"""What every benchmark stands on: timed processes, real posts and the table of results."""

from harness.bench import Bench
from harness.memory import PeakMemory
from harness.posts import (
    clean,
    clean_posts,
    congress_files,
    congress_posts,
    congress_sample,
    distinct,
    foreign_tweets,
    read_table,
    tweets,
    write_table,
    write_texts,
)
from harness.processes import (
    BUNDLED,
    CORES,
    LAUNCHER,
    ROOT,
    Failure,
    Measure,
    build,
    java_program,
    peer,
    require,
    tidewatch,
    timed,
)
from harness.row import Row
from harness.serving import Serving, serving

__all__ = [
    "BUNDLED",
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
    "clean",
    "clean_posts",
    "congress_files",
    "congress_posts",
    "congress_sample",
    "distinct",
    "foreign_tweets",
    "java_program",
    "peer",
    "read_table",
    "require",
    "serving",
    "tidewatch",
    "timed",
    "tweets",
    "write_table",
    "write_texts",
]
