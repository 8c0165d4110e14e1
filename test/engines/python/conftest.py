import os
import tempfile

import pytest
from lakeward import Lakeward, unique


@pytest.fixture(scope="session")
def admin():
    return Lakeward.admin()


@pytest.fixture(scope="session")
def catalog(admin):
    return admin.open()


@pytest.fixture
def database(catalog):
    name = unique("python")
    catalog.create_database(name, False)
    return name


@pytest.fixture
def name(database):
    """The full name of a table that does not exist yet."""
    return f"{database}.orders"


@pytest.fixture
def directory():
    """An empty directory that the server sees too, outside its data directory."""
    return tempfile.mkdtemp(prefix="python", dir=os.environ["LAKEWARD_TEST_DIR"])
