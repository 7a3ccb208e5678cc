"""EARS C2 in pandas, for series with no gaps. Prints the table of `detect`. Argument: COUNTS."""

import sys
from statistics import NormalDist

import pandas as pd

counts = pd.read_csv(sys.argv[1]).pivot(index="date", columns="series", values="count")
baseline = counts.shift(3).rolling(7)
expected, spread = baseline.mean(), baseline.std()
upper = expected + NormalDist().inv_cdf(0.999) * spread
columns = {
    "observed": counts,
    "expected": expected,
    "upper": upper,
    "score": (counts - expected) / spread,
    "alarm": (counts > upper).astype(int),
}
table = pd.DataFrame({name: wide.unstack() for name, wide in columns.items()})
table.round(3).to_csv(sys.stdout)
