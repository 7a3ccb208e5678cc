"""Scores pairs of invented headlines: a sober one with a helpline, and a sensational one.

A pair is told apart if only the sober one counts as giving help, and only the other as harmful.
A headline that does not count as suicide-related gets no reporting signal, and so fails its pair.
"""

import csv
import json
from collections import Counter
from typing import NamedTuple

from harness.processes import ROOT, require, tidewatch

PAIRS = ROOT / "training/heldout/headline-pairs.tsv"
HELP = "reporting.help"
HARMFUL = {"reporting.method", "reporting.sensational"}
REPORTING = HARMFUL | {HELP}


class Pair(NamedTuple):
    language: str
    sober: set[str]
    sensational: set[str]

    def differs(self) -> bool:
        return self.sober & REPORTING != self.sensational & REPORTING

    def is_told_apart(self) -> bool:
        harmful = self.sensational & REPORTING
        return self.sober & REPORTING == {HELP} and bool(harmful) and HELP not in harmful


def scored_pairs() -> list[Pair]:
    with PAIRS.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    output = tidewatch("score", PAIRS).output
    signals = [set(json.loads(line)["signals"]) for line in output.split("\n") if line]
    require(len(signals) == len(rows), "score did not give a line for each headline")
    by_kind = {(row["pair"], row["kind"]): found for row, found in zip(rows, signals, strict=True)}
    return [
        Pair(row["language"], by_kind[row["pair"], "sober"], by_kind[row["pair"], "sensational"])
        for row in rows
        if row["kind"] == "sober"
    ]


def main() -> None:
    pairs = scored_pairs()
    print(f"Of {len(pairs)} pairs:")
    print(f"  with different reporting signals: {sum(pair.differs() for pair in pairs)}")
    print(f"  told apart, with both right: {sum(pair.is_told_apart() for pair in pairs)}")
    for signal in ["suicide.related", *sorted(REPORTING)]:
        sober = sum(signal in pair.sober for pair in pairs)
        sensational = sum(signal in pair.sensational for pair in pairs)
        print(f"  {signal}: {sober} sober, {sensational} sensational")
    apart = Counter(pair.language for pair in pairs if pair.is_told_apart())
    sizes = Counter(pair.language for pair in pairs)
    print("Told apart:", ", ".join(f"{code} {apart[code]} of {n}" for code, n in sizes.items()))


if __name__ == "__main__":
    main()
