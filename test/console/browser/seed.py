"""Writes the tables that the console's tests look at, with pypaimon."""

import os
import time
from datetime import date, datetime, time as clock
from decimal import Decimal
from unittest.mock import patch

import pyarrow as pa
from pypaimon import CatalogFactory, Schema
from pypaimon.common.identifier import Identifier
from pypaimon.consumer.consumer import Consumer
from pypaimon.schema.data_types import AtomicType
from pypaimon.schema.schema_change import SchemaChange

HOUR = 3600
NOW = time.time()
MARKUP = "<img src=x onerror=alert(1)>"

catalog = CatalogFactory.create(
    {
        "metastore": "rest",
        "uri": os.environ["LAKEWARD_URI"],
        "warehouse": "default",
        "token.provider": "bear",
        "token": os.environ["LAKEWARD_ADMIN_TOKEN"],
    }
)


def column(name, kind, comment=None):
    return pa.field(name, kind, metadata=comment and {"description": comment})


def create(name, columns, **layout):
    catalog.create_table(name, Schema.from_pyarrow_schema(pa.schema(columns), **layout), False)
    return catalog.get_table(name)


def write(table, rows, hours_ago=0):
    """Commits with the writer's clock set back, so that the table has a past."""
    builder = table.new_batch_write_builder()
    writer = builder.new_write()
    writer.write_arrow(rows)
    files = writer.prepare_commit()
    writer.close()
    with patch("time.time", return_value=NOW - hours_ago * HOUR):
        builder.new_commit().commit(files)


def orders():
    """Small files, a stalled consumer and a pile of snapshots."""
    columns = [
        column("order_id", pa.int64(), "Assigned at checkout"),
        column("region", pa.string(), "Where it ships from"),
        column("total", pa.decimal128(12, 2), "With tax, in euros"),
        column("card", pa.string()),
        column("address", pa.struct([("city", pa.string()), ("lines", pa.list_(pa.string()))])),
        column("attributes", pa.map_(pa.string(), pa.string())),
    ]
    table = create("sales.orders", columns, partition_keys=["region"], comment="One row for each order placed in the shop")
    for commit in range(64):
        size = 400 + 100 * (commit * 7 % 11)
        rows = {
            "order_id": range(commit * 10_000, commit * 10_000 + size),
            "region": [["eu", "us", "eu", "apac"][commit % 4]] * size,
            "total": [Decimal("19.90")] * size,
            "card": ["4000123412341234"] * size,
            "address": [{"city": "Oslo", "lines": ["Kaigata 1"]}] * size,
            "attributes": [[("gift", "no")]] * size,
        }
        write(table, pa.table(rows, pa.schema(columns)), hours_ago=(63 - commit) ** 1.35 * 1.2 + 0.1)
    table.consumer_manager().reset_consumer("billing-export", Consumer(41))
    table.consumer_manager().reset_consumer("search-index", Consumer(65))
    catalog.create_tag("sales.orders", "month-end", 48, "90 d")
    catalog.create_branch("sales.orders", "backfill", "month-end")
    catalog.alter_table("sales.orders", [SchemaChange.add_column("channel", AtomicType("STRING"), "Web, app or store")])
    catalog.alter_table(
        "sales.orders",
        [SchemaChange.rename_column("card", "card_number"), SchemaChange.set_option("target-file-size", "256 mb")],
    )


def visits():
    """One partition far heavier than the others."""
    columns = [column("id", pa.int64()), column("day", pa.date32()), column("site", pa.string())]
    table = create("sales.visits", columns, partition_keys=["day", "site"], options={"bucket": "1", "bucket-key": "id"}, comment="Page views")
    sites = ["shop"] * 120_000 + ["blog"] * 3_000 + ["help"] * 2_000 + ["jobs"] * 500
    write(table, pa.table({"id": range(len(sites)), "day": [date(2026, 3, 2)] * len(sites), "site": sites}))


def small(name, commits, **layout):
    table = create(name, [column("id", pa.int64()), column("city", pa.string()), column("card", pa.string())], **layout)
    for commit in range(commits):
        write(table, pa.table({"id": [commit], "city": ["Oslo"], "card": ["4000"]}), hours_ago=commits - commit)


def rows_in(table):
    builder = table.new_read_builder()
    return builder.new_read().to_arrow(builder.new_scan().plan().splits()).num_rows


def rewritten():
    """Each stores six records, and a read returns another number of rows."""
    columns = [column("id", pa.int64()), column("day", pa.date32()), column("stock", pa.int64())]
    keyed = {"primary_keys": ["id", "day"], "partition_keys": ["day"]}

    def fill(name, **layout):
        table = create(name, columns, **layout)
        for commit in range(3):
            rows = {"id": [1, 2], "day": [date(2026, 3, 2)] * 2, "stock": [commit] * 2}
            write(table, pa.table(rows, pa.schema(columns)), hours_ago=3 - commit)
        catalog.create_tag(name, "counted", 3)
        return table

    assert rows_in(fill("shop.stock", **keyed, options={"bucket": "1"})) == 2
    # Readers pass over such a table's new files until a compaction.
    assert rows_in(fill("shop.pending", **keyed, options={"bucket": "1", "deletion-vectors.enabled": "true"})) == 0

    switches = ["deletion-vectors.enabled", "data-evolution.enabled", "row-tracking.enabled"]
    table = fill("shop.pruned", partition_keys=["day"], options=dict.fromkeys(switches, "true"))
    builder = table.new_batch_write_builder()
    builder.new_commit().commit(builder.new_update().delete_by_row_id([0, 1]))
    assert rows_in(table) == 4


def typed_partitions():
    keys = [column("day", pa.date32()), column("opens", pa.time32("ms")), column("since", pa.timestamp("ms")), column("region", pa.string())]
    columns = [*keys, column("id", pa.int64())]
    rows = [
        {"day": date(2026, 3, 2), "opens": clock(9, 30), "since": datetime(2026, 3, 2, 10, 15), "region": "eu", "id": 1},
        {"day": None, "opens": None, "since": None, "region": None, "id": 2},
    ]
    for name, legacy in [("shop.shifts", "true"), ("shop.modern_shifts", "false")]:
        table = create(name, columns, partition_keys=[key.name for key in keys], options={"partition.legacy-name": legacy})
        write(table, pa.Table.from_pylist(rows, pa.schema(columns)))


def hostile():
    database = f"x/y %2F {MARKUP}"
    catalog.create_database(database, False, {"comment": MARKUP})
    columns = [column(MARKUP, pa.string(), MARKUP), column("__proto__", pa.int32())]
    create(Identifier(database, f"{MARKUP}?#%+'"), columns, comment=f"</p>{MARKUP}", options={MARKUP: MARKUP})


for name, comment in [("sales", "Orders, customers and traffic"), ("finance", "Ledgers"), ("staging", "Work in progress"), ("shop", "Stock and shifts")]:
    catalog.create_database(name, False, {"comment": comment})
orders()
visits()
small("sales.customers", 2, primary_keys=["id"], options={"bucket": "1"}, comment="The latest state of each customer")
small("sales.returns", 0, comment="Not written yet")
small("finance.payments", 1)
small("staging.history", 4)
small("staging.doomed", 1)
small("staging.guarded", 1)
rewritten()
typed_partitions()
hostile()
