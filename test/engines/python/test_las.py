"""One table, seen through the LAS API and through pypaimon."""

import hashlib
import hmac
import json
from datetime import datetime, timezone

import pytest
import requests
from pypaimon.catalog.catalog_exception import TableNoPermissionException
from tables import read, write


@pytest.fixture(scope="module")
def las(admin):
    key = admin.post("/admin/v1/users/admin/access-keys", {})

    def call(action, **parameters):
        body = json.dumps(parameters).encode()
        query = f"Action={action}&Version=2024-04-30"
        stamp = datetime.now(timezone.utc).strftime("%Y%m%dT%H%M%SZ")
        scope = f"{stamp[:8]}/cn-beijing/las/request"
        canonical = f"POST\n/\n{query}\nx-date:{stamp}\n\nx-date\n{hashlib.sha256(body).hexdigest()}"
        text = f"HMAC-SHA256\n{stamp}\n{scope}\n{hashlib.sha256(canonical.encode()).hexdigest()}"
        mac = key["secretAccessKey"].encode()
        for part in [*scope.split("/"), text]:
            mac = hmac.digest(mac, part.encode(), "sha256")
        proof = f"HMAC-SHA256 Credential={key['accessKeyId']}/{scope}, SignedHeaders=x-date, Signature={mac.hex()}"
        headers = {"X-Date": stamp, "Authorization": proof}
        response = requests.post(f"{admin.uri}/?{query}", data=body, headers=headers, timeout=120)
        assert response.ok, response.text
        return response.json()["Result"]

    return call


@pytest.fixture
def orders(las, database):
    table = {"SchemaName": database, "TableName": "orders"}
    las(
        "CreateTable",
        **table,
        TableFormat="Paimon",
        PartitionType="PARTITION",
        FieldColumns=[{"ColumnName": "id", "ColumnType": "bigint"}, {"ColumnName": "item", "ColumnType": "string"}],
        PartitionColumns=[{"ColumnName": "city", "ColumnType": "string"}],
    )
    return table


def test_las_shows_the_figures_of_what_pypaimon_wrote(las, catalog, name, orders):
    table = catalog.get_table(name)
    write(table, (1, "tea", "Oslo"), (2, "jam", "Oslo"), (3, "oil", "Lima"))
    write(table, (4, "rye", "Oslo"))

    files = [file for split in table.new_read_builder().new_scan().plan().splits() for file in split.files]
    stats = las("GetTableStats", **orders)
    assert (stats["NumFiles"], stats["NumPartitions"]) == (str(len(files)), "2")
    assert stats["Storage"] == f"{sum(file.file_size for file in files) / 1024:.2f}KB"
    partitions = las("ShowPartitions", **orders)["Data"]
    assert [(one["PartitionName"], one["DataRows"]) for one in partitions] == [("city=Lima", "1"), ("city=Oslo", "3")]


def test_a_las_role_lets_pypaimon_read_until_it_is_revoked(las, admin, catalog, database, name, orders):
    write(catalog.get_table(name), (1, "tea", "Oslo"))
    reader = admin.create_user("reader")
    role = {
        "IdentityList": [{"IdentityId": reader.name, "IdentityType": "User"}],
        "DataObjectScope": "Schema",
        "SchemaName": database,
        "Role": "Viewer",
    }
    las("GrantDataObjectPrivilege", **role, ExpiredDays=1)
    assert read(reader.open().get_table(name)) == [(1, "tea", "Oslo")]

    las("RevokeDataObjectPrivilege", **role)
    with pytest.raises(TableNoPermissionException):
        reader.open().get_table(name)
