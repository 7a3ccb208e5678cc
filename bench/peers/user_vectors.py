"""User embeddings with scikit-learn and gensim, at the defaults of `embed-users`.

python -m peers.user_vectors lsa|lda|node2vec POSTS.csv OUT
Each view imports its own libraries, so that none waits for another's.
"""

import csv
import os
import random
import re
import sys
from bisect import bisect
from collections import Counter, defaultdict
from itertools import accumulate
from math import log
from pathlib import Path
from typing import Any

# On matrices this small, a pool of threads only waits. The libraries read this as they load.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

CORES = len(os.sched_getaffinity(0))
MIN_POSTS = MIN_USERS = 5
DIMENSIONS, COHORTS, FOLDS = 64, 6, 5
TOPICS, POSTS_FOR_TOPICS, FREQUENT_WORDS, PASSES = 50, 200, 100, 10
WALKS, LENGTH, WINDOW, IN_OUT = 10, 40, 5, 0.5
MASKED = re.compile(r"https?://\S+|@\w+|&amp;")
WORD = re.compile(r"\w+")
MENTION = re.compile(r"(?<!\w)@(\w+)")

Posts = dict[str, list[dict[str, str]]]


def words_of(posts: list[dict[str, str]]) -> list[str]:
    return WORD.findall(MASKED.sub(" ", " ".join(post["text"] for post in posts)).lower())


def lsa(users: Posts, _: Posts) -> Any:
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegressionCV
    from sklearn.model_selection import StratifiedKFold, cross_val_score
    from sklearn.preprocessing import normalize

    weigher = TfidfVectorizer(
        analyzer=words_of, min_df=MIN_USERS, sublinear_tf=True, dtype=np.float32
    )
    weights = weigher.fit_transform(users.values())
    vectors = TruncatedSVD(DIMENSIONS, n_iter=4, random_state=1).fit_transform(weights)
    features = normalize(vectors)
    cohorts = KMeans(COHORTS, n_init=10, random_state=1).fit_predict(features)
    words = weigher.get_feature_names_out()
    for cohort in range(COHORTS):
        lifts = weights[cohorts == cohort].mean(0).A1 - weights[cohorts != cohort].mean(0).A1
        print(*words[np.argsort(-lifts)[:20]])
    parties = [posts[0]["party"] for posts in users.values()]
    model = LogisticRegressionCV(Cs=np.logspace(-1, 2, 7), scoring="neg_log_loss")
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=1)
    print(cross_val_score(model, features, parties, cv=folds, scoring="accuracy").mean())
    return vectors


def lda(users: Posts, _: Posts) -> Any:
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    documents = [words_of(posts[:POSTS_FOR_TOPICS]) for posts in users.values()]
    words = Dictionary(documents)
    words.filter_extremes(no_below=MIN_USERS, no_above=1)
    words.filter_tokens([word for word, _ in Counter(words.cfs).most_common(FREQUENT_WORDS)])
    bags = [words.doc2bow(document) for document in documents]
    # The users fit in one chunk, which LdaMulticore would give to one worker.
    model = LdaModel(
        bags, TOPICS, words, passes=PASSES, alpha=0.1, eta=0.02, eval_every=None, random_state=1
    )
    shares = model.inference(bags)[0]
    return shares / shares.sum(1, keepdims=True)


def network(users: Posts, authors: Posts) -> dict[str, dict[str, float]]:
    ties: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for author, posts in authors.items():
        for post in posts:
            for other in set(MENTION.findall(post["text"].lower())) - {author}:
                ties[author][other] += 1
                ties[other][author] += 1
    nodes = {node for node, others in ties.items() if node in users or len(others) > 1}
    edges = {
        node: {other: 1 + log(count) for other, count in ties[node].items() if other in nodes}
        for node in sorted(nodes)
    }
    return {node: others for node, others in edges.items() if others}


def node2vec(users: Posts, authors: Posts) -> Any:
    from gensim.models import Word2Vec

    edges = network(users, authors)
    steps = {node: (list(to), list(accumulate(to.values()))) for node, to in edges.items()}
    lot = random.Random(1).random

    def walk(start: str) -> list[str]:
        """By rejection, which is faster than the node2vec package's table for each edge."""
        path = [start]
        while len(path) < LENGTH:
            others, sums = steps[path[-1]]
            step = others[bisect(sums, lot() * sums[-1])]
            if len(path) < 2 or lot() < IN_OUT or not (step == path[-2] or step in edges[path[-2]]):
                path.append(step)
        return path

    walks = [walk(node) for _ in range(WALKS) for node in edges]
    model = Word2Vec(
        walks,
        vector_size=DIMENSIONS,
        window=WINDOW,
        min_count=0,
        sg=1,
        sample=0,
        epochs=1,
        workers=CORES,
    )
    return [model.wv[user] if user in edges else np.zeros(DIMENSIONS) for user in users]


def main(view: str, posts: Path, out: Path) -> None:
    authors: Posts = defaultdict(list)
    with posts.open(encoding="utf-8", newline="") as lines:
        for post in csv.DictReader(lines):
            authors[post["user"]].append(post)
    users = {author: own for author, own in authors.items() if len(own) >= MIN_POSTS}
    out.mkdir(exist_ok=True)
    vectors = {"lsa": lsa, "lda": lda, "node2vec": node2vec}[view](users, authors)
    with (out / f"{view}.csv").open("w", encoding="utf-8", newline="") as lines:
        table = csv.writer(lines)
        table.writerow(["user", "posts", *(f"d{i + 1}" for i in range(len(vectors[0])))])
        for (user, own), vector in zip(users.items(), vectors, strict=True):
            if vector.any():
                table.writerow([user, len(own), *vector])


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
