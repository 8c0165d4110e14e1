"""Runs pypaimon for the tests beside this file: a call for each line of input, and a line for its result."""

import json
import sys
import traceback
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "python"))

import tables
from pypaimon import CatalogFactory

prepared = {}


def create(catalog, name, layout):
    tables.create(catalog, name, **layout)


def write(catalog, name, commits):
    table = catalog.get_table(name)
    for rows in commits:
        tables.write(table, *rows)


def prepare(catalog, name, rows):
    prepared[name] = tables.prepare(catalog.get_table(name), rows)


def commit(_catalog, name):
    prepared.pop(name)()


def read(catalog, name, options):
    return tables.read(catalog.get_table(name).copy(options))


CALLS = {call.__name__: call for call in [create, write, prepare, commit, read]}

for line in sys.stdin:
    call, options, *arguments = json.loads(line)
    try:
        reply = {"result": CALLS[call](CatalogFactory.create(options), *arguments)}
    except Exception:
        reply = {"error": traceback.format_exc()}
    print(json.dumps(reply), flush=True)
