"""What eight signals of a user's own add to `score` and to `replay`, on the bundled encoder."""

import csv
import json
from itertools import islice
from pathlib import Path

from harness import Bench, Row, congress_posts, distinct, require, tidewatch, tweets, write_texts

SIGNALS = 8
REPLAYED = 5_000


def signal_options(work: Path) -> list[object]:
    """One signal under several names, each of which is scored and counted by itself."""
    first = work / "first.json"
    labels = ("--label", "politics=This is about politics", "--label", "rest=This is about leisure")
    tidewatch("zero-shot", *labels, "--save", first)
    options: list[object] = []
    for number in range(SIGNALS):
        file = work / f"s{number}.json"
        file.write_text(json.dumps(json.loads(first.read_text()) | {"name": f"s{number}"}))
        options += ["--signal", file]
    return options


def built_in_rows(file: Path, prefixes: tuple[str, ...]) -> list[dict[str, str]]:
    with file.open(newline="") as lines:
        return [row for row in csv.DictReader(lines) if not row["signal"].startswith(prefixes)]


def run(bench: Bench) -> None:
    options = signal_options(bench.work)
    feature = f"{SIGNALS} signal files"
    for size in bench.sizes(1_500):
        file = write_texts(bench.work / "texts.txt", distinct(tweets(bench.data))[:size])
        ours, without = tidewatch("score", file, *options), tidewatch("score", file)
        for more, fewer in zip(ours.output.splitlines(), without.output.splitlines(), strict=True):
            scores, usual = json.loads(more)["scores"], json.loads(fewer)["scores"]
            require(scores.items() >= usual.items(), "The built-in scores have changed.")
            require(not usual or len(scores) == len(usual) + 2 * SIGNALS, "Scores are missing.")
        bench.report(
            Row(f"`score`, {feature}", "command", f"{size:,} texts", ours, "none", without)
        )

    posts = bench.work / "posts.jsonl"
    kept = ("id", "user", "created_at", "text", "lang")
    posts.write_text(
        "".join(
            json.dumps({field: post[field] for field in kept}) + "\n"
            for post in islice(congress_posts(bench.data), REPLAYED)
        )
    )
    a, b = bench.work / "with.csv", bench.work / "without.csv"
    ours = tidewatch("replay", posts, "--data", bench.work / "a", "--out", a, *options)
    without = tidewatch("replay", posts, "--data", bench.work / "b", "--out", b)
    own = tuple(f"s{number}." for number in range(SIGNALS))
    require(all(name in a.read_text() for name in own), "A signal was not counted.")
    require(built_in_rows(a, own) == built_in_rows(b, own), "The built-in counts have changed.")
    bench.report(
        Row(f"`replay`, {feature}", "command", f"{REPLAYED:,} posts", ours, "none", without)
    )
