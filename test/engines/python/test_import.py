"""Warehouses that pypaimon wrote without any server, adopted in place."""

import os

import pytest
from lakeward import unique
from pypaimon import CatalogFactory
from tables import assert_true_figures, create, read, write

TEA, RICE, FIGS, CORN = (1, "tea", "Oslo"), (2, "rice", "Lima"), (3, "figs", "Rome"), (4, "corn", "Lima")


def on_disk(admin, directory):
    name = unique("python")
    admin.post("/admin/v1/catalogs", {"name": name})
    return name, {"warehouse": f"file://{directory}"}


def on_minio(admin, _directory):
    return admin.create_s3_catalog("python"), {
        "warehouse": f"s3://{os.environ['LAKEWARD_TEST_S3_BUCKET']}/{unique('old')}",
        "fs.s3.endpoint": os.environ["LAKEWARD_TEST_S3_ENDPOINT"],
        "fs.s3.region": os.environ["LAKEWARD_TEST_S3_REGION"],
        "fs.s3.accessKeyId": os.environ["LAKEWARD_TEST_S3_ACCESS_KEY"],
        "fs.s3.accessKeySecret": os.environ["LAKEWARD_TEST_S3_SECRET_KEY"],
        "s3.path-style-access": "true",
    }


@pytest.mark.parametrize("place", [on_disk, on_minio])
def test_an_imported_table_keeps_its_history_and_is_written_through_the_server(admin, directory, place):
    warehouse, old_options = place(admin, directory)
    name, draft = "shop.orders", "shop.orders$branch_draft"
    files_only = CatalogFactory.create(old_options)
    files_only.create_database("shop", False)
    original = create(files_only, name, partition_keys=["city"])
    write(original, TEA)
    original.create_tag("first")
    files_only.create_branch(name, "draft", "first")
    write(files_only.get_table(draft), FIGS)
    write(original, RICE)

    report = admin.post_paged(
        f"/admin/v1/catalogs/{warehouse}/import", {"warehouse": old_options["warehouse"]}, "tables"
    )
    assert [(entry["table"], entry["outcome"]) for entry in report] == [("orders", "imported")]
    catalog = admin.open(warehouse)
    assert_true_figures(catalog, name, ["Lima", "Oslo"])
    assert_true_figures(catalog, draft, ["Oslo", "Rome"])

    for branch in (name, draft):
        write(catalog.get_table(branch), CORN)
    assert read(catalog.get_table(name)) == read(original) == [TEA, RICE, CORN]
    assert read(catalog.get_table(draft)) == [TEA, FIGS, CORN]
    assert read(catalog.get_table(name).copy({"scan.tag-name": "first"})) == [TEA]
    assert_true_figures(catalog, name, ["Lima", "Oslo"])
    assert_true_figures(catalog, draft, ["Lima", "Oslo", "Rome"])
    assert admin.doctor(warehouse, "shop") == []
