"""Files that go away and come back, and files that appear without the server's knowledge."""

import shutil
import time
from pathlib import Path

import pytest
from lakeward import unique
from pypaimon import CatalogFactory
from tables import assert_true_figures, create, read, write

ROWS = [(number, "tea", city) for number, city in enumerate(["Oslo", "Lima", "Oslo", "Rome", "Lima"])]


def written_without_a_server(directory, **layout):
    files_only = CatalogFactory.create({"warehouse": f"file://{directory}"})
    database = unique("shop")
    files_only.create_database(database, False)
    table = create(files_only, f"{database}.orders", **layout)
    write(table, *ROWS[:2])
    return database, table


def test_a_table_that_is_read_while_it_is_being_copied_back_is_whole_afterwards(catalog, name, directory):
    table = create(catalog, name)
    for row in ROWS:
        write(table, row)
    root, backup = Path(table.table_path.removeprefix("file://")), Path(directory, "backup")
    shutil.move(root, backup)
    shutil.copytree(backup / "schema", root / "schema")

    with pytest.raises(Exception, match="503|missing"):
        catalog.list_tags_paged(name)

    shutil.copytree(backup, root, dirs_exist_ok=True)
    assert read(catalog.get_table(name)) == ROWS


def test_a_registered_table_has_its_partitions_after_a_listing_during_an_unmount(admin, catalog, database, directory):
    name = f"{database}.orders"
    old, _ = written_without_a_server(directory, partition_keys=["city"])
    root, away = Path(directory, f"{old}.db", "orders"), Path(directory, "away")
    identifier = {"database": database, "object": "orders"}
    admin.post(f"{admin.routes()}/databases/{database}/register", {"identifier": identifier, "path": str(root)})

    root.rename(away)
    with pytest.raises(AssertionError, match="503"):
        admin.get(f"{admin.table_route(name)}/partitions")
    away.rename(root)
    assert_true_figures(catalog, name, ["Lima", "Oslo"])


def test_readers_of_an_imported_table_see_what_a_forgotten_job_commits(admin, directory):
    warehouse = unique("python")
    admin.post("/admin/v1/catalogs", {"name": warehouse})
    database, forgotten = written_without_a_server(directory)
    admin.post_paged(f"/admin/v1/catalogs/{warehouse}/import", {"warehouse": f"file://{directory}"}, "tables")
    table = admin.open(warehouse).get_table(f"{database}.orders")
    assert read(table) == ROWS[:2]

    write(forgotten, *ROWS[2:])
    # The server trusts a head for ten seconds.
    time.sleep(10)
    assert read(table) == ROWS
