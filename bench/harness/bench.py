"""What a benchmark is handed."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness.row import Row


@dataclass(frozen=True)
class Bench:
    """`work` is an empty folder of this benchmark's own, and `shared` lasts for the whole run."""

    data: Path
    work: Path
    shared: Path
    smoke: bool
    report: Callable[[Row], None]

    def sizes(self, small: int, large: int | None = None) -> tuple[int, ...]:
        """The small input and the large, by default ten times it. A smoke test takes the first."""
        return (small,) if self.smoke else (small, large or 10 * small)
