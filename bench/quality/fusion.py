"""Shows whether fusing the views of `embed-users` beats the best of them, far below the ceiling.

The task is the party of members of Congress. Each seed draws, for each member, a few posts with
their text, and some more of which only the mentions are kept. It also seeds the views and the folds.
"""

import argparse
import random
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean, stdev

from scipy.stats import t

from harness import congress_posts, read_table, tidewatch, write_table

FUSIONS = ("concat", "cca", "wgcca", "dcca", "tuned")
MENTION = re.compile(r"(?<!\w)@\w+")

Post = dict[str, str]


def thinned(by_user: dict[str, list[Post]], texts: int, mentions: int, seed: int) -> list[Post]:
    lot = random.Random(seed)
    kept = []
    for posts in by_user.values():
        if len(posts) >= texts:
            drawn = lot.sample(posts, min(len(posts), texts + mentions))
            kept += drawn[:texts]
            bare = (
                post | {"text": " ".join(MENTION.findall(post["text"]))} for post in drawn[texts:]
            )
            kept += [post for post in bare if post["text"]]
    return kept


def with_interval(shares: list[float]) -> str:
    """The mean, and its 95% interval over the seeds, in points."""
    centre = 100 * mean(shares)
    half = 100 * t.ppf(0.975, len(shares) - 1) * stdev(shares) / len(shares) ** 0.5
    return f"{centre:.1f} ({centre - half:.1f} to {centre + half:.1f})"


def report(runs: list[dict[str, float]]) -> None:
    views = [name for name in runs[0] if name not in FUSIONS]
    best = max(views, key=lambda view: mean(run[view] for run in runs))
    print(f"| Vector | Accuracy, % | Points above `{best}` | Seeds in which it beats every view |")
    print("|---|---|---|---|")
    for name in runs[0]:
        gain = with_interval([run[name] - run[best] for run in runs])
        wins = sum(run[name] > max(run[view] for view in views) for run in runs)
        compared = f"{gain} | {wins} of {len(runs)}" if name in FUSIONS else " | "
        print(f"| `{name}` | {with_interval([run[name] for run in runs])} | {compared} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--views", default="mean,lsa,lda,node2vec")
    parser.add_argument("--texts", type=int, default=5, help="posts a member, with their text")
    parser.add_argument("--mentions", type=int, default=20, help="further posts, as mentions only")
    parser.add_argument("--seeds", type=int, default=10, help="two or more")
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    by_user = defaultdict(list)
    for post in congress_posts(arguments.data):
        by_user[post["user"]].append(
            {key: post[key] for key in ("id", "user", "created_at", "text")}
        )
    runs = []
    with tempfile.TemporaryDirectory() as work:
        for seed in range(arguments.first_seed, arguments.first_seed + arguments.seeds):
            posts = thinned(by_user, arguments.texts, arguments.mentions, seed)
            tidewatch(
                *("embed-users", write_table(Path(work, "posts.csv"), posts)),
                *("--accounts", arguments.data / "streams/congress/accounts.csv"),
                *("--views", arguments.views, "--fuse", ",".join(FUSIONS)),
                *("--probe", "party", "--repeats", 1, "--seed", seed),
                *("--min-posts", arguments.texts),
                *("--out", Path(work, "users"), "--data", Path(work, "state")),
            )
            rows = read_table(Path(work, "users", "probe.csv"))
            runs.append({row["view"]: float(row["accuracy"]) for row in rows})
    print(f"{rows[0]['users']} members; the larger party has {float(rows[0]['baseline']):.1%}.\n")
    report(runs)


if __name__ == "__main__":
    main()
