"""The results: a file for each benchmark, saved as its rows come, and the tables of them all."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from harness.row import HEADINGS, Row


class Results:
    """Running a benchmark again replaces its own rows, and keeps those of the others."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder

    def file(self, name: str) -> Path:
        return self.folder / f"{name}.jsonl"

    def begin(self, name: str) -> None:
        self.file(name).write_text("")

    def add(self, name: str, row: Row) -> None:
        print(line(row.cells()), file=sys.stderr)
        self.append(name, row.record())

    def finish(self, name: str) -> None:
        self.append(name, {"finished": True})

    def append(self, name: str, record: Mapping[str, object]) -> None:
        with self.file(name).open("a", encoding="utf-8") as out:
            print(json.dumps(record), file=out)

    def table(self, names: Iterable[str]) -> str:
        rows, unfinished = [], []
        for name in (name for name in names if self.file(name).exists()):
            records = list(map(json.loads, self.file(name).read_text("utf-8").splitlines()))
            rows += [record["cells"] for record in records if "cells" in record]
            if {"finished": True} not in records:
                unfinished.append(f"\n**{name} did not finish.**")
        used = [heading for heading in HEADINGS if any(row[heading] for row in rows)]
        lines = [used, ["---"] * len(used), *([row[heading] for heading in used] for row in rows)]
        return "\n".join([*map(line, lines if rows else []), *unfinished])

    def markdown(self, sections: Mapping[str, Sequence[str]]) -> str:
        tables = {title: self.table(names) for title, names in sections.items()}
        return "\n".join(f"### {title}\n\n{table}\n" for title, table in tables.items() if table)


def line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
