"""A catalog with one object of every kind, and the values with which a request reaches them."""

import functools
import itertools
import os
from pathlib import Path

import requests

FIELDS = [{"id": 0, "name": "id", "type": "BIGINT"}, {"id": 1, "name": "dt", "type": "STRING"}]
COLUMN = '{"name":"FIELD_REF","fieldRef":{"index":1,"name":"dt","type":"STRING"}}'
PREDICATE = '{"kind":"LEAF","transform":%s,"function":"EQUAL","literals":["1"]}' % COLUMN
TYPES = ["INT", "STRING", "DECIMAL(38, 2)", "TIMESTAMP(9) NOT NULL", {"type": "ARRAY", "element": "INT"}]

session = requests.Session()
session.headers["Authorization"] = f"Bearer {os.environ['LAKEWARD_ADMIN_TOKEN']}"
serial = itertools.count()
# `fetch` refuses this port without connecting.
NOWHERE = "http://127.0.0.1:1/"


def call(method, path, body=None):
    reply = session.request(method, os.environ["LAKEWARD_URI"] + path, json=body, timeout=60)
    assert reply.ok, f"{method} {path}: {reply.text}"
    return reply.json() if reply.content else None


def snapshot(number):
    lists = {"baseManifestList": f"base-{number}", "deltaManifestList": f"delta-{number}"}
    commit = {"commitUser": "writer", "commitIdentifier": number, "commitKind": "APPEND", "timeMillis": number}
    return {"version": 3, "id": number, "schemaId": 0, "totalRecordCount": number, **lists, **commit}


def manifest_folder(table):
    return Path(call("GET", table)["path"].removeprefix("file://"), "manifest")


def empty_manifest_list(table):
    """A replace makes the server write one."""
    call("POST", f"{table}/commit", {"snapshot": snapshot(1), "statistics": []})
    call("POST", f"{table}/replace", {"schema": {"fields": FIELDS, "partitionKeys": ["dt"]}})
    return next(manifest_folder(table).glob("manifest-list-*")).read_bytes()


def populate(name):
    """Gives the ids of the table and of a trash entry."""
    database = f"/v1/{name}/databases/default"
    table = f"{database}/tables/t"
    call("POST", "/admin/v1/catalogs", {"name": name})
    formatted = {"type": "format-table", "file.format": "csv", "metastore.partitioned-table": "true"}
    for each, options in {"t": {"query-auth.enabled": "true"}, "csv": formatted, "dropped": {}}.items():
        schema = {"fields": FIELDS, "partitionKeys": ["dt"], "options": options}
        call("POST", f"{database}/tables", {"identifier": {"database": "default", "object": each}, "schema": schema})
    table_id, trash_id = (call("GET", f"{database}/tables/{each}")["id"] for each in ("t", "dropped"))
    # A table whose manifests are missing rightly answers 503.
    empty, folder = empty_manifest_list(f"{database}/tables/dropped"), manifest_folder(table)
    folder.mkdir()
    for each in ("base-1", "delta-1", "base-2", "delta-2"):
        (folder / each).write_bytes(empty)
    call("DELETE", f"{database}/tables/dropped")
    figures = {"recordCount": 1, "fileSizeInBytes": 1, "fileCount": 1, "lastFileCreationTime": 1}
    for number in (1, 2):
        statistics = [{"spec": {"dt": "1"}, **figures}]
        call("POST", f"{table}/commit", {"tableId": table_id, "snapshot": snapshot(number), "statistics": statistics})
    call("POST", f"{table}/tags", {"tagName": "v1", "snapshotId": 1})
    call("POST", f"{table}/branches", {"branch": "b", "fromTag": "v1"})
    view = {"fields": FIELDS, "query": "SELECT 1", "dialects": {"spark": "SELECT 1"}}
    call("POST", f"{database}/views", {"identifier": {"database": "default", "object": "v"}, "schema": view})
    call("POST", f"{database}/functions", {"name": "f", "definitions": {"spark": {"type": "sql", "definition": "1"}}})
    call("POST", f"{database}/semantic-views/s", {"definition": {"format": "databricks-yaml", "content": "a: 1"}})
    call("POST", f"/v1/{name}/labels/TABLE/default.t/k", {"value": "v"})
    return table_id, trash_id


@functools.cache
def keep_webhook(name):
    """Its deliveries are the events of the catalog of that name."""
    call("PUT", f"/admin/v1/webhooks/{name}", {"url": NOWHERE, "filter": {"catalog": name}})
    call("POST", f"/admin/v1/webhooks/{name}/replay", {"since": 0})


def create():
    """Gives the values that mean something in a new catalog, by the name of the parameter or field that takes them."""
    name = f"fuzz{next(serial)}"
    table_id, trash_id = populate(name)
    call("POST", "/admin/v1/users", {"name": name})
    call("POST", "/admin/v1/roles", {"name": name})
    token = call("POST", f"/admin/v1/users/{name}/tokens", {})
    key = call("POST", f"/admin/v1/users/{name}/access-keys", {})
    principals = [f"user:{name}", f"role:{name}"]
    specs = [[{"dt": "1"}], [{"dt": "2"}]]
    table = {"type": "TABLE", "database": "default", "table": "t"}
    fields = {
        "catalog": [name],
        "database": ["default"],
        "table": ["t", "t", "t", "csv", "t$branch_b"],
        "object": ["t", "v", "new"],
        "view": ["v"],
        "function": ["f"],
        "semanticView": ["s"],
        "branch": ["b"],
        "tag": ["v1"],
        "tagName": ["v1", "v2"],
        "fromTag": ["v1"],
        "tableId": [table_id],
        "tableUuid": [table_id],
        "baseSnapshotUuid": [None],
        "snapshotId": [1, 2],
        "fromSnapshot": [2],
        "schemaId": [0],
        "timeRetained": ["1 d"],
        "spec": [{"dt": "1"}],
        "specs": specs,
        "partitionSpecs": specs,
        "fields": [FIELDS],
        "fieldName": ["id"],
        "fieldNames": [["id"], ["dt"], ["new"]],
        "referenceFieldName": ["dt"],
        "dataType": TYPES,
        "newDataType": TYPES,
        "partitionKeys": [[], ["dt"]],
        "primaryKeys": [[], ["id", "dt"]],
        "dialect": ["spark"],
        "format": ["databricks-yaml"],
        "entityType": ["TABLE"],
        "entityName": ["default.t"],
        "key": ["k", "bucket"],
        "resource": [table, {"type": "DATABASE", "database": "default"}],
        "resourceType": ["TABLE"],
        "principal": principals,
        "owner": principals,
        "user": [name],
        "predicate": [PREDICATE],
        "filter": [PREDICATE],
        "transform": [COLUMN],
        "onColumn": ["dt"],
        "column": ["dt"],
        "select": [["id"]],
    }
    path = {
        "prefix": [name],
        "name": [name],
        "id": [trash_id],
        "number": ["1", "2"],
        "version": ["0", "1", "LATEST", "EARLIEST", "v1"],
        "tokenId": [token["id"]],
        "accessKeyId": [key["accessKeyId"]],
    }
    body = {"branch": ["b", "new"]}
    return {"path": {**fields, **path}, "query": {**fields, "warehouse": [name]}, "body": {**fields, **body}}
