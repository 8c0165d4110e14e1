"""Steers schemathesis's requests to objects that exist, and keeps them inside the temporary directory."""

import atexit
import collections
import itertools
import json
import os
import random

import objects
import schemathesis

SCRATCH = os.environ["LAKEWARD_TEST_DIR"]
PLACES = ("path", "warehouse", "location")
# Most requests should get past the lookups, and still carry something odd.
SHARE_OF_REAL_VALUES = {"path": 0.93, "query": 0.7, "body": 0.8}

dice = random.Random(0)
places = itertools.count()
statuses = collections.defaultdict(collections.Counter)
known = None
changed_by = None


def is_place(name):
    return isinstance(name, str) and any(word in name.lower() for word in PLACES)


def pinned(value):
    if isinstance(value, list):
        return [pinned(item) for item in value]
    if isinstance(value, dict):
        return {}
    return f"file://{SCRATCH}/{next(places)}" if isinstance(value, str) else value


def confined(value):
    """Every location lies in the scratch directory. Without storage settings or addresses the server connects nowhere."""
    if isinstance(value, (bytes, bytearray)):
        try:
            return confined(json.loads(value))
        except ValueError:
            return value
    if isinstance(value, list):
        return [confined(item) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(value.get("url"), str):
        value = {**value, "url": objects.NOWHERE}
    sets_place = is_place(value.get("key"))
    return {
        name: pinned(item) if is_place(name) or (sets_place and name == "value") else confined(item)
        for name, item in value.items()
        if name != "storage"
    }


def steered(value, part):
    if isinstance(value, list):
        return [steered(item, part) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: dice.choice(known[part][name])
        if name in known[part] and dice.random() < SHARE_OF_REAL_VALUES[part]
        else steered(item, part)
        for name, item in value.items()
    }


def operation_of(case):
    return case.operation.definition.raw["operationId"]


@schemathesis.hook
def before_call(context, case, kwargs):
    global known, changed_by
    if known is None or changed_by not in (None, operation_of(case)):
        known, changed_by = objects.create(), None
    if "/webhooks/" in case.path:
        objects.keep_webhook(known["path"]["name"][0])
    case.path_parameters = steered(case.path_parameters, "path")
    case.query = steered(case.query, "query")
    body = steered(case.body, "body")
    if isinstance(body, dict) and isinstance(body.get("snapshot"), dict) and dice.random() < 0.5:
        body["snapshot"]["id"] = 3
    case.body = confined(body)


@schemathesis.hook
def after_call(context, case, response):
    global changed_by
    operation = operation_of(case)
    statuses[operation][response.status_code] += 1
    removes = operation.startswith(("drop", "delete", "rename", "rollback", "replace", "restore", "purge", "acquire"))
    if removes and response.status_code == 200:
        changed_by = operation


@atexit.register
def report():
    total = sum(statuses.values(), collections.Counter())
    never = sorted(operation for operation, seen in statuses.items() if 200 not in seen)
    print("Replies:", ", ".join(f"{count} with {status}" for status, count in sorted(total.items())))
    print(f"{len(statuses) - len(never)} of {len(statuses)} operations succeeded at least once. The others:", *never)
