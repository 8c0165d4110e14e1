import pytest
from pypaimon.catalog.catalog_exception import BranchNotExistException, TagAlreadyExistException, TagNotExistException
from pypaimon.schema.data_types import AtomicType
from pypaimon.schema.schema_change import SchemaChange
from tables import create, read, write

TEA, RICE, FIGS, CORN = (1, "tea", "Oslo"), (2, "rice", "Lima"), (3, "figs", "Rome"), (4, "corn", "Lima")


@pytest.fixture
def table(catalog, name):
    """Three snapshots of one row each."""
    table = create(catalog, name)
    for row in (TEA, RICE, FIGS):
        write(table, row)
    return table


def test_time_travel_shows_the_rows_and_columns_of_that_time(catalog, name, table):
    catalog.alter_table(name, [SchemaChange.add_column("amount", AtomicType("INT"))])
    table = catalog.get_table(name)
    write(table, (*CORN, 7))
    second = table.snapshot_manager().get_snapshot_by_id(2)

    assert read(table.copy({"scan.snapshot-id": "1"})) == [TEA]
    assert read(table.copy({"scan.timestamp-millis": str(second.time_millis)})) == [TEA, RICE]
    assert read(table) == [(*TEA, None), (*RICE, None), (*FIGS, None), (*CORN, 7)]


def test_tags_made_by_the_server_and_by_the_client_are_seen_by_both(catalog, name, table):
    catalog.create_tag(name, "by-server", 1, "2 d")
    table.create_tag("by-client", 2)

    assert catalog.list_tags_paged(name).elements == sorted(table.list_tags()) == ["by-client", "by-server"]
    assert catalog.get_tag(name, "by-client").snapshot.id == 2
    assert catalog.get_tag(name, "by-server").tag_time_retained == "PT48H"
    assert read(table.copy({"scan.tag-name": "by-server"})) == [TEA]
    with pytest.raises(TagAlreadyExistException):
        catalog.create_tag(name, "by-client")


def test_a_deleted_tag_is_gone_and_the_rows_are_not(catalog, name, table):
    catalog.create_tag(name, "first", 1)
    catalog.delete_tag(name, "first")

    with pytest.raises(TagNotExistException):
        catalog.get_tag(name, "first")
    assert table.list_tags() == []
    assert read(table) == [TEA, RICE, FIGS]


@pytest.mark.parametrize("target", [1, "first"], ids=["snapshot", "tag"])
def test_writing_goes_on_from_a_rollback(catalog, name, table, target):
    catalog.create_tag(name, "first", 1)
    catalog.create_tag(name, "third", 3)
    table.rollback_to(target)
    assert read(table) == [TEA]

    write(table, CORN)
    assert read(table) == read(table.copy({"scan.snapshot-id": "2"})) == [TEA, CORN]
    assert table.list_tags() == ["first"]


def test_a_branch_is_written_apart_and_then_replaces_main(catalog, name, table):
    catalog.create_tag(name, "first", 1)
    catalog.create_branch(name, "fix", "first")
    branch = catalog.get_table(f"{name}$branch_fix")
    write(branch, CORN)
    assert read(branch) == [TEA, CORN]
    assert read(table) == [TEA, RICE, FIGS]

    catalog.fast_forward(name, "fix")
    assert read(catalog.get_table(name)) == [TEA, CORN]
    write(table, FIGS)
    assert read(table) == [TEA, FIGS, CORN]
    assert read(branch) == [TEA, CORN]


def test_an_empty_branch_is_written_renamed_and_dropped(catalog, name, table):
    catalog.create_branch(name, "draft")
    write(catalog.get_table(f"{name}$branch_draft"), CORN)
    catalog.rename_branch(name, "draft", "review")
    assert catalog.list_branches(name) == ["review"]
    assert read(catalog.get_table(f"{name}$branch_review")) == [CORN]

    catalog.drop_branch(name, "review")
    assert catalog.list_branches(name) == []
    with pytest.raises(BranchNotExistException):
        catalog.drop_branch(name, "review")
    assert read(table) == [TEA, RICE, FIGS]
