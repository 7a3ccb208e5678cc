"""Probes the party of members of Congress from each view of `embed-users`, and from their fusions."""

import argparse
import tempfile
from pathlib import Path

from harness import congress_files, tidewatch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--views", default="mean,lsa,lda,lda-posts,deepwalk,node2vec")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        ran = tidewatch(
            "embed-users",
            *congress_files(arguments.data),
            *("--accounts", arguments.data / "streams/congress/accounts.csv", "--probe", "party"),
            *("--views", arguments.views, "--fuse", "concat,cca,tuned"),
            *("--out", Path(work, "users"), "--data", Path(work, "state")),
        )
    print(ran.output)


if __name__ == "__main__":
    main()
