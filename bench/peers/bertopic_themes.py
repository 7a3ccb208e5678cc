"""BERTopic with its defaults and English stop words, on the embeddings that Tidewatch reads.

It is fitted once to all days, so unlike Tidewatch it sees the future. It has no test for a rise, so
each topic's authors on a day are judged against its earlier days by the deviance that Tidewatch uses.
Writes a row for each topic and day. Prints the seconds of the work, after a first fit that compiles.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from bertopic import BERTopic
from sklearn.feature_extraction.text import CountVectorizer

DAY = 86_400_000
LEAST_DAYS = 3
LEAST_AUTHORS = 10
LEAST_EXPECTED = 0.3
# UMAP compiles other code for fewer than 4,096 posts.
WARM_UP = 4_200


def fit(texts: list[str], vectors: np.ndarray) -> BERTopic:
    return BERTopic(vectorizer_model=CountVectorizer(stop_words="english")).fit(texts, vectors)


def strength(seen: pd.Series, expected: pd.Series) -> pd.Series:
    size = 1 / (0.04 + 2 / (expected + 8))
    ratio = (seen + size) / (expected + size)
    deviance = 2 * (seen * np.log(seen / expected) - (seen + size) * np.log(ratio))
    return np.sqrt(deviance.clip(lower=0)).where(seen > expected, 0)


def judged(stream: pd.DataFrame, model: BERTopic) -> pd.DataFrame:
    posts = stream.assign(topic=model.topics_, day=stream.time // DAY)
    volume = posts.groupby("day").size()
    posts = posts[posts.topic >= 0]
    authors = posts.groupby(["day", "topic"]).author.nunique().unstack(fill_value=0)
    earlier = authors.cumsum().shift().mul(volume / volume.cumsum().shift(), axis=0)
    expected = earlier.iloc[LEAST_DAYS:].clip(lower=LEAST_EXPECTED).stack()
    rows = pd.DataFrame({"authors": authors.stack(), "expected": expected}).dropna()
    rows = rows[rows.authors >= LEAST_AUTHORS]
    planted = posts.groupby(["day", "topic"]).event.agg(["size", "count", "first"])
    rows = rows.join(planted.set_axis(["posts", "planted", "event"], axis=1)).reset_index()
    words = [", ".join(word for word, _ in model.get_topic(topic)) for topic in rows.topic]
    return rows.assign(strength=strength(rows.authors, rows.expected), words=words)


def main(folder: Path) -> None:
    names = ["time", "trial", "author", "text", "event"]
    stream = pd.read_csv(folder / "stream.tsv", sep="\t", names=names, dtype={"author": str})
    pool = (folder / "peer-texts.txt").read_text(encoding="utf-8").split("\n")[:-1]
    vectors = np.fromfile(folder / "vectors.bin", np.int8).reshape(len(pool), -1)[stream.text]
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1)
    texts = [pool[row] for row in stream.text]
    fit(texts[:WARM_UP], units[:WARM_UP].astype(np.float32))
    start = time.perf_counter()
    rows = judged(stream, fit(texts, units.astype(np.float32)))
    print(time.perf_counter() - start)
    rows.to_csv(folder / "peer.csv", index=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
