"""Replays on a cluster of separate processes: the same CSV as embedded, and how scoring scales."""

import filecmp
import itertools
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from harness import ROOT, Bench, Measure, Row, java_program, require
from long.congress import archive, replay

PROGRAM = ROOT / "app/src/test/java/org/tidewatch/app/external/LocalCluster.java"


@contextmanager
def local_cluster(work: Path) -> Iterator[Path]:
    """The integration suite's cluster, with each TaskManager pinned to a core of its own."""
    folder = work / "cluster"
    folder.mkdir()
    work.chmod(0o711)  # PostgreSQL may run as another user.
    program = java_program(PROGRAM, work, "-XX:TieredStopAtLevel=1")
    command = list(map(str, (*program, folder, ROOT / "app/target/lib")))
    with (
        (work / "cluster.log").open("w") as log,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log) as up,
    ):
        assert up.stdout
        require(up.stdout.readline(), (work / "cluster.log").read_text())
        yield folder


def run(bench: Bench) -> None:
    work, posts = bench.work, archive(bench)[1]
    replay(bench, "embedded")
    with local_cluster(work) as folder:
        # Loads Flink's classes in both TaskManagers.
        replay(replace(bench, smoke=True), "warm-up", "--config", folder / "2.yaml")
        # The memory that is seen is only the client's.
        one, two = (
            Measure(replay(bench, n, "--config", folder / f"{n}.yaml").seconds) for n in "12"
        )
    for name, suffix in itertools.product("12", (".csv", "-alerts.csv")):
        same = filecmp.cmp(work / f"embedded{suffix}", work / f"{name}{suffix}", shallow=False)
        require(same, f"{name}{suffix} differs from embedded{suffix}.")
    row = ("`replay` on two TaskManagers", "command", f"{posts:,} posts", two)
    bench.report(Row(*row, "one TaskManager", one, items=posts))
