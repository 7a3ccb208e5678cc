"""Plants real events in the Congress stream, and counts those that are emerging on their day.

The settings were chosen on every second event and the first 60 days. `held out` is the other events
on the other days. The bundled model was trained on some of the crisis tweets, without their events.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from harness.plants import (
    CRISES,
    DAY,
    NAMES,
    PLANTED,
    Found,
    find,
    names_event,
    of_event,
    plant,
    real_posts,
    stream_of,
    write_pool,
)

TUNING_DAYS = 60
LANGUAGES = ("es", "fr", "it", "pt", "ru")
# The share of `all` in a budget of one false alert a month, with no other topic.
ALERT_CHANCE = 0.0025
LARGE_DAY = 100_000
LARGE_SIZES = (15, 20, 30, 40, 60, 100)


def plants_in_congress(posts: pd.DataFrame, days: np.ndarray, repeats: int) -> list[pd.DataFrame]:
    random = np.random.default_rng(1)
    plants: list[pd.DataFrame] = []

    def add(group: str, among: pd.DataFrame, on: np.ndarray, size: int = PLANTED) -> None:
        for day in random.choice(on, repeats, replace=False):
            plants.append(plant(among, day, size, random, f"{group}/{len(plants)}"))

    early, late = days[7:TUNING_DAYS], days[TUNING_DAYS:]
    for subject in NAMES:
        own = posts[posts.subject == subject]
        if subject in CRISES[::2]:
            add("tuning", own, early)
            add("tuning, 30 posts", own, early, 30)
        else:
            add("held out" if subject in CRISES else "other kinds", own, late)
            add("held out and other kinds, 30 posts", own, late, 30)
        for language in LANGUAGES:
            if (own.language == language).sum() >= PLANTED:
                add(f"only in {language}", own[own.language == language], late)
    return plants


def plants_in_large_days(posts: pd.DataFrame, days: int) -> list[pd.DataFrame]:
    """No public stream is that large, so each day is drawn anew from Congress and the chatter."""
    random = np.random.default_rng(1)
    pool = posts.index[posts.subject.isin(["congress", "chatter"])]
    cells = {
        "time": random.integers(days * DAY, size=days * LARGE_DAY),
        "trial": "",
        "author": random.integers(2 * LARGE_DAY, size=days * LARGE_DAY),
        "text": random.choice(pool, days * LARGE_DAY),
        "event": "",
    }
    plants = [
        plant(posts[posts.subject == subject], days - 1, size, random, f"{size:3} posts")
        for subject in CRISES[1::2]
        for size in LARGE_SIZES
    ]
    return [pd.DataFrame(cells), *plants]


def report(found: Found, plants: list[pd.DataFrame]) -> None:
    rows, emerging = [], found.themes[found.themes.emerging == 1]
    for part in plants:
        trial, subject = part.trial.iloc[0], part.event.iloc[0]
        date = str(np.datetime64(int(part.time.iloc[0] // DAY), "D"))
        own = of_event(emerging[(emerging.trial == trial) & (emerging.date == date)], subject)
        named = any(names_event(words, subject) for words in own.words)
        group = trial.split("/")[0] or "in one stream"
        rows.append((group, 1, int(named), int(len(own) > 1), own.planted.max()))
    table = pd.DataFrame(rows, columns=["group", "planted", "found", "split", "posts in theme"])
    sums = dict.fromkeys(("planted", "found", "split"), "sum") | {"posts in theme": "median"}
    print(table.groupby("group").agg(sums).to_string())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path, help="keeps the scores for the next run")
    parser.add_argument("--repeats", type=int, default=10, help="days for each event")
    parser.add_argument("--large", action="store_true", help="among 100,000 posts a day")
    parser.add_argument("--shuffled", action="store_true", help="with no news: times exchanged")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    posts = real_posts(arguments.data)
    write_pool(posts, arguments.folder)
    posts["language"] = pd.read_parquet(arguments.folder / "scores.parquet", columns=["language"])
    if arguments.large:
        parts = plants_in_large_days(posts, days=8)
    else:
        congress = stream_of(posts[posts.subject == "congress"])
        if arguments.shuffled:
            congress["time"] = np.random.default_rng(1).permutation(congress.time)
        days = np.unique(congress.time // DAY)
        parts = [congress, *plants_in_congress(posts, days, arguments.repeats)]
    found = find(pd.concat(parts), arguments.folder)
    found.themes.to_csv(arguments.folder / "themes.csv", index=False)
    report(found, parts[1:])
    daily = found.themes[found.themes.trial == ""].groupby("date").emerging.sum()
    for name, some in (("first", daily[:TUNING_DAYS]), ("later", daily[TUNING_DAYS:])):
        if len(some):
            print(
                f"Emerging on the {name} {len(some)} days: mean {some.mean():.2f}, most {some.max()}"
            )
    stream = found.themes[(found.themes.trial == "") & (found.themes.emerging == 1)]
    print(f"Strong enough for an alert: {(stream.chance <= ALERT_CHANCE).sum()}")
    micros = 1e6 * found.thread_seconds / len(parts[0])
    print(f"{micros:.1f} µs a post; the history has {found.history_bytes:,} bytes")


if __name__ == "__main__":
    main()
