"""PyIceberg and DuckDB, which are told the address, the warehouse and a token. `query` is described in clients.ts."""

import functools
import importlib
import os
from pathlib import Path

import duckdb as duck
from calls import rows_of, serve
from pyiceberg import expressions
from pyiceberg.catalog.rest import RestCatalog

TESTS = {"=": expressions.EqualTo, ">": expressions.GreaterThan, "IS NULL": expressions.IsNull}


@functools.cache
def catalog(uri, warehouse, token):
    return RestCatalog(warehouse, warehouse=warehouse, uri=f"{uri}/iceberg", token=token)


def snapshot_id(address, name, paimon_id):
    snapshots = catalog(*address).load_table(name).snapshots()
    return next(str(it.snapshot_id) for it in snapshots if it.summary["paimon-snapshot-id"] == str(paimon_id))


def pyiceberg(address, name, query):
    where = expressions.AlwaysTrue()
    if "where" in query:
        column, sign, *value = query["where"]
        where = TESTS[sign](column, *value)
    snapshot = int(snapshot_id(address, name, query["snapshot"])) if "snapshot" in query else None
    scan = catalog(*address).load_table(name).scan(where, snapshot_id=snapshot, limit=query.get("limit"))
    return [[scan.count()]] if query.get("count") else rows_of(scan.to_arrow().to_pylist())


@functools.cache
def connection(uri, warehouse, token):
    offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    opened = duck.connect(config={**offline, "extension_directory": f"{os.environ['LAKEWARD_TEST_DIR']}/duckdb"})
    for name in ("avro", "httpfs", "iceberg"):
        package = Path(importlib.import_module(f"duckdb_extension_{name}").__file__).parent
        opened.load_extension(str(next(package.rglob("*.duckdb_extension"))))
    opened.execute(f"ATTACH '{warehouse}' AS lake (TYPE iceberg, ENDPOINT '{uri}/iceberg', TOKEN '{token}')")
    return opened


def duckdb(address, statement):
    return connection(*address).execute(statement).fetchall()


serve(snapshot_id, pyiceberg, duckdb)
