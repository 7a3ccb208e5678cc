"""How soon the smallest commands end, beside the targets set for them."""

from harness import Bench, Measure, Row, require, tidewatch, write_texts

RUNS = 3


def median(*arguments: object) -> Measure:
    runs = (tidewatch(*arguments) for _ in range(RUNS))
    return sorted(runs, key=lambda run: run.seconds)[RUNS // 2]


def run(bench: Bench) -> None:
    bench.report(Row("`--help`", "command", "", median("--help"), "target", Measure(0.5)))
    ours = median("score", write_texts(bench.work / "one.txt", ["I worry about tomorrow"]))
    require("emotion.fear" in ours.output, "score printed no scores")
    bench.report(Row("`score`", "command", "1 text", ours, "target", Measure(1.5)))
