"""Writes and reads tables with pypaimon while a test runs: a JSON line in for each call, and one out."""

import json
import os
import sys

import pyarrow as pa
from pypaimon import CatalogFactory, Schema
from pypaimon.schema.data_types import PyarrowFieldParser


def create(catalog, name, rows, layout):
    catalog.create_table(name, Schema.from_pyarrow_schema(pa.Table.from_pylist(rows).schema, **layout), False)
    write(catalog, name, rows)


def write(catalog, name, rows):
    table = catalog.get_table(name)
    builder = table.new_batch_write_builder()
    writer = builder.new_write()
    writer.write_arrow(pa.Table.from_pylist(rows, PyarrowFieldParser.from_paimon_schema(table.fields)))
    builder.new_commit().commit(writer.prepare_commit())
    writer.close()


def read(catalog, name):
    builder = catalog.get_table(name).new_read_builder()
    rows = builder.new_read().to_arrow(builder.new_scan().plan().splits()).to_pylist()
    return sorted(rows, key=lambda row: row["id"])


for line in sys.stdin:
    call, warehouse, *arguments = json.loads(line)
    options = {
        "metastore": "rest",
        "uri": os.environ["LAKEWARD_URI"],
        "warehouse": warehouse,
        "token.provider": "bear",
        "token": os.environ["LAKEWARD_ADMIN_TOKEN"],
    }
    result = {"create": create, "write": write, "read": read}[call](CatalogFactory.create(options), *arguments)
    print(json.dumps(result), flush=True)
