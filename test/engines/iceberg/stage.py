"""The server, a catalog on disk and one on MinIO, and the processes that write to them."""

import json
import os
import subprocess
import tempfile
import uuid
from pathlib import Path

import requests

OPENED = [f"java.{name}" for name in "lang lang.invoke lang.reflect io net nio util util.concurrent".split()]
OPENED += ["sun.nio.ch", "sun.nio.cs", "sun.security.action", "sun.util.calendar"]
JVM_OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256m", "-XX:+UseSerialGC", "-Xms1g", "-Xmx3g"]
JVM_OPTIONS += ["-Duser.timezone=UTC", "-Dfile.encoding=UTF-8", "-Djava.net.preferIPv4Stack=true"]
JVM_OPTIONS += ["-Dcom.amazonaws.sdk.disableEc2Metadata=true", "-Daws.disableEc2Metadata=true"]
JVM_OPTIONS += [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in OPENED]


class Declined(Exception):
    """The server or a worker answered with an error."""


class Worker:
    """A process that answers each line of JSON with one."""

    def __init__(self, command, log):
        self.log = log
        # Java takes the encoding of file names from the locale.
        env = {**os.environ, "LC_ALL": "C.UTF-8", "TZ": "UTC"}
        with log.open("w") as errors:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
            self.process = subprocess.Popen(command, env=env, encoding="utf8", **pipes)

    def call(self, call, **arguments):
        print(json.dumps({"call": call, **arguments}), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            raise SystemExit(f"{self.process.args[0]} has ended:\n{self.log.read_text()[-4000:]}")
        reply = json.loads(line)
        if "error" in reply:
            raise Declined(reply["error"])
        return reply["result"]

    def stop(self):
        self.process.kill()
        self.process.wait()


def _minio():
    keys = {
        "accessKeyId": os.environ["LAKEWARD_TEST_S3_ACCESS_KEY"],
        "secretAccessKey": os.environ["LAKEWARD_TEST_S3_SECRET_KEY"],
    }
    return {
        "type": "minio",
        "endpoint": os.environ["LAKEWARD_TEST_S3_ENDPOINT"],
        "region": os.environ["LAKEWARD_TEST_S3_REGION"],
        "credentials": {"type": "static", **keys},
        # Before it writes, Arrow checks that the bucket exists, which takes the right to list it.
        "vending": {"type": "sts", "allowBucketListing": True},
    }


class Stage:
    """Writers are the administrator. Readers have `reader_token`, whose user may only read. Nobody is given keys."""

    database = "histories"

    def __init__(self):
        self.uri = os.environ["LAKEWARD_URI"]
        self.admin_token = os.environ["LAKEWARD_ADMIN_TOKEN"]
        self.http = requests.Session()
        self.http.trust_env = False
        self.scratch = Path(tempfile.mkdtemp(prefix="iceberg", dir=os.environ["LAKEWARD_TEST_DIR"]))
        java = ["java", *JVM_OPTIONS, f"-Djava.io.tmpdir={self.scratch}", "-cp", os.environ["LAKEWARD_TEST_CLASS_PATH"]]
        self.java = Worker([*java, "lakeward.iceberg.Main"], self.scratch / "java.log")
        writer = Path(__file__).with_name("pypaimon_writer.py")
        self.pypaimon = Worker([os.environ["LAKEWARD_TEST_PYTHON"], writer], self.scratch / "pypaimon.log")
        self.catalogs = {}
        self.routes = {}
        self.reader_token = None

    def prepare(self):
        run = uuid.uuid4().hex[:8]
        user = f"iceberg_{run}"
        self.send("POST", "/admin/v1/users", {"name": user})
        self.reader_token = self.send("POST", f"/admin/v1/users/{user}/tokens", {})["token"]
        places = {
            "disk": {},
            "MinIO": {"warehouse": f"s3://{os.environ['LAKEWARD_TEST_S3_BUCKET']}/{user}", "storage": _minio()},
        }
        for store, place in places.items():
            name = self.catalogs[store] = f"{store.lower()}_{run}"
            self.send("POST", "/admin/v1/catalogs", {"name": name, **place})
            routes = self.routes[name] = "/v1/" + self.send("GET", f"/v1/config?warehouse={name}")["defaults"]["prefix"]
            self.send("POST", f"{routes}/databases", {"name": self.database, "options": {}})
            grant = {"resource": {"type": "DATABASE_ALL", "database": self.database}, "access": "SELECT"}
            self.send("POST", f"{routes}/permissions/grant", {**grant, "principal": f"user:{user}"})
            self._connect(name)

    def _connect(self, catalog):
        paimon = {
            "metastore": "rest",
            "uri": self.uri,
            "warehouse": catalog,
            "token.provider": "bear",
            "token": self.admin_token,
        }
        # Several writers take turns on one table.
        paimon["cache-enabled"] = "false"
        self.pypaimon.call("open", options=paimon)
        self.java.call("open", catalog=catalog, options=paimon)
        self.add_spark_catalog(f"paimon_{catalog}", "org.apache.paimon.spark.SparkCatalog", paimon)

    def add_spark_catalog(self, name, implementation, options):
        key = f"spark.sql.catalog.{name}"
        self.java.call(
            "configure", settings={key: implementation, **{f"{key}.{option}": to for option, to in options.items()}}
        )

    def request(self, method, path, body=None, token=None, headers=None):
        headers = {"Authorization": f"Bearer {token or self.admin_token}", **(headers or {})}
        response = self.http.request(method, self.uri + path, json=body, headers=headers, timeout=120)
        assert response.status_code != 500, f"{method} {path} answered 500: {response.text}"
        return response

    def send(self, method, path, body=None):
        response = self.request(method, path, body)
        if not response.ok:
            raise Declined(f"{response.status_code}: {response.text}")
        return response.json() if response.content else None

    def stop(self):
        self.java.stop()
        self.pypaimon.stop()
