"""Only parses a file, and prints its rows and the seconds taken. Argument: a .psv or .jsonl."""

import csv
import json
import sys
import time

start = time.perf_counter()
is_table = sys.argv[1].endswith(".psv")
with open(sys.argv[1], encoding="utf-8", newline="" if is_table else None) as lines:
    rows = sum(
        1 for _ in (csv.reader(lines, delimiter="|") if is_table else map(json.loads, lines))
    )
print(rows - is_table, time.perf_counter() - start)
