"""Rows in and out of a table, through calls that every pypaimon release has."""

from collections import defaultdict

import pyarrow as pa
from pypaimon import Schema
from pypaimon.schema.data_types import PyarrowFieldParser

ORDERS = pa.schema([("id", pa.int64()), ("item", pa.string()), ("city", pa.string())])
KEYED = {"primary_keys": ["id"], "options": {"bucket": "2"}}


def create(catalog, name, columns=ORDERS, **layout):
    catalog.create_table(name, Schema.from_pyarrow_schema(columns, **layout), False)
    return catalog.get_table(name)


def prepare(table, rows, overwrite=None):
    """Writes the data files, and returns the function that commits them."""
    builder = table.new_batch_write_builder()
    if overwrite is not None:
        builder = builder.overwrite(overwrite)
    columns = PyarrowFieldParser.from_paimon_schema(table.fields)
    writer = builder.new_write()
    writer.write_arrow(pa.Table.from_pylist([dict(zip(columns.names, row)) for row in rows], schema=columns))
    files = writer.prepare_commit()
    writer.close()
    return lambda: builder.new_commit().commit(files)


def write(table, *rows, overwrite=None):
    prepare(table, rows, overwrite)()


def read(table, columns=None):
    """Every row as a tuple, ordered by the first column."""
    builder = table.new_read_builder()
    if columns:
        builder = builder.with_projection(columns)
    rows = builder.new_read().to_arrow(builder.new_scan().plan().splits()).to_pylist()
    return sorted((tuple(row.values()) for row in rows), key=lambda row: row[0])


def figures_in_manifests(table):
    """(records, bytes, files) by partition values, from the data files that a scan finds."""
    files = defaultdict(list)
    for split in table.new_read_builder().new_scan().plan().splits():
        files[tuple(split.partition.values)] += split.files
    return {
        values: (sum(file.row_count for file in group), sum(file.file_size for file in group), len(group))
        for values, group in files.items()
    }


def figures_in_catalog(catalog, name):
    """(records, bytes, files) by partition spec values, as the server lists them."""
    table = catalog.get_table(name)
    # Not the catalog's own call, which reads the manifests itself if the server answers 501.
    listed = catalog.rest_api.list_partitions_paged(table.identifier).elements
    keys = table.partition_keys
    return {
        tuple(entry.spec[key] for key in keys): (entry.record_count, entry.file_size_in_bytes, entry.file_count)
        for entry in listed
    }


def assert_true_figures(catalog, name, cities):
    """For a table partitioned by city: the server's partition and table figures are those of the manifests."""
    expected = figures_in_manifests(catalog.get_table(name))
    assert sorted(expected) == [(city,) for city in cities]
    assert figures_in_catalog(catalog, name) == expected
    head = catalog.load_snapshot(name)
    assert (head.record_count, head.file_size_in_bytes, head.file_count) == tuple(map(sum, zip(*expected.values())))
