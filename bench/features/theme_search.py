"""Themes beside BERTopic, on days of Congress with a real event planted on each after the first week.

Both sides are given the embeddings, and raise the same number of themes. Each is timed after a
first pass that compiles its code. Tidewatch's time includes splitting the texts.
"""

import numpy as np
import pandas as pd

from harness import Bench, Measure, Row, clean, peer, require, write_texts
from harness.plants import (
    CRISES,
    DAY,
    PLANTED,
    find,
    names_event,
    of_event,
    plant,
    real_posts,
    stream_of,
    write_pool,
)

# The settings were chosen on the days before it.
FIRST_DAY = int(np.datetime64("2021-01-11", "D").astype(int))
QUIET_DAYS = 7


def planted_stream(posts: pd.DataFrame, events: list[str]) -> pd.DataFrame:
    random, first = np.random.default_rng(1), FIRST_DAY + QUIET_DAYS
    congress = stream_of(posts[posts.subject == "congress"])
    plants = [
        plant(posts[posts.subject == event], first + i, PLANTED, random)
        for i, event in enumerate(events)
    ]
    days = (congress.time // DAY).between(FIRST_DAY, first + len(events) - 1)
    return pd.concat([congress[days], *plants])


def events_in(raised: pd.DataFrame, events: list[str]) -> int:
    return sum(
        any(names_event(words, event) for words in of_event(raised, event).words)
        for event in events
    )


def run(bench: Bench) -> None:
    events = CRISES[:2] if bench.smoke else CRISES
    posts = real_posts(bench.data)
    stream = planted_stream(posts, events)
    used = posts.loc[stream.text]
    write_pool(used.reset_index(drop=True), bench.work)
    write_texts(bench.work / "peer-texts.txt", map(clean, used.text))
    found = find(stream.assign(text=range(len(stream))), bench.work, "warm")
    raised = found.themes[found.themes.emerging == 1]
    theirs = peer("peers.bertopic_themes", bench.work)
    their_raised = pd.read_csv(bench.work / "peer.csv").nlargest(len(raised), "strength")
    ours_found, theirs_found = events_in(raised, events), events_in(their_raised, events)
    require(ours_found > 0, "No planted event was found.")
    note = f"{ours_found} and {theirs_found} of {len(events)} events, in {len(raised)} raised"
    row = ("Finding themes", "library", f"{len(stream):,} posts", found.search, "BERTopic")
    seconds = float(theirs.output.split()[-1])
    bench.report(Row(*row, Measure(seconds, theirs.megabytes), note, items=len(stream)))
