import os
import tempfile

import pytest

pytest.register_assert_rewrite("tables")

from lakeward import Lakeward, unique


@pytest.fixture(scope="session")
def admin():
    return Lakeward.admin()


@pytest.fixture(scope="module")
def warehouse():
    return "default"


@pytest.fixture(scope="module")
def catalog(admin, warehouse):
    return admin.open(warehouse)


@pytest.fixture
def database(admin, warehouse, catalog):
    """A database of the test's own. Whatever the test did there, the doctor must find nothing afterwards."""
    name = unique("python")
    catalog.create_database(name, False)
    yield name
    if name in catalog.list_databases():
        assert admin.doctor(warehouse, name) == []


@pytest.fixture
def name(database):
    """The full name of a table that does not exist yet."""
    return f"{database}.orders"


@pytest.fixture
def directory():
    """An empty directory that the server sees too, outside its data directory."""
    return tempfile.mkdtemp(prefix="python", dir=os.environ["LAKEWARD_TEST_DIR"])
