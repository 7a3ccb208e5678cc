"""Runs the benchmarks of docs/benchmarks.md, on Linux. Leave the machine otherwise idle."""

import argparse
import importlib
import pkgutil
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from harness import ROOT, Bench, Failure, build
from harness.results import Results

MINUTES_AT_MOST = {"features": 10, "research": 4, "long": 60}


def modules(*folders: str) -> list[str]:
    return [
        f"{folder}.{module.name}"
        for folder in folders
        for module in pkgutil.iter_modules([str(ROOT / "bench" / folder)])
    ]


def overdue(*_: object) -> None:
    raise Failure("It took too long.")


def succeeds(name: str, bench: Bench) -> bool:
    start = time.perf_counter()
    signal.alarm(60 * MINUTES_AT_MOST[name.split(".")[0]])
    try:
        importlib.import_module(name).run(bench)
        return True
    except (Exception, SystemExit):  # noqa: BLE001 The others must still run.
        traceback.print_exc()
        return False
    finally:
        signal.alarm(0)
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
        help="a folder or a benchmark: %(choices)s",
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=ROOT / "bench/target",
        help="the folder for results.csv and results.md (default: bench/target)",
    )
    return parser.parse_args()


def main() -> None:
    arguments = options()
    chosen = arguments.only or [
        name for name in MINUTES_AT_MOST if arguments.full or name != "long"
    ]
    names = [name for each in chosen for name in ([each] if "." in each else modules(each))]
    build()
    signal.signal(signal.SIGALRM, overdue)
    results, failed = Results(arguments.out), []
    with tempfile.TemporaryDirectory() as shared:
        for name in names:
            with tempfile.TemporaryDirectory() as work:
                data = arguments.data.resolve()
                bench = Bench(data, Path(work), Path(shared), arguments.smoke, results.add)
                if not succeeds(name, bench):
                    failed.append(name)
    if failed:
        sys.exit(f"These failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
