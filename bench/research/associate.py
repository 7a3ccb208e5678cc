"""`associate` beside statsmodels, on invented daily series with three lags."""

import csv
import io
import random
from datetime import date, timedelta
from pathlib import Path

from harness import Bench, Measure, Row, peer, require, tidewatch

LAGS = 3
WAVES = 2
# In standard errors.
SAME_MODEL = 0.05
OTHER_MODEL = 1.0


def run(bench: Bench) -> None:
    # The first import of a library compiles it.
    peer("peers.arima", *write_series(bench.work, 365), LAGS, WAVES)
    for days in bench.sizes(365):
        files = write_series(bench.work, days)
        theirs = peer("peers.arima", *files, LAGS, WAVES)
        terms = ("--lags", f"0..{LAGS - 1}", "--season", WAVES)
        for errors, limit in ((("--arma", "1,1"), SAME_MODEL), ((), OTHER_MODEL)):
            ours = tidewatch("associate", *files, *terms, *errors)
            apart = distance(ours, theirs)
            require(apart < limit, f"The coefficients are {apart:.2f} standard errors apart.")
            feature = f"`{' '.join(('associate', *errors))}`"
            note = f"Coefficients within {apart:.3f} standard errors"
            beside = "statsmodels, ARMA(1,1)"
            bench.report(Row(feature, "command", f"{days:,} days", ours, beside, theirs, note))


def write_series(folder: Path, days: int) -> tuple[Path, Path]:
    draw = random.Random(1)
    signals, outcomes = ["date,signal"], ["date,outcome"]
    signal = error = shock = 0.0
    for number in range(days):
        day = date(2012, 1, 1) + timedelta(number)
        signal = 0.6 * signal + draw.gauss(0, 1)
        shock, before = draw.gauss(0, 1), shock
        error = 0.7 * error + shock + 0.3 * before
        signals.append(f"{day},{signal:.4f}")
        outcomes.append(f"{day},{40 + 0.5 * signal + (day.weekday() > 4) + error:.4f}")
    files = folder / "signal.csv", folder / "outcome.csv"
    for file, lines in zip(files, (signals, outcomes), strict=True):
        file.write_text("\n".join(lines) + "\n")
    return files


def distance(ours: Measure, theirs: Measure) -> float:
    found = {row["term"]: row for row in csv.DictReader(io.StringIO(ours.output))}
    return max(
        abs(float(found[row["term"]]["coefficient"]) - float(row["coefficient"]))
        / float(found[row["term"]]["standard_error"])
        for row in csv.DictReader(io.StringIO(theirs.output))
    )
