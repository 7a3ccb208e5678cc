"""`score` beside stock MiniLM models, and beside its own weights, on the fastest Python runtime."""

import numpy as np

from harness import (
    BUNDLED,
    Bench,
    Row,
    clean_posts,
    foreign_tweets,
    require,
    tidewatch,
    write_texts,
)
from scoring.command import Scoring, probabilities
from scoring.rivals import MINI_LM, MULTILINGUAL, fastest

TRIAL_POSTS = 500
BARE_POSTS = {"short": 3_000, "long": 2_000}
WARM_UP_POSTS = 100
MOST_MEAN_DIFFERENCE = 0.05


def run(bench: Bench) -> None:
    posts = clean_posts(bench.data)
    share = 10 if bench.smoke else 1
    trial = posts["short"][-TRIAL_POSTS // share :]
    rival = fastest(bench, MINI_LM, trial)
    for kind, count in BARE_POSTS.items():
        texts = posts[kind][: count // share]
        ours = Scoring(BUNDLED, bench.work).timed(posts[kind][-WARM_UP_POSTS:], texts)
        twin = rival.score(bench, texts, BUNDLED)
        difference = np.nanmean(abs(probabilities(ours.output.splitlines()) - twin.scores))
        require(difference < MOST_MEAN_DIFFERENCE, f"The scores differ by {difference:.3f}.")
        row = ("Scoring, without the start", "command", f"{len(texts):,} {kind} tweets", ours)
        mini_lm = rival.score(bench, texts, MINI_LM).bare
        bench.report(Row(*row, f"stock MiniLM-L6, {rival}", mini_lm, items=len(texts)))
        bench.report(Row(*row, f"the same weights, {rival}", twin.bare, items=len(texts)))
    texts = foreign_tweets(bench.data)[: BARE_POSTS["short"] // share]
    ours = Scoring(BUNDLED, bench.work).timed(trial[:WARM_UP_POSTS], texts)
    row = ("Scoring, without the start", "command", f"{len(texts):,} tweets, six languages", ours)
    theirs = rival.score(bench, texts, MULTILINGUAL).bare
    bench.report(Row(*row, f"multilingual MiniLM-L12, {rival}", theirs, items=len(texts)))
    for count in bench.sizes(800 // share):
        texts = posts["short"][:count]
        ours = tidewatch("score", write_texts(bench.work / "texts.txt", texts))
        require(ours.output.count("\n") == count, "score left texts out.")
        theirs = rival.score(bench, texts, MINI_LM).whole
        size = f"{count:,} short tweets"
        bench.report(Row("`score`", "command", size, ours, f"stock MiniLM-L6, {rival}", theirs))
