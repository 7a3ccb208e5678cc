"""Runs `detect` on Metzler et al.'s daily US tweets, and counts the days of each severity.

The rule for the top severity was chosen with this series at hand, so this is no independent test.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

from harness import require, tidewatch

CASE_REPORTS = "werther"
EXAMINED_PEAKS = ("2016-02-05", "2017-07-20", "2018-06-08")
MOST_HIGH = 0.015
COLUMNS = (
    "--series-column=main_category_prediction",
    "--count-column=ntweets",
    "--total-column=ndaytotal",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    table = parser.parse_args().data / "series/suicide-tweets-by-category.csv.gz"
    output = tidewatch("detect", table, "--sum-rows", *COLUMNS).output
    judged = list(csv.DictReader(output.splitlines()))
    for series in sorted({row["series"] for row in judged}):
        days = [row for row in judged if row["series"] == series]
        levels = Counter(row["severity"] for row in days)
        grave = {row["episode"] for row in days if row["severity"] == "high"}
        print(
            f"{series}: of {len(days):,} days, {levels['low']} low, {levels['medium']} medium and",
            f"{levels['high']} high ({levels['high'] / len(days):.2%}), in {len(grave)} episodes",
            f"of {sum(row['episode'] in grave for row in days)} days",
        )
        require(levels["high"] <= MOST_HIGH * len(days), "Too many days are high.")
    high = {(row["series"], row["date"]) for row in judged if row["severity"] == "high"}
    missed = [date for date in EXAMINED_PEAKS if (CASE_REPORTS, date) not in high]
    require(not missed, f"These peaks are not high: {missed}")
    print("The examined peaks are high:", ", ".join(EXAMINED_PEAKS))


if __name__ == "__main__":
    main()
