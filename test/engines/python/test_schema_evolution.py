import pyarrow as pa
import pytest
from pypaimon.api.rest_exception import AlreadyExistsException
from pypaimon.catalog.catalog_exception import TableNotExistException
from pypaimon.schema.data_types import AtomicType
from pypaimon.schema.schema_change import SchemaChange
from tables import KEYED, create, read, write


@pytest.mark.parametrize("layout", [{}, KEYED], ids=["append", "primary-key"])
def test_old_files_are_read_through_the_new_schema(catalog, name, layout):
    columns = pa.schema([("id", pa.int64()), ("item", pa.string()), ("amount", pa.int32()), ("note", pa.string())])
    write(create(catalog, name, columns, **layout), (1, "tea", 5, "old note"))

    catalog.alter_table(
        name,
        [
            SchemaChange.rename_column("item", "product"),
            SchemaChange.update_column_type("amount", AtomicType("BIGINT")),
            SchemaChange.drop_column("note"),
            SchemaChange.add_column("city", AtomicType("STRING")),
        ],
    )
    table = catalog.get_table(name)
    write(table, (2, "rice", 2**40, "Lima"))

    assert table.field_names == ["id", "product", "amount", "city"]
    assert read(table) == [(1, "tea", 5, None), (2, "rice", 2**40, "Lima")]


def test_a_column_added_under_a_dropped_name_does_not_show_the_old_values(catalog, name):
    write(create(catalog, name), (1, "tea", "Oslo"))
    catalog.alter_table(name, [SchemaChange.drop_column("city")])
    catalog.alter_table(name, [SchemaChange.add_column("city", AtomicType("STRING"))])

    assert read(catalog.get_table(name)) == [(1, "tea", None)]


def test_a_struct_gains_and_renames_fields(catalog, name):
    columns = pa.schema([("id", pa.int64()), ("address", pa.struct([("town", pa.string())]))])
    write(create(catalog, name, columns), (1, {"town": "Oslo"}))
    catalog.alter_table(
        name,
        [
            SchemaChange.rename_column(["address", "town"], "city"),
            SchemaChange.add_column(["address", "zip"], AtomicType("INT")),
        ],
    )
    table = catalog.get_table(name)
    write(table, (2, {"city": "Lima", "zip": 15001}))

    assert read(table) == [(1, {"city": "Oslo", "zip": None}), (2, {"city": "Lima", "zip": 15001})]


def test_arrays_and_maps_survive_an_alter(catalog, name):
    columns = pa.schema(
        [("id", pa.int64()), ("sizes", pa.list_(pa.int32())), ("labels", pa.map_(pa.string(), pa.string()))]
    )
    rows = [(1, [1, None], [("colour", "red")]), (2, None, None)]
    write(create(catalog, name, columns), *rows)
    catalog.alter_table(name, [SchemaChange.rename_column("labels", "tags")])

    assert read(catalog.get_table(name), ["id", "sizes", "tags"]) == rows


def test_a_writer_opened_before_an_alter_still_commits(catalog, name):
    stale = create(catalog, name)
    catalog.alter_table(name, [SchemaChange.add_column("amount", AtomicType("INT"))])
    write(catalog.get_table(name), (1, "tea", "Oslo", 5))
    write(stale, (2, "rice", "Lima"))

    assert read(catalog.get_table(name)) == [(1, "tea", "Oslo", 5), (2, "rice", "Lima", None)]


def test_a_refused_alter_applies_none_of_its_changes(catalog, name):
    create(catalog, name)
    with pytest.raises(AlreadyExistsException, match="item"):
        catalog.alter_table(
            name, [SchemaChange.drop_column("city"), SchemaChange.add_column("item", AtomicType("INT"))]
        )

    assert catalog.get_table(name).field_names == ["id", "item", "city"]


def test_a_renamed_table_keeps_its_rows_and_takes_more(catalog, database, name):
    write(create(catalog, name), (1, "tea", "Oslo"))
    catalog.rename_table(name, f"{database}.sales")
    write(catalog.get_table(f"{database}.sales"), (2, "rice", "Lima"))

    assert read(catalog.get_table(f"{database}.sales")) == [(1, "tea", "Oslo"), (2, "rice", "Lima")]
    with pytest.raises(TableNotExistException):
        catalog.get_table(name)
