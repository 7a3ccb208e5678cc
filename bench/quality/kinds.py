"""Plants invented scenarios among real posts, replays them once, and reports each one's kind.

A scenario is a UTF-8 file NAME.txt: some settings, an empty line, and then a post on each line.

    kind: spreading
    language: de
    topic: leitungswasser
    minutes: 600

    Stimmt das mit dem Leitungswasser?
    40x Bitte teilen: Das Leitungswasser soll ab morgen abgestellt werden.

`kind` is the right answer: distress, death, campaign, spreading, coordinated or unclear. `language`
is a code. `topic` is a query to follow, if any; `all` and the packs for suicide and self-harm are
always followed. The posts come at random times within `minutes`, from 08:00 on; the default is 720.
Each has an author of its own, and `40x` has forty authors post one text.

The background's texts are real: SemEval's English tweets, and UMSAB's in the scenarios' other
languages, where it has them. Their times and authors are invented, so it has no events of its own.
"""

import argparse
import csv
import gzip
import itertools
import random
import re
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from harness import clean, distinct, read_table, require, tidewatch, tweets, write_table

KINDS = ("distress", "death", "campaign", "spreading", "coordinated", "unclear")
REASSURING = {"death", "campaign", "spreading", "coordinated"}
FIRST_DAY = datetime(2024, 1, 1, tzinfo=UTC)
WARM_UP_DAYS = 21
DAYS_APART = 5
AUTHORS_PER_POST = 5

Row = dict[str, str]


@dataclass(frozen=True)
class Scenario:
    name: str
    kind: str
    language: str
    topic: str
    minutes: int
    posts: list[str]


def read_scenario(file: Path) -> Scenario:
    head, _, body = file.read_text(encoding="utf-8").partition("\n\n")
    pairs = (line.partition(":") for line in head.splitlines())
    settings = {key.strip(): value.strip() for key, _, value in pairs}
    known = settings.keys() <= {"kind", "language", "topic", "minutes"}
    require(known and "language" in settings, f"{file}: see --help for the settings.")
    require(settings.get("kind") in KINDS, f"{file}: the kind must be one of {KINDS}.")
    posts: list[str] = []
    for line in filter(None, map(str.strip, body.splitlines())):
        repeated = re.fullmatch(r"(\d+)x (.+)", line)
        posts += [repeated[2]] * int(repeated[1]) if repeated else [line]
    minutes = int(settings.get("minutes", 720))
    require(posts and 0 < minutes <= 960, f"{file}: it needs posts, within 960 minutes.")
    topic = settings.get("topic", "")
    return Scenario(file.stem, settings["kind"], settings["language"], topic, minutes, posts)


def background(data: Path, languages: set[str]) -> dict[str, list[str]]:
    texts = defaultdict(list, en=[clean(text) for text in tweets(data)])
    with gzip.open(data / "labelled/umsab/train.csv.gz", "rt", encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            if row["lang"] in languages - {"en"}:
                texts[row["lang"]].append(clean(row["text"]))
    return {language: distinct(filter(None, own)) for language, own in texts.items()}


def day_of(place: int) -> datetime:
    return FIRST_DAY + timedelta(days=WARM_UP_DAYS + DAYS_APART * place)


def archive(scenarios: list[Scenario], data: Path, daily: int) -> list[Row]:
    """Each language other than English adds a fifth of `daily`. Texts recur once all are used."""
    chance = random.Random(1)
    rows: list[Row] = []

    def add(text: str, language: str, author: str, start: datetime, minutes: int) -> None:
        time = start + timedelta(seconds=chance.randrange(60 * minutes))
        row = {"created_at": time.isoformat(), "author": author, "lang": language, "text": text}
        rows.append({"id": f"post-{len(rows)}"} | row)

    for language, texts in background(data, {scenario.language for scenario in scenarios}).items():
        usual = daily if language == "en" else daily // 5
        supply = itertools.cycle(chance.sample(texts, len(texts)))
        for day in range((day_of(len(scenarios)) - FIRST_DAY).days):
            for text in itertools.islice(supply, max(0, round(chance.gauss(usual, usual**0.5)))):
                author = f"{language}-{chance.randrange(AUTHORS_PER_POST * usual)}"
                add(text, language, author, FIRST_DAY + timedelta(days=day), 24 * 60)
    for place, scenario in enumerate(scenarios):
        start = day_of(place) + timedelta(hours=8)
        for number, text in enumerate(scenario.posts):
            add(text, scenario.language, f"new-{place}-{number}", start, scenario.minutes)
    chance.shuffle(rows)
    return rows


def alerts_of(scenarios: list[Scenario], posts: Path, work: Path) -> list[Row]:
    """Those of days and hours, in every language and place."""
    queries = sorted({scenario.topic for scenario in scenarios} - {""})
    topics = [f"--topic=topic{number}={query}" for number, query in enumerate(queries)]
    topics.append("--pack=suicide,self-harm")
    common = ["--data", work / "state", "--by", "language", "--by", "place"]
    days, hours = work / "days.csv", work / "hours.csv"
    print(tidewatch("replay", posts, "--name", "kinds", *topics, "--alerts", days, *common).output)
    tidewatch("export", "kinds", "--grain", "hour", "--alerts", hours, *common)
    return read_table(days) + read_table(hours)


def report(scenarios: list[Scenario], alerts: list[Row]) -> None:
    """A scenario's kind is that of the episode with most alerts on its day."""
    right = single = reassured = 0
    for place, scenario in enumerate(scenarios):
        own = [row for row in alerts if row["date"] == day_of(place).date().isoformat()]
        episodes = Counter((row["episode"], row["kind"], row["evidence"]) for row in own)
        kinds = [kind for (_, kind, _), _ in episodes.most_common()]
        right += kinds[:1] == [scenario.kind]
        single += len(kinds) == 1
        reassured += scenario.kind == "distress" and bool(REASSURING & set(kinds))
        found = ", ".join(kinds) or "no alert"
        print(f"{scenario.name} ({scenario.language}, {scenario.kind}): {found}")
        for _, _, evidence in episodes:
            print("    " + evidence)
    in_distress = sum(scenario.kind == "distress" for scenario in scenarios)
    print(f"Right kind: {right} of {len(scenarios)}")
    print(f"Distress with a reassuring kind: {reassured} of {in_distress}")
    print(f"Exactly one episode: {single} of {len(scenarios)}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("scenarios", type=Path, help="a folder of scenario files")
    parser.add_argument("--daily", type=int, default=300, help="English background posts a day")
    parser.add_argument("--keep", type=Path, help="a new folder that keeps the posts and the store")
    options = parser.parse_args()
    scenarios = [read_scenario(file) for file in sorted(options.scenarios.glob("*.txt"))]
    require(scenarios, f"{options.scenarios} has no .txt file.")
    # Scenarios of one kind on neighbouring days would become that kind's baseline.
    random.Random(1).shuffle(scenarios)
    with tempfile.TemporaryDirectory() as scratch:
        work = options.keep or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        posts = write_table(work / "posts.csv", archive(scenarios, options.data, options.daily))
        report(scenarios, alerts_of(scenarios, posts, work))


if __name__ == "__main__":
    main()
