"""What must work with every pypaimon release from 1.3 on."""

from datetime import date
from decimal import Decimal

import pyarrow as pa
import pytest
from pypaimon.catalog.catalog_exception import DatabaseNotExistException
from tables import KEYED, create, figures_in_manifests, read, write


def test_an_append_table_keeps_every_row(catalog, name):
    table = create(catalog, name)
    write(table, (1, "tea", "Oslo"), (2, "café ☕", None))
    write(table, (1, "tea", "Oslo"))

    assert read(catalog.get_table(name)) == [(1, "tea", "Oslo"), (1, "tea", "Oslo"), (2, "café ☕", None)]


def test_a_primary_key_table_keeps_the_last_row_of_each_key(catalog, name):
    table = create(catalog, name, **KEYED)
    write(table, (1, "tea", "Oslo"), (2, "rice", "Lima"))
    write(table, (2, "corn", "Lima"), (3, "figs", "Rome"))

    assert read(catalog.get_table(name)) == [(1, "tea", "Oslo"), (2, "corn", "Lima"), (3, "figs", "Rome")]


def test_overwriting_a_partition_leaves_the_others_and_true_figures(admin, catalog, name):
    # pypaimon 1.4 can overwrite a partition only if the partition columns come first.
    table = create(catalog, name, pa.schema([("city", pa.string()), ("item", pa.string())]), partition_keys=["city"])
    write(table, ("Oslo", "tea"), ("Lima", "rice"), ("Lima", "corn"))
    write(table, ("Lima", "figs"), overwrite={"city": "Lima"})

    assert read(table) == [("Lima", "figs"), ("Oslo", "tea")]
    listed = admin.get(f"{admin.table_route(name)}/partitions")["partitions"]
    assert {
        (entry["spec"]["city"],): (entry["recordCount"], entry["fileSizeInBytes"], entry["fileCount"])
        for entry in listed
    } == figures_in_manifests(table)


def test_column_types_come_back_as_they_were_declared(catalog, name):
    columns = pa.schema(
        [
            pa.field("id", pa.int64(), nullable=False),
            ("price", pa.decimal128(5, 2)),
            ("day", pa.date32()),
            ("paid", pa.bool_()),
        ]
    )
    row = (2**63 - 1, Decimal("12.50"), date(2026, 2, 28), True)
    write(create(catalog, name, columns), row, (1, None, None, None))

    assert read(catalog.get_table(name)) == [(1, None, None, None), row]


def test_a_table_made_again_under_an_old_name_starts_empty(catalog, database, name):
    write(create(catalog, name), (1, "tea", "Oslo"))
    assert catalog.list_tables(database) == ["orders"]
    catalog.drop_table(name)
    assert catalog.list_tables(database) == []

    write(create(catalog, name), (2, "rice", "Lima"))
    assert read(catalog.get_table(name)) == [(2, "rice", "Lima")]


def test_a_dropped_database_is_gone(catalog, database):
    assert database in catalog.list_databases()
    catalog.drop_database(database)

    assert database not in catalog.list_databases()
    with pytest.raises(DatabaseNotExistException):
        catalog.drop_database(database)


def test_an_access_key_signs_requests(admin, database, name):
    signed = admin.open_with_key(admin.post("/admin/v1/users/admin/access-keys", {}), "default")
    write(create(signed, name), (1, "café ☕", "Oslo"))

    assert read(signed.get_table(name)) == [(1, "café ☕", "Oslo")]
    assert signed.list_tables(database) == ["orders"]
