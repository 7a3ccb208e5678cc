"""`embed-users` beside scikit-learn and gensim. The view `mean` is the encoder's work alone."""

import csv
from itertools import islice
from pathlib import Path

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.preprocessing import normalize

from harness import Bench, Row, congress_posts, peer, read_table, require, tidewatch, write_table

ACCOUNTS = "streams/congress/accounts.csv"
PROBE = ("--probe", "party", "--repeats", 1)
CASES = (
    ("lsa", "LSA, cohorts and probe", "scikit-learn", ("--cohorts", 6, *PROBE)),
    ("lda", "LDA", "gensim, 10 passes", ()),
    ("node2vec", "node2vec", "gensim", ()),
)
# About three standard errors of an accuracy on the small input's users.
MOST_BEHIND = 0.08


def first_posts(bench: Bench, size: int) -> list[dict[str, str]]:
    """Authors go by their handles, so that both sides can match mentions to them."""
    accounts = {row["user"]: row for row in read_table(bench.data / ACCOUNTS)}
    posts = (
        {name: post[name] for name in ("id", "created_at", "text")}
        | {"user": account["handle"].lower(), "party": account["party"]}
        for post in congress_posts(bench.data)
        if (account := accounts[post["user"]])["party"] in ("D", "R")
    )
    return list(islice(posts, size))


def peer_accuracy(file: Path, parties: dict[str, str]) -> float:
    with file.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.reader(lines))
    power = 0.5 if file.stem == "lda" else 1
    vectors = normalize([[float(cell) ** power for cell in row[1:]] for row in rows])
    folds = StratifiedKFold(shuffle=True, random_state=1)
    labels = [parties[row[0]] for row in rows]
    return float(cross_val_score(LogisticRegression(C=10), vectors, labels, cv=folds).mean())


def run(bench: Bench) -> None:
    mine, other = bench.work / "ours", bench.work / "theirs"
    for size in bench.sizes(4_000):
        posts = first_posts(bench, size)
        file = write_table(bench.work / "posts.csv", posts)
        parties = {post["user"]: post["party"] for post in posts}
        command = ("embed-users", file, "--out", mine, "--data", bench.work / "state")
        for view, work, library, options in CASES:
            ours = tidewatch(*command, "--views", view, *(options or PROBE))
            theirs = peer("peers.user_vectors", view, file, other)
            probed = read_table(mine / "probe.csv")[0]
            users = len((other / f"{view}.csv").read_text().splitlines())
            require(int(probed["users"]) == users, "The two sides embedded different users.")
            accuracy = float(probed["accuracy"])
            peers = (
                float(read_table(other / "probe.csv")[0]["accuracy"])
                if options
                else peer_accuracy(other / f"{view}.csv", parties)
            )
            note = f"Party read from the vectors: {accuracy:.0%}, and {peers:.0%} from theirs"
            require(accuracy > peers - MOST_BEHIND, note)
            note += "" if options else ". Only our time includes that probe"
            shown = f"{size:,} posts, {users} users"
            bench.report(
                Row(f"`embed-users`: {work}", "command", shown, ours, library, theirs, note)
            )
