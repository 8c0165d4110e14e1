"""A catalog made as docs/how-to/object-store.md says, by the real command."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from lakeward import minio_settings, unique
from tables import create, read, write

ROOT = Path(__file__).parents[3]
TEA = (1, "tea", "Oslo")


def catalogs(admin, *words):
    env = {**os.environ, "LAKEWARD_TOKEN": admin.token}
    subprocess.run(["node", ROOT / "dist/lakeward.cjs", "catalogs", *words], env=env, stdin=subprocess.DEVNULL, check=True)


def from_the_manual(admin, tmp_path, *flags):
    manual = (ROOT / "docs/how-to/object-store.md").read_text()
    example, real = json.loads(re.search(r"```json\n(.*?)```", manual, re.S)[1]), minio_settings()
    file, name = tmp_path / "storage.json", unique("manual")
    file.write_text(json.dumps({**example, "endpoint": real["endpoint"], "credentials": real["credentials"]}))
    warehouse = f"s3://{os.environ['LAKEWARD_TEST_S3_BUCKET']}/{name}"
    catalogs(admin, "create", name, "--warehouse", warehouse, "--storage", file, *flags)
    return name


def first_write(admin, warehouse):
    table = create(admin.open(warehouse), f"default.{unique('orders')}")
    write(table, TEA)
    return read(table)


def test_the_first_write_works(admin, tmp_path):
    assert first_write(admin, from_the_manual(admin, tmp_path)) == [TEA]


def test_without_listing_it_fails_as_the_manual_says_until_that_is_allowed(admin, tmp_path):
    warehouse = from_the_manual(admin, tmp_path, "--no-allow-bucket-listing")
    with pytest.raises((OSError, RuntimeError), match="ACCESS_DENIED during HeadBucket"):
        first_write(admin, warehouse)

    catalogs(admin, "alter", warehouse, "--allow-bucket-listing")
    assert first_write(admin, warehouse) == [TEA]
