"""`embed-users` beside scikit-learn and gensim. `mean` and `images` are an encoder's work alone.

The posts of Congress have no reposts, likes or profiles. So for those views a post with a mention
becomes a repost of that account, a hashtag becomes a like, and a member's first posts are the bio.
"""

import base64
import hmac
import os
import re
from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from harness import (
    Bench,
    Measure,
    Row,
    congress_posts,
    peer,
    read_table,
    require,
    tidewatch,
    write_table,
)

ACCOUNTS = "streams/congress/accounts.csv"
PROBE = ("--probe", "party", "--repeats", 1)
CASES = (
    ("lsa", "LSA, cohorts and probe", "scikit-learn", ("--cohorts", 6, *PROBE)),
    ("lda", "LDA", "gensim, 10 passes", ()),
    ("lda-posts", "LDA by post", "gensim, 2 passes", ()),
    ("word2vec", "averaged word vectors", "gensim", ()),
    ("doc2vec", "Doc2Vec by user", "gensim", ()),
    ("doc2vec-posts", "Doc2Vec by post", "gensim", ()),
    ("deepwalk", "DeepWalk", "gensim", ()),
    ("node2vec", "node2vec", "gensim", ()),
    ("nmf", "NMF of the network", "scikit-learn", ()),
    ("reposts", "reposts", "scikit-learn", ()),
    ("likes", "likes", "scikit-learn", ()),
    ("profile", "profile fields", "scikit-learn", ()),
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


def as_repost(post: dict[str, str]) -> dict[str, str]:
    mention = re.search(r"(?<!\w)@\w+", post["text"])
    return post | {"text": f"RT {mention[0]}: {post['text']}"} if mention else post


def write_tables(folder: Path, posts: list[dict[str, str]]) -> dict[str, tuple[object, ...]]:
    """Writes the likes and the bios, and returns the options by which their views read them."""
    texts = defaultdict(list)
    for post in posts:
        texts[post["user"]].append(post["text"])
    likes = [
        {"user": post["user"], "item": tag}
        for post in posts
        for tag in re.findall(r"#\w+", post["text"].lower())
    ]
    bios = [{"user": user, "bio": " ".join(own[:3])} for user, own in texts.items()]
    return {
        "likes": ("--likes", write_table(folder / "likes.csv", likes)),
        "profile": ("--accounts", write_table(folder / "accounts.csv", bios), "--profile", "bio"),
    }


def with_cpu(program: Callable[..., Measure], *arguments: object) -> tuple[Measure, float]:
    """Also the processor's seconds, which other work on the machine changes less than the clock's."""
    before = os.times()
    measure = program(*arguments)
    return measure, sum(os.times()[2:4]) - sum(before[2:4])


def pseudonym(user: str, state: Path) -> str:
    secret = (state / "pseudonyms.secret").read_bytes().strip()
    digest = hmac.digest(secret, f"u{user}".encode(), "sha256")
    return "u" + base64.urlsafe_b64encode(digest[:15]).decode()


def accuracy(file: Path, parties: dict[str, str]) -> float:
    """One probe for both sides' vectors, so that neither gets its speed by doing less."""
    rows = read_table(file)
    power = 0.5 if file.stem.startswith("lda") else 1
    vectors = normalize([[float(cell) ** power for cell in list(row.values())[2:]] for row in rows])
    labels = [parties[row["user"]] for row in rows]
    folds = StratifiedKFold(shuffle=True, random_state=1)
    with threadpool_limits(1):
        return float(cross_val_score(LogisticRegression(C=10), vectors, labels, cv=folds).mean())


def run(bench: Bench) -> None:
    mine, other, state = (bench.work / name for name in ("ours", "theirs", "state"))
    for size in bench.sizes(4_000, 20_000):
        posts = first_posts(bench, size)
        plain = write_table(bench.work / "posts.csv", posts)
        reposts = write_table(bench.work / "reposts.csv", list(map(as_repost, posts)))
        tables = write_tables(bench.work, posts)
        parties = {post["user"]: post["party"] for post in posts}
        for view, work, library, options in CASES:
            file = reposts if view == "reposts" else plain
            command = ("embed-users", file, "--out", mine, "--data", state, "--views", view)
            ours, our_cpu = with_cpu(tidewatch, *command, *options, *tables.get(view, ()))
            theirs, their_cpu = with_cpu(peer, "peers.user_vectors", view, file, other)
            masked = {pseudonym(user, state): party for user, party in parties.items()}
            right = accuracy(mine / f"{view}.csv", masked)
            peers = accuracy(other / f"{view}.csv", parties)
            note = (
                f"CPU: {our_cpu:.1f} s and {their_cpu:.1f} s. "
                f"Party read from our vectors: {right:.0%}; from theirs: {peers:.0%}"
            )
            require(right > peers - MOST_BEHIND, f"{view}: {note}")
            feature = f"`embed-users`: {work}"
            bench.report(Row(feature, "command", f"{size:,} posts", ours, library, theirs, note))
