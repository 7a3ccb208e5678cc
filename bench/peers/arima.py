"""Regresses an outcome on a signal's lags with statsmodels, as `associate --arma 1,1` does."""

import sys

import numpy as np
import pandas as pd
from statsmodels.tsa.arima.model import ARIMA


def daily(file: str) -> pd.Series:
    return pd.read_csv(file, index_col="date", parse_dates=True).iloc[:, 0].asfreq("D")


def main(signal_file: str, outcome_file: str, lags: int, waves: int) -> None:
    signal, outcome = daily(signal_file), daily(outcome_file)
    years = np.array((outcome.index - pd.Timestamp("1970-01-01")).days) / 365.25
    terms = pd.DataFrame({f"lag {lag}": signal.shift(lag) for lag in range(lags)})
    terms["constant"] = 1.0
    terms["trend"] = years - years.mean()
    for day in range(1, 7):
        terms[f"weekday {day}"] = (outcome.index.day_of_week == day) * 1.0
    for wave in range(1, waves + 1):
        terms[f"sine {wave}"] = np.sin(2 * np.pi * wave * years)
        terms[f"cosine {wave}"] = np.cos(2 * np.pi * wave * years)
    known = slice(lags - 1, None)
    model = ARIMA(outcome.iloc[known], terms.iloc[known], order=(1, 0, 1), trend="n")
    # The same likelihood as SARIMAX, and much quicker where no day is missing.
    fit = model.fit(method="innovations_mle", gls=True)
    table = pd.DataFrame({"coefficient": fit.params, "standard_error": fit.bse})
    table.iloc[:lags].to_csv(sys.stdout, index_label="term")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
