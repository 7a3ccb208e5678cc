"""`embed-users` beside scikit-learn and gensim. The view `mean` is the encoder's work alone."""

import base64
import hmac
from itertools import islice
from pathlib import Path

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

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


def pseudonym(user: str, state: Path) -> str:
    secret = (state / "pseudonyms.secret").read_bytes().strip()
    digest = hmac.digest(secret, f"u{user}".encode(), "sha256")
    return "u" + base64.urlsafe_b64encode(digest[:15]).decode()


def accuracy(file: Path, parties: dict[str, str]) -> float:
    """One probe for both sides' vectors, so that neither gets its speed by doing less."""
    rows = read_table(file)
    power = 0.5 if file.stem == "lda" else 1
    vectors = normalize([[float(cell) ** power for cell in list(row.values())[2:]] for row in rows])
    labels = [parties[row["user"]] for row in rows]
    folds = StratifiedKFold(shuffle=True, random_state=1)
    with threadpool_limits(1):
        return float(cross_val_score(LogisticRegression(C=10), vectors, labels, cv=folds).mean())


def run(bench: Bench) -> None:
    mine, other, state = (bench.work / name for name in ("ours", "theirs", "state"))
    for size in bench.sizes(4_000):
        posts = first_posts(bench, size)
        file = write_table(bench.work / "posts.csv", posts)
        parties = {post["user"]: post["party"] for post in posts}
        for view, work, library, options in CASES:
            ours = tidewatch(
                "embed-users", file, "--out", mine, "--data", state, "--views", view, *options
            )
            theirs = peer("peers.user_vectors", view, file, other)
            masked = {pseudonym(user, state): party for user, party in parties.items()}
            right = accuracy(mine / f"{view}.csv", masked)
            peers = accuracy(other / f"{view}.csv", parties)
            note = f"Party read from our vectors: {right:.0%}; from theirs: {peers:.0%}"
            require(right > peers - MOST_BEHIND, note)
            feature = f"`embed-users`: {work}"
            bench.report(Row(feature, "command", f"{size:,} posts", ours, library, theirs, note))
