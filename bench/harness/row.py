"""One comparison: a row of a table of results."""

from dataclasses import dataclass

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
        """The unrounded figures, and the cells that show them."""
        return {
            "items": self.items,
            "seconds": self.ours.seconds,
            "megabytes": self.ours.megabytes,
            "their_seconds": self.theirs.seconds,
            "their_megabytes": self.theirs.megabytes,
            "cells": dict(zip(HEADINGS, self.cells(), strict=True)),
        }


def figure(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"
