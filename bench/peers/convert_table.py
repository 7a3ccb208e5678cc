"""Writes a table of CSV as Parquet, or the reverse, with pandas. Arguments: FROM TO."""

import sys

import pandas as pd

source, target = sys.argv[1:]
if target.endswith(".parquet"):
    pd.read_csv(source).to_parquet(target)
else:
    pd.read_parquet(source).to_csv(target, index=False)
