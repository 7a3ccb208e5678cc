"""`detect` beside EARS C2 in pandas: with that method, and with its own, which does far more."""

from datetime import date, timedelta
from pathlib import Path

import numpy as np

from harness import Bench, Row, peer, require, tidewatch, write_table

DAYS = 400


def counts(file: Path, series: int) -> Path:
    random = np.random.default_rng(7)
    days = [date(2023, 1, 1) + timedelta(day) for day in range(DAYS)]
    rows = [
        {"series": f"s{number:04}", "date": day, "count": count}
        for number, mean in enumerate(random.uniform(50, 2000, series))
        for day, count in zip(days, random.poisson(random.gamma(30, mean / 30, DAYS)), strict=True)
    ]
    return write_table(file, rows)


def alarms(table: str) -> list[str]:
    return [",".join(line.split(",")[:2]) for line in table.splitlines() if line.endswith(",1")]


def run(bench: Bench) -> None:
    for series in bench.sizes(100):
        file, size = counts(bench.work / "counts.csv", series), f"{series:,} series, {DAYS} days"
        theirs, ears = peer("peers.ears", file), tidewatch("detect", file, "--method", "ears-c2")
        require(alarms(ears.output) == alarms(theirs.output) != [], "The alarms differ.")
        for feature, ours in (("`detect`, EARS C2", ears), ("`detect`", tidewatch("detect", file))):
            bench.report(Row(feature, "command", size, ours, "EARS C2 in pandas", theirs))
