"""What places add to a replay: finding them, and counting and storing their series."""

from pathlib import Path
from statistics import median

from harness import Bench, Measure, Row, read_table, require, tidewatch
from harness.posts import congress_sample, write_table
from harness.stored import TOPICS

ROUNDS = 3


def replay(archive: Path, state: Path, *options: str) -> Measure:
    signals = state.with_suffix(".csv")
    return tidewatch("replay", archive, *TOPICS, *options, "--out", signals, "--data", state)


def figures(state: Path) -> list[dict[str, str]]:
    return [row | {"version": ""} for row in read_table(state.with_suffix(".csv"))]


def middle(runs: list[Measure]) -> Measure:
    return Measure(median(run.seconds for run in runs), runs[0].megabytes)


def compare(bench: Bench, feature: str, count: int, *options: str) -> None:
    """The two sides take turns, since their difference is near the noise of one run."""
    archive = write_table(bench.work / "posts.csv", congress_sample(bench.data, count))
    placed, plain = [], []
    for turn in range(1 if bench.smoke else ROUNDS):
        one, other = (bench.work / f"{side}-{len(options)}-{count}-{turn}" for side in "ab")
        placed.append(replay(archive, one, *options))
        plain.append(replay(archive, other, *options, "--no-places"))
        require("name one" in placed[-1].output, "No places were counted.")
        require(figures(one) == figures(other), "Places changed the other series.")
    ours, theirs = middle(placed), middle(plain)
    note = f"Places take {1 - theirs.seconds / ours.seconds:.1%} of the time"
    row = (feature, "command", f"{count:,} posts", ours, "`--no-places`", theirs)
    bench.report(Row(*row, note, count))


def run(bench: Bench) -> None:
    for count in bench.sizes(2_000, 100_000):
        compare(bench, "`replay`, with places", count)
        compare(bench, "`replay --no-scoring`, with places", count, "--no-scoring")
