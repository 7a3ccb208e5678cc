"""Runs the benchmarks of docs/benchmarks.md, on Linux. Leave the machine otherwise idle."""

import argparse
import importlib
import pkgutil
import signal
import sys
import tempfile
import time
import traceback
from functools import partial
from pathlib import Path

from harness import ROOT, Bench, Failure, build
from harness.results import Results

# For each benchmark of a folder.
MINUTES_AT_MOST = {"features": 8, "research": 4, "long": 60}
# A benchmark's own clean-up may hang too.
OVERDUE_AGAIN_SECONDS = 45


def modules(*folders: str) -> list[str]:
    return [
        f"{folder}.{module.name}"
        for folder in folders
        for module in pkgutil.iter_modules([str(ROOT / "bench" / folder)])
    ]


def sections() -> dict[str, list[str]]:
    """The benchmarks of each table, in the order in which they run."""
    named = {
        "Start-up": ["features.start_up", "features.demo"],
        "The whole pipeline": ["features.headline"],
        "Scoring": ["features.score", "features.serve"],
        "Live": ["features.live"],
        "Dashboard and API": ["features.dashboard"],
    }
    others = [name for name in modules("features") if not any(name in n for n in named.values())]
    return named | {
        "Reading, counting, detection and stored data": others,
        "Research": modules("research"),
        "Long runs": modules("long"),
    }


def overdue(*_: object) -> None:
    raise Failure("It took too long.")


def succeeds(name: str, bench: Bench) -> bool:
    start = time.perf_counter()
    seconds = 60 * MINUTES_AT_MOST[name.split(".")[0]]
    signal.setitimer(signal.ITIMER_REAL, seconds, OVERDUE_AGAIN_SECONDS)
    try:
        importlib.import_module(name).run(bench)
        return True
    except (Exception, SystemExit):  # noqa: BLE001 The others must still run.
        traceback.print_exc()
        return False
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        print(f"{name} took {time.perf_counter() - start:.0f} s", file=sys.stderr)


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--full", action="store_true", help="add the long runs")
    parser.add_argument("--smoke", action="store_true", help="small inputs only, to try it out")
    parser.add_argument(
        "--only",
        action="append",
        choices=[*MINUTES_AT_MOST, *modules(*MINUTES_AT_MOST)],
        metavar="NAME",
        help="a folder or a benchmark, whose saved results are replaced: %(choices)s",
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=ROOT / "bench/target",
        help="the folder that holds results/, or smoke/ (default: bench/target)",
    )
    return parser.parse_args()


def main() -> None:
    arguments = options()
    chosen = arguments.only or ["features", "research", *(["long"] if arguments.full else [])]
    every = (name for names in sections().values() for name in names)
    names = [name for name in every if name in chosen or name.split(".")[0] in chosen]
    build()
    signal.signal(signal.SIGALRM, overdue)
    results, failed = Results(arguments.out / ("smoke" if arguments.smoke else "results")), []
    tables = results.folder / "tables.md"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as shared:
        for name in names:
            results.begin(name)
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
                folders = arguments.data.resolve(), Path(work), Path(shared)
                if succeeds(name, Bench(*folders, arguments.smoke, partial(results.add, name))):
                    results.finish(name)
                else:
                    failed.append(name)
            tables.write_text(results.markdown(sections()), encoding="utf-8")
    print(results.markdown(sections()), end="")
    if failed:
        sys.exit(f"These failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
