"""`write` makes a table of small commits with pypaimon. `scan` reads all of it, and prints what that took as JSON."""

import json
import os
import sys
import time
from hashlib import sha256

import pyarrow as pa
from pypaimon import CatalogFactory, Schema

NAME = "default.events"
ROWS_PER_COMMIT = 100
COLUMNS = pa.schema([("id", pa.int64()), ("city", pa.string()), ("amount", pa.int64())])
# This stands in for the hour that would pass before the snapshots may expire.
OPTIONS = {"snapshot.time-retained": "1 s"}

catalog = CatalogFactory.create(
    {
        "metastore": "rest",
        "uri": os.environ["LAKEWARD_URI"],
        "warehouse": "default",
        "token.provider": "bear",
        "token": os.environ["LAKEWARD_TOKEN"],
    }
)


def write(commits: int) -> None:
    catalog.create_table(NAME, Schema.from_pyarrow_schema(COLUMNS, options=OPTIONS), False)
    table = catalog.get_table(NAME)
    for commit in range(commits):
        ids = range(commit * ROWS_PER_COMMIT, (commit + 1) * ROWS_PER_COMMIT)
        batch = table.new_batch_write_builder()
        writer = batch.new_write()
        writer.write_arrow(pa.table([ids, [f"city {n % 50}" for n in ids], [n * 7 % 1000 for n in ids]], schema=COLUMNS))
        batch.new_commit().commit(writer.prepare_commit())
        writer.close()


def scan(rounds: int) -> None:
    seconds = []
    for _ in range(1 + rounds):
        start = time.perf_counter()
        query = catalog.get_table(NAME).new_read_builder()
        splits = query.new_scan().plan().splits()
        rows = query.new_read().to_arrow(splits)
        seconds.append(time.perf_counter() - start)
    content = json.dumps(rows.sort_by("id").to_pydict()).encode()
    files = sum(len(split.files) for split in splits)
    # The first round warms up.
    print(json.dumps({"seconds": seconds[1:], "files": files, "rows": len(rows), "digest": sha256(content).hexdigest()}))


{"write": write, "scan": scan}[sys.argv[1]](int(sys.argv[2]))
