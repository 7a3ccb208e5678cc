"""What themes add to a scored replay: carrying the embeddings, and finding and storing each day's themes."""

from features.places import ROUNDS, figures, middle, replay
from harness import Bench, Row, read_table, require
from harness.posts import congress_sample, write_table


def run(bench: Bench) -> None:
    """The two sides take turns, since their difference is near the noise of one run."""
    for count in bench.sizes(10_000, 100_000):
        archive = write_table(bench.work / "posts.csv", congress_sample(bench.data, count))
        themes = bench.work / "themes.csv"
        themed, plain = [], []
        for turn in range(1 if bench.smoke else ROUNDS):
            one, other = (bench.work / f"{side}-{count}-{turn}" for side in "ab")
            themed.append(replay(archive, one, "--themes", str(themes)))
            plain.append(replay(archive, other))
            require(bool(read_table(themes)), "No theme was found.")
            require(figures(one) == figures(other), "Themes changed the series.")
        ours, theirs = middle(themed), middle(plain)
        note = f"Themes add {ours.seconds / theirs.seconds - 1:.1%}"
        row = ("`replay --themes`", "command", f"{count:,} posts", ours, "`replay`", theirs)
        bench.report(Row(*row, note, count))
