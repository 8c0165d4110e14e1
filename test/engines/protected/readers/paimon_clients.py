"""Any release of pypaimon and, beside the newest, the Rust client and Daft. `query` is described in clients.ts."""

import functools
import json
import logging
import operator

import pyarrow
from calls import rows_of, serve
from pypaimon import CatalogFactory
from pypaimon.schema.data_types import PyarrowFieldParser

held = {}
# Daft warns of every read without a filter on a partition.
logging.disable(logging.WARNING)


@functools.cache
def catalog(options):
    return CatalogFactory.create(json.loads(options))


def load(options, name, table_options={}):
    table = catalog(json.dumps(options)).get_table(name)
    table_options = {key: str(value) for key, value in table_options.items()}
    if table_options and hasattr(table, "copy"):
        return table.copy(table_options)
    if table_options:
        table.options.update(table_options)
    return table


def scan(table, query):
    builder = table.new_read_builder()
    if "where" in query:
        column, sign, *value = query["where"]
        tests = builder.new_predicate_builder()
        builder.with_filter({"=": tests.equal, ">": tests.greater_than, "IS NULL": tests.is_null}[sign](column, *value))
    if "limit" in query:
        builder.with_limit(query["limit"])
    splits = builder.new_scan().plan().splits()
    found = builder.new_read().to_arrow(splits) if splits else None
    # Before 2.0 a limit only spares splits.
    return rows_of(found.to_pylist()[: query.get("limit")]) if found else []


def pypaimon(options, name, query):
    travel = {"scan.snapshot-id": query["snapshot"]} if "snapshot" in query else {}
    rows = scan(load(options, name, {**query.get("options", {}), **travel}), query)
    return [[len(rows)]] if query.get("count") else rows


def system_table(options, name, column):
    builder = load(options, name).new_read_builder()
    return [[value] for value in builder.new_read().to_arrow(builder.new_scan().plan().splits())[column].to_pylist()]


def hold(options, name):
    held[name] = load(options, name)


def read_held(_options, name):
    return scan(held[name], {})


def write(options, name, row):
    table = load(options, name)
    builder = table.new_batch_write_builder()
    writer = builder.new_write()
    writer.write_arrow(pyarrow.Table.from_pylist([row], PyarrowFieldParser.from_paimon_schema(table.fields)))
    builder.new_commit().commit(writer.prepare_commit())


@functools.cache
def rust_session(options):
    from pypaimon_rust.datafusion import SQLContext

    context = SQLContext()
    context.register_catalog("lake", json.loads(options))
    context.set_current_catalog("lake")
    return context


def rust(options, statement):
    return [row for batch in rust_session(json.dumps(options)).sql(statement) for row in rows_of(batch.to_pylist())]


def daft(options, name, query):
    from daft import col
    from pypaimon.daft import read_paimon

    frame = read_paimon(name, options, snapshot_id=query.get("snapshot"))
    if "where" in query:
        column, sign, *value = query["where"]
        test = {"=": operator.eq, ">": operator.gt, "IS NULL": lambda it: it.is_null()}[sign]
        frame = frame.where(test(col(column), *value))
    if "limit" in query:
        frame = frame.limit(query["limit"])
    return [[frame.count_rows()]] if query.get("count") else rows_of(frame.to_pylist())


serve(pypaimon, system_table, hold, read_held, write, rust, daft)
