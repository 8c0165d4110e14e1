package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import lakeward.engines.Lakeward;
import org.junit.jupiter.api.Test;

/** Tables on MinIO. Spark is given a catalog token and nothing about the store. */
class ObjectStoreTest {
  private final Lakeward admin = Lakeward.admin();
  private final String catalog = admin.createS3Catalog("spark");

  @Test
  void aUserWithoutBucketKeysCreatesWritesBranchesAndReads() {
    Session own = sessionWith("CREATETABLE", Map.of("type", "DATABASE", "database", "default"));
    own.run(
        """
        CREATE TABLE t (id INT, item STRING, city STRING) PARTITIONED BY (city)
        TBLPROPERTIES ('primary-key' = 'id,city', 'bucket' = '1')
        """,
        "INSERT INTO t VALUES (1, 'tea', 'Oslo'), (2, 'rice', 'Lima')",
        "ALTER TABLE t CREATE TAG first",
        "CALL sys.create_branch(table => 't', branch => 'fix', tag => 'first')",
        "INSERT INTO `t$branch_fix` VALUES (3, 'figs', 'Rome')",
        "ALTER TABLE t ADD COLUMNS (amount INT)",
        "INSERT INTO t VALUES (2, 'corn', 'Lima', 5)",
        "CALL sys.expire_snapshots(table => 't', retain_max => 1, retain_min => 1)");

    assertThat(admin.get(admin.tableRoute(catalog, "default", "t")).get("path").getAsString()).startsWith("s3://");
    own.expect("SELECT * FROM t", "1|tea|Oslo|null", "2|corn|Lima|5");
    own.expect("SELECT item FROM t VERSION AS OF 'first'", "tea", "rice");
    own.expect("SELECT item FROM `t$branch_fix`", "tea", "rice", "figs");
    own.expect("SELECT snapshot_id FROM `t$snapshots`", "2");

    own.run("CREATE OR REPLACE TABLE t PARTITIONED BY (city) AS SELECT 9 AS shop, 'a b+é%' AS city");
    own.expect("SELECT * FROM t", "9|a b+é%");
    assertThat(admin.doctor(catalog, "default")).isEmpty();
  }

  @Test
  void aFormatTableIsReadEmptyWrittenAndOverwritten() {
    Session own = sessionWith("CREATETABLE", Map.of("type", "DATABASE", "database", "default"));
    own.run("CREATE TABLE t (id INT) USING parquet");
    own.expect("SELECT * FROM t");

    own.run("INSERT INTO t VALUES (1)", "INSERT OVERWRITE t VALUES (2)", "INSERT INTO t VALUES (3)");
    own.expect("SELECT * FROM t", "2", "3");
  }

  @Test
  void theStoreRefusesAReadersFiles() {
    new Session(admin.clientOptions(catalog)).run("CREATE TABLE t AS SELECT 1 AS id");
    Session own = sessionWith("SELECT", Map.of("type", "TABLE", "database", "default", "table", "t"));

    // Spark cannot carry the S3 plugin's exception from a task to the driver, so only TRUNCATE shows the cause.
    own.expectRefusal("INSERT INTO t VALUES (2)", "Job aborted");
    own.expectRefusal("TRUNCATE TABLE t", "AccessDeniedException");
    own.expect("SELECT * FROM t", "1");
  }

  private Session sessionWith(String access, Map<String, String> resource) {
    String name = Lakeward.unique("engineer");
    Lakeward user = admin.createUser(name);
    admin.grant(catalog, "user:" + name, access, resource);
    return new Session(user.clientOptions(catalog));
  }
}
