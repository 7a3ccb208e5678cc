"""The table of results, printed and saved as its rows come."""

import csv
from dataclasses import dataclass
from pathlib import Path

from harness.processes import Measure

HEADINGS = ("Feature", "Interface", "Input", "Tidewatch", "Beside", "Theirs", "Ratio", "Note")


@dataclass(frozen=True)
class Row:
    """`beside` names the peer or baseline that `theirs` measures. A ratio above 1 favours us.

    With `items`, which is how many posts or requests each side's time covers, rates are shown.
    """

    feature: str
    interface: str
    size: str
    ours: Measure
    beside: str
    theirs: Measure
    note: str = ""
    items: int | None = None

    @property
    def ratio(self) -> float:
        return self.theirs.seconds / self.ours.seconds

    def cells(self) -> tuple[str, ...]:
        ours, theirs = self.shown(self.ours), self.shown(self.theirs)
        named = (self.feature, self.interface, self.size)
        return (*named, ours, self.beside, theirs, figure(self.ratio), self.note)

    def shown(self, measure: Measure) -> str:
        if self.items:
            speed = f"{figure(self.items / measure.seconds)}/s"
        elif measure.seconds < 1:
            speed = f"{figure(1000 * measure.seconds)} ms"
        else:
            speed = f"{figure(measure.seconds)} s"
        return f"{speed}, {measure.megabytes:,.0f} MB" if measure.megabytes else speed

    def record(self) -> dict[str, object]:
        return {
            "feature": self.feature,
            "interface": self.interface,
            "input": self.size,
            "items": self.items,
            "seconds": round(self.ours.seconds, 5),
            "megabytes": self.ours.megabytes and round(self.ours.megabytes),
            "beside": self.beside,
            "their_seconds": round(self.theirs.seconds, 5),
            "their_megabytes": self.theirs.megabytes and round(self.theirs.megabytes),
            "ratio": round(self.ratio, 3),
            "note": self.note,
        }


def figure(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def markdown(cells: tuple[str, ...]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


class Results:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.rows: list[Row] = []

    def add(self, row: Row) -> None:
        print(markdown(row.cells()), end="", flush=True)
        self.rows.append(row)
        with (self.folder / "results.csv").open("w", encoding="utf-8", newline="") as out:
            table = csv.DictWriter(out, list(row.record()))
            table.writeheader()
            table.writerows(each.record() for each in self.rows)
        lines = (HEADINGS, ("---",) * len(HEADINGS), *(each.cells() for each in self.rows))
        (self.folder / "results.md").write_text("".join(map(markdown, lines)), encoding="utf-8")
