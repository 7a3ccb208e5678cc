"""From raw posts to a table and a figure of fear by week, through a table of scored posts.

Usage: python examples/weekly_fear.py FOLDER [POSTS.csv]
"""

import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

HERE = Path(__file__).resolve().parent
SIGNAL = "emotion.fear"


def score(posts: Path, table: Path) -> pd.DataFrame:
    command = [HERE.parent / "tidewatch", "score", posts, "--keep", "created_at", "--out", table]
    subprocess.run([str(part) for part in command], check=True)
    return pd.read_csv(table, dtype={"id": str})


def by_week(scored: pd.DataFrame) -> pd.DataFrame:
    posts = scored[scored["repost"] == 0]
    days = pd.to_datetime(posts["created_at"], utc=True).dt.normalize()
    mondays = (days - pd.to_timedelta(days.dt.day_of_week, unit="D")).dt.date.rename("date")
    # An unscored post has empty cells, which count() and mean() leave out.
    weeks = posts.groupby(mondays).agg(
        count=(f"counted.{SIGNAL}", "sum"), total=(SIGNAL, "count"), mean_score=(SIGNAL, "mean")
    )
    return weeks.astype({"count": int}).assign(share=weeks["count"] / weeks["total"])


def draw(weeks: pd.DataFrame, figure: Path) -> None:
    _, axes = plt.subplots(figsize=(8, 4.5), layout="constrained")
    labels = [f"{week}\n{total} posts" for week, total in weeks["total"].items()]
    axes.plot(labels, weeks["share"], marker="o", label="Share of posts")
    axes.plot(labels, weeks["mean_score"], marker="s", linestyle="--", label="Mean score")
    axes.set(title="Fear by week, uncorrected", xlabel="Week, and its scored posts", ylim=(0, None))
    axes.legend()
    plt.savefig(figure)


def main(folder: str, posts: str = str(HERE / "posts.csv")) -> None:
    out = Path(folder)
    out.mkdir(parents=True, exist_ok=True)
    weeks = by_week(score(Path(posts), out / "scores.csv"))
    weeks.to_csv(out / "fear.csv")
    draw(weeks, out / "fear.svg")
    print(weeks)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
