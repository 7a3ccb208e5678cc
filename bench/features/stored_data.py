"""The commands that work on a stored data set. Each of them starts PostgreSQL first."""

import shutil
from pathlib import Path

from harness import Bench, Measure, Row, peer, require, tidewatch
from harness.stored import Stored, stored_replays


def run(bench: Bench) -> None:
    for stored, grain in zip(stored_replays(bench), ("day", "hour"), strict=False):
        work = bench.work / grain
        work.mkdir()
        export(bench, stored, grain, work)
        copy = backup_and_restore(bench, stored, work)
        on_a_copy(bench, stored, copy)
    verify(bench, stored_replays(bench)[0])


def export(bench: Bench, stored: Stored, grain: str, work: Path) -> None:
    files = {"CSV": work / "signals.csv", "Parquet": work / "signals.parquet"}
    command = ("export", "--grain", grain, "--data", stored.state, "--out")
    runs = {name: tidewatch(*command, file) for name, file in files.items()}
    rows = files["CSV"].read_bytes().count(b"\n") - 1
    for name, other in (("CSV", "Parquet"), ("Parquet", "CSV")):
        theirs = peer("peers.convert_table", files[other], files[name].with_stem("theirs"))
        row = (f"`export`, {name}", "command", f"{rows:,} rows", runs[name])
        bench.report(Row(*row, f"pandas, from a {other} file", theirs))
    require((work / "theirs.csv").read_bytes().count(b"\n") - 1 == rows, "The formats differ.")


def backup_and_restore(bench: Bench, stored: Stored, work: Path) -> Path:
    """Beside a ZIP file of the whole state folder."""

    def report(feature: str, ours: Measure, theirs: Measure) -> None:
        beside = "the folder, by `zipfile`"
        bench.report(Row(feature, "command", stored.size, ours, beside, theirs))

    ours, theirs, copy = work / "ours.zip", work / "theirs.zip", work / "restored"
    backup = tidewatch("backup", ours, "--data", stored.state)
    report("`backup`", backup, peer("zipfile", "--create", theirs, stored.state))
    restore = tidewatch("restore", ours, "--data", copy)
    report("`restore`", restore, peer("zipfile", "--extract", theirs, work / "unpacked"))
    shutil.rmtree(work / "unpacked")
    return copy


def on_a_copy(bench: Bench, stored: Stored, state: Path) -> None:
    def report(feature: str, ours: Measure, beside: str, theirs: Measure) -> None:
        bench.report(Row(feature, "command", stored.size, ours, beside, theirs))

    listing = tidewatch("datasets", "--data", state)
    require("sample" in listing.output, "The restored folder lacks the data set.")
    report("`backtest`", tidewatch("backtest", "--data", state), "`datasets`", listing)
    erase = tidewatch("erase", "--account", stored.posts[0]["user"], "--data", state)
    require(int(erase.output.split()[-1]) > 0, "Nothing was erased.")
    report("`erase`, of a replay", erase, "`datasets`", listing)


def verify(bench: Bench, stored: Stored) -> None:
    """It is a second replay, so the small input tells enough."""
    ours = tidewatch("verify", "sample", "--data", stored.state)
    bench.report(Row("`verify`", "command", stored.size, ours, "`replay`", stored.replay))
