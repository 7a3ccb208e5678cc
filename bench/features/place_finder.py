"""The place finder alone, beside a gazetteer matcher for Python that settles no ambiguity."""

from collections.abc import Iterable
from pathlib import Path

from harness import ROOT, Bench, Measure, Row, clean_posts, java_program, peer
from harness.processes import measured


def write_posts(work: Path, posts: Iterable[tuple[str, str]]) -> Path:
    file = work / "posts.tsv"
    file.write_text("".join(f"{language}\t{text}\n" for language, text in posts), encoding="utf-8")
    return file


def finder(work: Path) -> list[object]:
    return java_program(ROOT / "bench/java/FindPlaces.java", work)


def one_pass(run: Measure) -> Measure:
    return Measure(float(run.output.split("\n", 1)[0]), run.megabytes)


def run(bench: Bench) -> None:
    texts = [text for kind in clean_posts(bench.data).values() for text in kind]
    command = finder(bench.work)
    for size in bench.sizes(20_000, 1_000_000):
        file = write_posts(bench.work, (("en", texts[i % len(texts)]) for i in range(size)))
        ours, theirs = measured([*command, file]), peer("peers.find_places", file)
        row = ("Finding places", "library", f"{size:,} posts", one_pass(ours))
        bench.report(Row(*row, "pyahocorasick", one_pass(theirs), items=size))
