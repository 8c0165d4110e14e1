import pytest
from pypaimon.api.rest_exception import NotAuthorizedException
from pypaimon.catalog.catalog_exception import IllegalArgumentError, TableNoPermissionException
from pypaimon.schema.schema_change import SchemaChange
from rules import FILTER, MASK, attach
from tables import create, read, write

TEA, RICE, FISH = (1, "tea", "Oslo"), (2, "rice", "Lima"), (3, "fish", "Oslo")


@pytest.fixture
def analyst(admin):
    return admin.create_user("analyst")


@pytest.fixture
def table(catalog, name):
    """A table with a branch, and a tag from before it asked engines to check access."""
    table = create(catalog, name)
    write(table, TEA, RICE)
    catalog.create_tag(name, "before")
    catalog.create_branch(name, "draft", "before")
    write(table, FISH)
    write(catalog.get_table(f"{name}$branch_draft"), (4, "cod", "Oslo"), (5, "corn", "Lima"))
    for branch in (name, f"{name}$branch_draft"):
        catalog.alter_table(branch, [SchemaChange.set_option("query-auth.enabled", "true")])
    return table


def test_filters_and_masks_hold_on_main_on_branches_and_in_the_past(admin, catalog, name, table, analyst):
    admin.grant(analyst, "SELECT", name)
    attach(admin, analyst, name, FILTER, MASK)
    seen = admin.trust(analyst).open().get_table

    assert read(seen(name)) == [(1, "TEA", "Oslo"), (3, "FISH", "Oslo")]
    assert read(seen(name), ["id"]) == [(1,), (3,)]
    assert read(seen(f"{name}$branch_draft")) == [(1, "TEA", "Oslo"), (4, "COD", "Oslo")]
    assert read(seen(name).copy({"scan.tag-name": "before"})) == [(1, "TEA", "Oslo")]
    assert read(seen(name).copy({"scan.snapshot-id": "1"})) == [(1, "TEA", "Oslo")]
    assert read(catalog.get_table(name)) == [TEA, RICE, FISH]
    with pytest.raises(IllegalArgumentError, match="query-auth.enabled"):
        catalog.create_branch(name, "unguarded", "before")


def test_a_hidden_column_is_refused(admin, name, table, analyst):
    admin.grant(analyst, "SELECT", name, columns={"excludedColumnNames": ["item"]})
    seen = admin.trust(analyst).open().get_table

    assert read(seen(name), ["id", "city"]) == [(1, "Oslo"), (2, "Lima"), (3, "Oslo")]
    for version in (seen(name), seen(f"{name}$branch_draft"), seen(name).copy({"scan.tag-name": "before"})):
        for columns in (["id", "item"], None):
            with pytest.raises(TableNoPermissionException):
                read(version, columns)


def test_a_user_reads_and_writes_only_once_granted(admin, catalog, name, analyst):
    table = create(catalog, name, options={"commit.max-retries": "0"})
    write(table, TEA)
    own = analyst.open()
    with pytest.raises(TableNoPermissionException):
        own.get_table(name)

    admin.grant(analyst, "SELECT", name)
    with pytest.raises(RuntimeError, match="(?i)commit failed"):
        write(own.get_table(name), RICE)
    assert read(own.get_table(name)) == [TEA]

    admin.grant(analyst, "UPDATE", name)
    write(own.get_table(name), FISH)
    assert read(table) == [TEA, FISH]


@pytest.mark.parametrize("signer", ["default", "openapi", "openapi-v4"])
def test_each_signer_is_verified(admin, catalog, database, analyst, signer):
    odd = "größe ~*+ 1"
    name = f"{database}.{odd}"
    create(catalog, name)
    admin.grant(analyst, "ALL", name)
    key = admin.post(f"/admin/v1/users/{analyst.name}/access-keys", {})
    signed = analyst.open_with_key(key, signer)

    write(signed.get_table(name), TEA)
    assert read(signed.get_table(name)) == [TEA]
    assert signed.list_tables_paged(database, 10, None, "größe ~*+%").elements == [odd]
    with pytest.raises(NotAuthorizedException):
        analyst.open_with_key({**key, "secretAccessKey": "mistyped"}, signer)
