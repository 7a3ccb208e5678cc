"""Explanations, previews and samples, on an evidence table as large as a busy platform makes it."""

from harness import ROOT, Bench, Measure, Row, java_program, tweets, write_texts
from harness.processes import measured

BUDGET = Measure(1)


def run(bench: Bench) -> None:
    rows = 20_000 if bench.smoke else 2_000_000
    texts = write_texts(bench.work / "texts", (t.replace("\0", " ") for t in tweets(bench.data)))
    program = java_program(ROOT / "bench/java/TimeExplanations.java", bench.work, "-Xmx1g")
    timings = measured([*program, bench.work / "postgres", texts, rows])
    for line in timings.output.splitlines():
        name, seconds, *sql = line.split("\t")
        beside = ("counting words in SQL", Measure(float(sql[0]))) if sql else ("budget", BUDGET)
        ours = Measure(float(seconds), timings.megabytes)
        bench.report(Row(name, "Java", f"{rows:,} posts", ours, *beside))
