"""Counts what each public sample holds, sharing no code with Tidewatch. Needs the zstd program.

SamplesTest requires the readers to agree with its output:
python bench/quality/samples.py DATA > ingest/src/test/resources/org/tidewatch/ingest/archive/samples.csv
"""

import argparse
import bz2
import csv
import gzip
import io
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

REMOVED = ("[deleted]", "[removed]")
OTHERS = ("deletions", "account_deletions", "notices", "filtered", "rejects")
# These describe the accounts, and hold no posts.
NOT_POSTS = ("accounts.csv", "congress_network_data.json.gz")


class Post(NamedTuple):
    id: str
    author: str | None
    second: int
    text: str | None  # None where the decoder masks or strips markup.
    repost: bool = False


# A post, or the name of what the input is instead.
Inputs = Iterator[Post | str]


def text_of(file: Path) -> str:
    if file.suffix == ".zst":
        return subprocess.check_output(["zstd", "-dc", "--long=31", file]).decode()
    unpack: dict[str, Callable[[bytes], bytes]] = {".gz": gzip.decompress, ".bz2": bz2.decompress}
    return unpack.get(file.suffix, bytes)(file.read_bytes()).decode()


def second(time: str) -> int:
    if time[0].isdigit():
        return int(datetime.fromisoformat(time).timestamp())
    return int(datetime.strptime(time, "%a %b %d %H:%M:%S %z %Y").timestamp())


def each_line(file: Path, decode: Callable[[Any], Inputs]) -> Inputs:
    for line in filter(str.strip, text_of(file).split("\n")):
        try:
            yield from decode(json.loads(line))
        except json.JSONDecodeError:
            yield "rejects"


def congress(file: Path) -> Inputs:
    table = io.StringIO(text_of(file), newline="")
    for row in csv.DictReader(table, delimiter="|" if ".psv" in file.name else ","):
        text = row["text"]
        yield Post(row["id"], row["user"], second(row["created_at"]), text, text[:4] == "RT @")


def twitter_v1(tweet: Any) -> Inputs:
    shown = tweet.get("retweeted_status", tweet)
    text = shown.get("extended_tweet", {}).get("full_text", shown["text"])
    repost = shown is not tweet or text[:4] == "RT @"
    yield Post(tweet["id_str"], tweet["user"]["id_str"], second(tweet["created_at"]), text, repost)


def twitter_v2(line: Any) -> Inputs:
    included = {tweet["id"]: tweet for tweet in line.get("includes", {}).get("tweets", [])}
    data = line.get("data", line)
    for tweet in data if isinstance(data, list) else [data]:
        originals = [r for r in tweet.get("referenced_tweets", []) if r["type"] == "retweeted"]
        shown = included.get(originals[0]["id"], originals[0]) if originals else tweet
        text = shown.get("text", tweet["text"])
        first = tweet.get("edit_history_tweet_ids", [tweet["id"]])[0]
        repost = bool(originals) or text[:4] == "RT @"
        yield Post(first, tweet["author_id"], second(tweet["created_at"]), text, repost)


def zeeschuimer(line: Any) -> Inputs:
    tweet = line["data"]["legacy"]
    note = line["data"].get("note_tweet")
    text = note["note_tweet_results"]["result"]["text"] if note else tweet["full_text"]
    repost = "retweeted_status_result" in tweet
    yield Post(tweet["id_str"], tweet["user_id_str"], second(tweet["created_at"]), text, repost)


def reddit(item: Any) -> Inputs:
    body = item.get("selftext", "")
    text = item["body"] if "body" in item else item["title"] + ("" if body in REMOVED else body)
    author = None if item["author"] in REMOVED else item["author"]
    yield (
        "filtered" if text in REMOVED else Post(item["id"], author, int(item["created_utc"]), text)
    )


def bluesky(event: Any) -> Inputs:
    commit = event.get("commit", {})
    kind = commit.get("collection", "").removeprefix("app.bsky.feed.")
    if event["kind"] == "account" and not event["account"]["active"]:
        yield "account_deletions"
    elif kind not in ("post", "repost"):
        yield "notices"
    elif commit["operation"] == "delete":
        yield "deletions"
    elif "!no-unauthenticated" in json.dumps(commit["record"].get("labels")):
        yield "filtered"
    else:
        time = min(second(commit["record"]["createdAt"]), event["time_us"] // 10**6)
        yield Post(event["did"] + kind + commit["rkey"], event["did"], time, None, kind == "repost")


def mastodon(file: Path) -> Inputs:
    page = json.loads(text_of(file))
    for status in page if isinstance(page, list) else [page]:
        author, time = status["account"]["url"], second(status["created_at"])
        post = Post(status["uri"], author, time, None, bool(status["reblog"]))
        yield post if status["visibility"] == "public" else "filtered"


def inputs(file: Path) -> Inputs:
    if file.name.endswith("_compliance.jsonl"):
        outcome = "deletions" if file.name.startswith("tweets") else "account_deletions"
        return each_line(file, lambda _: iter([outcome]))
    folder = file.parent.name.replace("-", "_")
    whole_files = {reader.__name__: reader for reader in (congress, mastodon)}
    lines = {each.__name__: each for each in (twitter_v1, twitter_v2, zeeschuimer, reddit, bluesky)}
    return whole_files[folder](file) if folder in whole_files else each_line(file, lines[folder])


def counts(file: Path) -> dict[str, object]:
    found = list(inputs(file))
    posts = [each for each in found if isinstance(each, Post)]
    others = Counter(each for each in found if isinstance(each, str))
    texts = [post.text for post in posts if post.text is not None]
    return {
        "file": f"{file.parent.name}/{file.name}",
        "posts": sum(not post.repost for post in posts),
        "reposts": sum(post.repost for post in posts),
        "distinct": len({post.id for post in posts}),
        "authors": len({post.author for post in posts} - {None}),
        "days": len({post.second // 86_400 for post in posts}),
        "sum_of_seconds": sum(post.second for post in posts),
        "letters": sum(len(re.sub("[^a-z]+", "", text)) for text in texts) if texts else "",
    } | {name: others[name] for name in OTHERS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    files = sorted(parser.parse_args().data.glob("streams/*/*"))
    rows = [counts(file) for file in files if file.name not in NOT_POSTS]
    table = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
    table.writeheader()
    table.writerows(rows)


if __name__ == "__main__":
    main()
