"""Prints the detection rates of docs/alerts.md, and times `detect` on 1,000 series."""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from harness import LAUNCHER, build, tidewatch

# The default method was tuned on seeds 1 to 20.
SEEDS = range(201, 206)
METHODS = (
    "adaptive",
    "ears-c1",
    "ears-c2",
    "ears-c3",
    "ears-c2 --baseline 82",
    "farrington",
    "noufaily",
    "farrington --baseline 12",
)
DAYS = 400

Row = dict[str, str]


def generated(generator: Path, variant: str, work: Path) -> list[Row]:
    rows: list[Row] = []
    file = work / "generated.csv"
    for seed in SEEDS:
        options = [f"--seed={seed}", f"--variant={variant}", f"--days={DAYS}", f"--out={file}"]
        subprocess.run([sys.executable, generator / "make_series.py", *options], check=True)
        with file.open(newline="") as lines:
            rows.extend(csv.DictReader(lines))
    return rows


def written(file: Path, rows: Iterable[Row], *columns: str) -> Path:
    with file.open("w", newline="") as lines:
        table = csv.DictWriter(lines, ("series", "date", *columns), extrasaction="ignore")
        table.writeheader()
        table.writerows(rows)
    return file


def per_million(row: Row) -> Row:
    """EARS takes no totals, so it is given the share as its count."""
    return row | {"count": str(round(1e6 * int(row["count"]) / max(1, int(row["total"]))))}


def rates(generator: Path, truth: Path, counts: Path, method: str) -> str:
    found = counts.with_name("found.csv")
    detect = [str(LAUNCHER), "detect", str(counts), "--method", *method.split()]
    found.write_bytes(subprocess.run(detect, check=True, capture_output=True).stdout)
    scoring = [sys.executable, str(generator / "score.py"), str(truth), str(found)]
    result = json.loads(subprocess.check_output(scoring))
    false_alarms = result["default"]["false_alarms_per_100_quiet_days"]
    return f"{result['matched']['detected']:.1%} ({false_alarms:.2f})"


def compare(generator: Path, rows: list[Row], work: Path) -> None:
    truth = written(work / "truth.csv", rows, "outbreak")
    counts = written(work / "counts.csv", rows, "count")
    totals = written(work / "totals.csv", rows, "count", "total")
    shares = written(work / "shares.csv", map(per_million, rows), "count")
    for method in METHODS:
        with_totals = rates(generator, truth, shares if "ears" in method else totals, method)
        without = rates(generator, truth, counts, method)
        print(f"  {method:26} with totals {with_totals:15} without {without}", flush=True)


def seconds_for_a_thousand(rows: list[Row], work: Path) -> float:
    repeated = (rows[i % len(rows)] | {"series": str(i // DAYS)} for i in range(1000 * DAYS))
    return tidewatch("detect", written(work / "thousand.csv", repeated, "count", "total")).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generator", type=Path, help="the folder of make_series.py and score.py")
    generator = parser.parse_args().generator
    build()
    print("Events detected at 1 false alarm per 100 quiet days (false alarms at the default)")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for variant in ("rough", "standard"):
            print(variant, flush=True)
            rows = generated(generator, variant, work)
            compare(generator, rows, work)
        print(f"1,000 series of {DAYS} days: {seconds_for_a_thousand(rows, work):.1f} s")


if __name__ == "__main__":
    main()
