"""`evaluate`, with its 2,000 resamples, beside only scoring the same texts."""

import itertools
import json

from harness import Bench, Row, clean_posts, require, tidewatch, write_table, write_texts


def run(bench: Bench) -> None:
    for count in bench.sizes(60 if bench.smoke else 600):
        texts = clean_posts(bench.data)["short"][:count]
        # What the labels are does not change the time.
        labels = itertools.cycle(("negative", "neutral", "positive"))
        rows = [{"text": text, "label": next(labels)} for text in texts]
        ours = tidewatch("evaluate", write_table(bench.work / "labelled.csv", rows), "--json")
        require(json.loads(ours.output)["rows"] == count, "evaluate left rows out.")
        score = tidewatch("score", write_texts(bench.work / "texts.txt", texts))
        bench.report(Row("`evaluate`", "command", f"{count:,} texts", ours, "`score`", score))
