"""What 200 topics cost in a whole replay, beside one."""

import re
from collections import Counter

from features.counting import copied
from harness import Bench, Row, congress_posts, read_table, require, tidewatch

TOPICS = 200
COMMONEST_SKIPPED = 500


def queries(bench: Bench) -> list[str]:
    """Each is a word or a prefix that the tweets often use."""
    texts = (post["text"].lower() for post in congress_posts(bench.data))
    uses = Counter(word for text in texts for word in re.findall(r"\b[a-z]{6,}\b", text))
    words = [word for word, _ in uses.most_common(COMMONEST_SKIPPED + 2 * TOPICS)]
    rest = words[COMMONEST_SKIPPED:]
    return [f"{word} OR {prefix}*" for word, prefix in zip(rest[::2], rest[1::2], strict=True)]


def run(bench: Bench) -> None:
    topics = [f"--topic=t{i}={query}" for i, query in enumerate(queries(bench))]
    for copies in bench.sizes(1, 8):
        archive, posts = copied(bench, copies)
        runs, counts = [], []
        for chosen in (topics, topics[:1]):
            out, state = bench.work / "out.csv", bench.work / f"state-{copies}-{len(chosen)}"
            options = ("--no-scoring", *chosen, "--out", out, "--data", state)
            runs.append(tidewatch("replay", archive, *options))
            counts.append([row["count"] for row in read_table(out) if row["topic"] == "t0"])
        require(counts[0] == counts[1], "A topic's counts depend on the other topics.")
        row = (f"`replay --no-scoring`, {TOPICS} topics", "command", f"{posts:,} posts", runs[0])
        bench.report(Row(*row, "The same with one topic", runs[1], items=posts))
