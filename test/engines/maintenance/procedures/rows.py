"""Commits each batch of rows with pypaimon, and prints the table's rows. One request and one reply to a line, in JSON."""

import json
import sys

import pyarrow as pa
from pypaimon import CatalogFactory
from pypaimon.common.identifier import Identifier
from pypaimon.schema.data_types import PyarrowFieldParser


def commit(table, rows):
    columns = PyarrowFieldParser.from_paimon_schema(table.fields)
    arrays = [pa.array([row[at] for row in rows]).cast(column.type) for at, column in enumerate(columns)]
    builder = table.new_batch_write_builder()
    writer = builder.new_write()
    writer.write_arrow(pa.Table.from_arrays(arrays, schema=columns))
    builder.new_commit().commit(writer.prepare_commit())
    writer.close()


for line in sys.stdin:
    request = json.loads(line)
    table = CatalogFactory.create(request["catalog"]).get_table(Identifier(request["database"], request["table"]))
    for batch in request["batches"]:
        commit(table, batch)
    builder = table.new_read_builder()
    rows = builder.new_read().to_arrow(builder.new_scan().plan().splits()).to_pylist()
    print(json.dumps(sorted(list(row.values()) for row in rows), default=str), flush=True)
