"""User embeddings with scikit-learn and gensim, at the defaults of `embed-users`.

python -m peers.user_vectors VIEW POSTS.csv OUT
Each view imports its own libraries, so that none waits for another's.
"""

import csv
import os
import random
import re
import sys
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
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
EPOCHS, FIRST_RATE, PASSES_BY_POST = 10, 0.05, 2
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


def sentences_of(users: Posts) -> tuple[list[int], list[list[str]]]:
    """The owner and the words of each post, over the words that enough users use."""
    posts = [[words_of([post]) for post in own[:POSTS_FOR_TOPICS]] for own in users.values()]
    speakers = Counter(word for own in posts for word in set().union(*own))
    kept = (
        (owner, [word for word in post if speakers[word] >= MIN_USERS])
        for owner, own in enumerate(posts)
        for post in own
    )
    owners, sentences = zip(*(pair for pair in kept if pair[1]), strict=True)
    return list(owners), list(sentences)


def means(rows: Any, owners: list[int], users: int) -> Any:
    sums = np.zeros((users, len(rows[0])))
    np.add.at(sums, owners, rows)
    return sums / np.maximum(1, np.bincount(owners, minlength=users))[:, None]


def word2vec(users: Posts, _: Posts) -> Any:
    from gensim.models import Word2Vec

    owners, sentences = sentences_of(users)
    model = Word2Vec(
        sentences,
        vector_size=DIMENSIONS,
        window=WINDOW,
        min_count=0,
        sg=1,
        alpha=FIRST_RATE,
        epochs=EPOCHS,
        workers=CORES,
    )
    numbers: list[list[int]] = [[] for _ in users]
    for owner, words in zip(owners, sentences, strict=True):
        numbers[owner] += map(model.wv.key_to_index.get, words)
    return [model.wv.vectors[own].sum(0) / max(1, len(own)) for own in numbers]


def doc2vec(users: Posts, _: Posts, by_post: bool) -> Any:
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    owners, sentences = sentences_of(users)
    tags = range(len(owners)) if by_post else owners
    documents = [TaggedDocument(words, [tag]) for tag, words in zip(tags, sentences, strict=True)]
    random.Random(1).shuffle(documents)
    model = Doc2Vec(
        documents,
        vector_size=DIMENSIONS,
        min_count=0,
        dm=0,
        alpha=FIRST_RATE,
        epochs=EPOCHS,
        workers=CORES,
    )
    return means(model.dv.vectors[list(tags)], owners, len(users))


def lda(users: Posts, _: Posts, by_post: bool) -> Any:
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    if by_post:
        owners, documents = sentences_of(users)
    else:
        documents = [words_of(posts[:POSTS_FOR_TOPICS]) for posts in users.values()]
    words = Dictionary(documents)
    words.filter_extremes(no_below=MIN_USERS, no_above=1)
    words.filter_tokens([word for word, _ in Counter(words.cfs).most_common(FREQUENT_WORDS)])
    bags = [words.doc2bow(document) for document in documents]
    passes = PASSES_BY_POST if by_post else PASSES
    # The users fit in one chunk, which LdaMulticore would give to one worker.
    model = LdaModel(
        bags, TOPICS, words, passes=passes, alpha=0.1, eta=0.02, eval_every=None, random_state=1
    )
    shares = model.inference(bags)[0]
    shares /= shares.sum(1, keepdims=True)
    return means(shares, owners, len(users)) if by_post else shares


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


def nmf(users: Posts, authors: Posts) -> Any:
    from sklearn.decomposition import NMF
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.preprocessing import normalize

    edges = network(users, authors)
    ties = [edges[user] | {user: 1} if user in edges else {} for user in users]
    model = NMF(DIMENSIONS, random_state=1)
    amounts = model.fit_transform(normalize(DictVectorizer(dtype=np.float32).fit_transform(ties)))
    return amounts * np.linalg.norm(model.components_, axis=1)


def svd_of_items(items: list[list[str]], least_users: int) -> Any:
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer

    weigher = TfidfVectorizer(
        analyzer=list, min_df=least_users, sublinear_tf=True, dtype=np.float32
    )
    weights = weigher.fit_transform(items)
    dimensions = min(DIMENSIONS, weights.shape[1])
    return TruncatedSVD(dimensions, n_iter=4, random_state=1).fit_transform(weights)


def reposts(users: Posts, _: Posts) -> Any:
    texts = ([post["text"] for post in own if post["text"][:4] == "RT @"] for own in users.values())
    return svd_of_items([own + [text.split()[1].lower() for text in own] for own in texts], 2)


def beside_posts(name: str, column: str) -> dict[str, list[str]]:
    cells = defaultdict(list)
    with Path(sys.argv[2]).with_name(name).open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            cells[row["user"]].append(row[column])
    return cells


def likes(users: Posts, _: Posts) -> Any:
    items = beside_posts("likes.csv", "item")
    return svd_of_items([list(set(items[user])) for user in users], 2)


def profile(users: Posts, _: Posts) -> Any:
    bios = beside_posts("accounts.csv", "bio")
    words = (words_of([{"text": bio} for bio in bios[user]]) for user in users)
    return svd_of_items([list(set(own)) for own in words], MIN_USERS)


def walks(users: Posts, authors: Posts, in_out: float) -> Any:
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
            if len(path) < 2 or lot() < in_out or not (step == path[-2] or step in edges[path[-2]]):
                path.append(step)
        return path

    paths = [walk(node) for _ in range(WALKS) for node in edges]
    model = Word2Vec(
        paths,
        vector_size=DIMENSIONS,
        window=WINDOW,
        min_count=0,
        sg=1,
        sample=0,
        epochs=1,
        workers=CORES,
    )
    return [model.wv[user] if user in edges else np.zeros(DIMENSIONS) for user in users]


VIEWS: dict[str, Callable[[Posts, Posts], Any]] = {
    "lsa": lsa,
    "lda": partial(lda, by_post=False),
    "lda-posts": partial(lda, by_post=True),
    "word2vec": word2vec,
    "doc2vec": partial(doc2vec, by_post=False),
    "doc2vec-posts": partial(doc2vec, by_post=True),
    "deepwalk": partial(walks, in_out=1),
    "node2vec": partial(walks, in_out=IN_OUT),
    "nmf": nmf,
    "reposts": reposts,
    "likes": likes,
    "profile": profile,
}


def main(view: str, posts: Path, out: Path) -> None:
    authors: Posts = defaultdict(list)
    with posts.open(encoding="utf-8", newline="") as lines:
        for post in csv.DictReader(lines):
            authors[post["user"]].append(post)
    users = {author: own for author, own in authors.items() if len(own) >= MIN_POSTS}
    out.mkdir(exist_ok=True)
    vectors = VIEWS[view](users, authors)
    with (out / f"{view}.csv").open("w", encoding="utf-8", newline="") as lines:
        table = csv.writer(lines)
        table.writerow(["user", "posts", *(f"d{i + 1}" for i in range(len(vectors[0])))])
        for (user, own), vector in zip(users.items(), vectors, strict=True):
            if vector.any():
                table.writerow([user, len(own), *vector])


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
