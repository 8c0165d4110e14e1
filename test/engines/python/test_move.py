"""A warehouse that is copied or renamed by its user, after which the catalog is pointed at it."""

import os
import tempfile
from pathlib import Path

import pytest
from lakeward import minio_settings, unique
from pyarrow.fs import S3FileSystem
from tables import KEYED, create, read, write

TEA, RICE, CORN = (1, "tea", "Oslo"), (2, "rice", "Lima"), (3, "corn", "Lima")
# pypaimon keeps storage keys by the table's name, whatever the catalog, so no other test may use these.
ORDERS, STOCK = "default.moved_orders", "default.moved_stock"


@pytest.fixture
def source():
    """Beside the directory that other suites allow for external tables, which no warehouse may overlap."""
    return Path(tempfile.mkdtemp(dir=Path(os.environ["LAKEWARD_TEST_DIR"]).parent), "source")


@pytest.fixture
def lake(admin, source):
    """A catalog on disk with a partitioned table that has a tag, and a table with a primary key."""
    name = unique("moving")
    admin.post("/admin/v1/catalogs", {"name": name, "warehouse": str(source)})
    orders = create(admin.open(name), ORDERS, partition_keys=["city"])
    write(orders, TEA)
    orders.create_tag("first")
    write(orders, RICE)
    stock = create(admin.open(name), STOCK, **KEYED)
    write(stock, TEA, RICE)
    write(stock, CORN, overwrite={})
    return name


def move(admin, lake, to, **more):
    return admin.post(f"/admin/v1/catalogs/{lake}/move", {"to": to, **more})


def upload(source, prefix):
    store = S3FileSystem(
        endpoint_override=os.environ["LAKEWARD_TEST_S3_ENDPOINT"],
        region=os.environ["LAKEWARD_TEST_S3_REGION"],
        access_key=os.environ["LAKEWARD_TEST_S3_ACCESS_KEY"],
        secret_key=os.environ["LAKEWARD_TEST_S3_SECRET_KEY"],
    )
    for file in filter(Path.is_file, source.rglob("*")):
        with store.open_output_stream(f"{prefix}/{file.relative_to(source)}", compression=None) as stream:
            stream.write(file.read_bytes())


def test_tables_written_on_disk_are_read_and_written_on_minio(admin, lake, source):
    prefix = f"{os.environ['LAKEWARD_TEST_S3_BUCKET']}/{lake}"
    stale = admin.open(lake).get_table(ORDERS)
    upload(source, prefix)
    report = move(admin, lake, f"s3://{prefix}", storage=minio_settings(allowBucketListing=True))
    assert (report["problems"], report["moved"]) == ([], True)
    source.rename(source.with_name("retired"))

    catalog = admin.open(lake)
    orders = catalog.get_table(ORDERS)
    assert orders.table_path == stale.table_path.replace(f"file://{source}", f"s3://{prefix}")
    assert read(orders.copy({"scan.tag-name": "first"})) == [TEA]
    write(orders, CORN)
    assert read(orders) == [TEA, RICE, CORN]
    assert read(catalog.get_table(STOCK)) == [CORN]
    assert admin.doctor(lake, "default") == []


def test_a_renamed_warehouse_is_checked_against_its_manifests(admin, lake, source):
    renamed = source.rename(source.with_name("renamed"))
    [data] = renamed.glob("default.db/moved_orders-*/city=Lima/bucket-0/data-*")
    whole = data.read_bytes()
    data.write_bytes(whole[:-1])
    assert [(one["table"], one["file"]) for one in move(admin, lake, str(renamed))["problems"]] == [(ORDERS, data.name)]

    data.write_bytes(whole)
    assert move(admin, lake, str(renamed))["moved"]
    orders = admin.open(lake).get_table(ORDERS)
    write(orders, CORN)
    assert read(orders) == [TEA, RICE, CORN]
