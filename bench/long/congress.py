"""The whole archive of Congress through `replay`, beside only scoring it."""

from pathlib import Path

from harness import (
    Bench,
    Measure,
    Row,
    congress_files,
    congress_sample,
    read_table,
    require,
    tidewatch,
    write_table,
)

POSTS = 84_609
SMOKE_POSTS = 200
ATTACK = "2021-01-06"


def archive(bench: Bench) -> tuple[list[Path], int]:
    if not bench.smoke:
        return congress_files(bench.data), POSTS
    sample = congress_sample(bench.data, SMOKE_POSTS)
    return [write_table(bench.work / "posts.csv", sample)], SMOKE_POSTS


def replay(bench: Bench, name: str, *options: object) -> Measure:
    """Leaves NAME.csv and NAME-alerts.csv in the work folder."""
    signals, alerts = bench.work / f"{name}.csv", bench.work / f"{name}-alerts.csv"
    outputs = ("--out", signals, "--alerts", alerts, "--data", bench.work / name)
    run = tidewatch("replay", *archive(bench)[0], "--topic", "capitol=capitol", *outputs, *options)
    if not bench.smoke:
        check(signals, alerts)
    return run


def check(signals: Path, alerts: Path) -> None:
    """A fast replay is worth nothing if its counts are wrong or it misses the attack on the Capitol."""
    posts = [row for row in read_table(signals) if row["signal"] == "posts"]
    days = [int(row["count"]) for row in posts if row["topic"] == "all"]
    require((sum(days), len(days)) == (POSTS, 120), f"{sum(days)} posts in {len(days)} days")
    attack = {r["topic"]: (r["count"], r["authors"]) for r in posts if r["date"] == ATTACK}
    require(attack == {"all": ("1314", "412"), "capitol": ("346", "256")}, f"{ATTACK}: {attack}")
    alarmed = {(r["topic"], r["signal"]) for r in read_table(alerts) if r["date"] == ATTACK}
    require({("capitol", "posts"), ("all", "emotion.fear")} <= alarmed, f"{ATTACK}: {alarmed}")


def run(bench: Bench) -> None:
    files, posts = archive(bench)
    row = ("`replay`, all four tasks", "command", f"{posts:,} posts", replay(bench, "embedded"))
    bench.report(Row(*row, "`score`", tidewatch("score", *files), items=posts))
