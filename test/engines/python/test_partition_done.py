"""The receiver and the commands of docs/how-to/partition-done.md, run as the page prints them."""

import base64
import hmac
import json
import os
import re
import shlex
import socket
import subprocess
import sys
import time
from pathlib import Path

import pyarrow as pa
import pytest
import requests
from tables import create

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/how-to/partition-done.md").read_text()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture
def receiver(admin, name, tmp_path):
    """Its address. What its jobs print goes to jobs.txt."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    (tmp_path / "receiver.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1])
    add, start = re.findall(r"```sh\n(.*?)\n```", MANUAL.replace("8200", port).replace("sales.orders", name), re.S)
    lakeward = shlex.join(["node", str(ROOT / "dist/lakeward.cjs")])
    env = {**os.environ, "LAKEWARD_TOKEN": admin.token}
    subprocess.run(add.replace("lakeward", lakeward, 1), shell=True, cwd=tmp_path, env=env, check=True)
    with open(tmp_path / "jobs.txt", "w") as jobs:
        process = subprocess.Popen([sys.executable, *shlex.split(start)[1:]], cwd=tmp_path, stdout=jobs)
    yield f"http://127.0.0.1:{port}/"
    process.kill()
    process.wait()
    subprocess.run(f"{lakeward} webhooks remove reports --yes", shell=True, env=env, check=True)


def post(url, event, key, age):
    body, sent_at = json.dumps(event), str(int(time.time()) - age)
    signature = base64.b64encode(hmac.digest(key, f"{event['id']}.{sent_at}.{body}".encode(), "sha256")).decode()
    headers = {"webhook-id": event["id"], "webhook-timestamp": sent_at, "webhook-signature": f"v1,{signature}"}
    return requests.post(url, data=body, headers=headers, timeout=60).status_code


def test_each_done_partition_starts_one_job_and_nothing_else_does(admin, catalog, name, receiver, tmp_path):
    create(catalog, name, pa.schema([("id", pa.int32()), ("day", pa.date32())]), partition_keys=["day"])
    hook = "/admin/v1/webhooks/reports"

    def mark(day):
        admin.post(f"{admin.table_route(name)}/partitions/mark", {"specs": [{"day": day}]})

    def jobs():
        return (tmp_path / "jobs.txt").read_text().splitlines()

    mark("20514")
    wait_until(jobs)
    [first] = admin.get(f"{hook}/deliveries")["deliveries"]
    key = base64.b64decode((tmp_path / "secret.txt").read_text().removeprefix("whsec_"))
    assert post(receiver, first["event"], key, age=0) == 204
    assert post(receiver, {**first["event"], "id": "unsigned"}, b"another key", age=0) == 401
    assert post(receiver, {**first["event"], "id": "stale"}, key, age=600) == 401
    assert admin.post(f"{hook}/test", None)["status"] == 204

    mark("20515")
    wait_until(lambda: len(jobs()) > 1)
    assert jobs() == [f"{name} day=2026-03-02", f"{name} day=2026-03-03"]
