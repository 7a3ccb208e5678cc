"""How soon the smallest commands end, beside the targets set for them."""

import json

from harness import Bench, Measure, Row, require, serving, tidewatch, write_texts
from harness.stored import replayed

RUNS = 5


def run(bench: Bench) -> None:
    def median(*arguments: object) -> Measure:
        runs = [tidewatch(*arguments) for _ in range(1 if bench.smoke else RUNS)]
        return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]

    def report(feature: str, size: str, ours: Measure, beside: str, theirs: Measure) -> None:
        bench.report(Row(feature, "command", size, ours, beside, theirs))

    report("`--help`", "", median("--help"), "target", Measure(0.5))
    report("`models`", "", median("models"), "target of `--help`", Measure(0.5))
    text = "I worry about tomorrow"
    score = median("score", write_texts(bench.work / "one.txt", [text]))
    require("emotion.fear" in json.loads(score.output)["scores"], "score printed no scores.")
    report("`score`", "1 text", score, "target", Measure(1.5))
    replay = replayed(bench.data, bench.shared, 100).replay
    report("`replay`, new state folder", "100 posts", replay, "target", Measure(15))

    # Both load the model, so they cannot be sooner than `score`.
    doctor = tidewatch("doctor", "--offline", "--data", bench.work / "state")
    report("`doctor --offline`", "", doctor, "`score`", score)
    with serving("serve", "--port", 0, "--data", bench.work / "state") as server:
        require(server.post("score", {"texts": [text]})["results"], "serve gave no scores.")
        report("`serve`, new state folder", "1 text", server.since_launch(), "`score`", score)
