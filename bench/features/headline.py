"""The whole pipeline, with all tasks, beside three base-size models that only score."""

import numpy as np

from harness import BUNDLED, Bench, Measure, Row, clean, require
from harness.stored import stored_replays
from scoring import accuracy
from scoring.command import Scoring, probabilities
from scoring.rivals import ROBERTA, TOXIC_BERT, Rival, fastest

# The peers are so slow that a random part of the posts must do.
TRIAL_POSTS = 48
STACK_POSTS = 240
SAME_MODEL_POSTS = 400
SMOKE_POSTS = 8
MOST_MEAN_DIFFERENCE = 0.05


def run(bench: Bench) -> None:
    replays = stored_replays(bench)
    texts = [clean(post["text"]) for post in replays[-1].posts]
    rival = fastest(bench, TOXIC_BERT, texts[-(SMOKE_POSTS if bench.smoke else TRIAL_POSTS) :])
    part = texts[: SMOKE_POSTS if bench.smoke else STACK_POSTS]
    stack = rival.score(bench, part, TOXIC_BERT, ROBERTA, ROBERTA).bare
    for stored in replays:
        count = len(stored.posts)
        theirs = Measure(stack.seconds * count / len(part), stack.megabytes)
        beside, note = f"three base-size models, {rival}", f"Peer timed on {len(part)} of them"
        row = ("**`replay`, all tasks**", "command", stored.size, stored.replay)
        bench.report(Row(*row, beside, theirs, note, count))
    with_accuracy(bench, rival)


def with_accuracy(bench: Bench, rival: Rival) -> None:
    """Of the three, only toxic-bert is a trained classifier, so only it has an accuracy."""
    sets = accuracy.labelled(bench.data)
    if bench.smoke:
        sets = {name: cases[: 5 * SMOKE_POSTS] for name, cases in sets.items()}
    figures = {name: accuracy.of_tidewatch(name, cases, bench.work) for name, cases in sets.items()}
    texts = [clean(case.text) for case in sets["offensive"]]
    ours = Scoring(BUNDLED, bench.work).timed(["a warm-up"], texts)
    theirs = rival.score(bench, texts, TOXIC_BERT)
    note = (
        f"Offensive, macro-F1: {figures['offensive']:.1f} beside"
        f" {accuracy.of_toxic_bert(sets['offensive'], theirs.scores):.1f}."
        f" Ours alone: sentiment {figures['sentiment']:.1f}, emotion {figures['emotion-tweets']:.1f}"
    )
    size, beside = f"{len(texts):,} labelled tweets", f"toxic-bert alone, {rival}"
    bench.report(
        Row("Scoring, with accuracy", "command", size, ours, beside, theirs.bare, note, len(texts))
    )
    published(bench, rival, texts[:SAME_MODEL_POSTS])


def published(bench: Bench, rival: Rival, texts: list[str]) -> None:
    """The same checkpoint on both sides. Tidewatch's bundled model does the other three tasks."""
    options = ("--model", f"toxicity={TOXIC_BERT}", "--precision", "int8")
    ours = Scoring(BUNDLED, bench.work, *options).timed(["a warm-up"], texts)
    theirs = rival.score(bench, texts, TOXIC_BERT)
    toxic = probabilities(ours.output.splitlines())[:, 0]
    difference = np.nanmean(abs(theirs.scores[:, 0] - toxic))
    require(difference < MOST_MEAN_DIFFERENCE, f"The scores differ by {difference:.3f}.")
    row = ("Scoring with toxic-bert too", "command", f"{len(texts):,} tweets", ours)
    bench.report(Row(*row, f"toxic-bert alone, {rival}", theirs.bare, items=len(texts)))
