package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WriteTest extends SparkCase {
  @Test
  void insertAndOverwriteLeaveSnapshotsToTravelTo() {
    SQL.run(
        "CREATE TABLE t (id INT, city STRING) PARTITIONED BY (city)",
        "INSERT INTO t VALUES (1, 'Oslo'), (2, 'Lima')",
        "INSERT OVERWRITE t PARTITION (city = 'Lima') VALUES (3)");
    SQL.expect("SELECT * FROM t", "1|Oslo", "3|Lima");
    SQL.run("INSERT OVERWRITE t VALUES (4, 'Rome')");

    SQL.expect("SELECT * FROM t", "4|Rome");
    SQL.expect("SELECT * FROM t VERSION AS OF 1", "1|Oslo", "2|Lima");
    SQL.expect(
        "SELECT snapshot_id, commit_kind, total_record_count, commit_identifier FROM `t$snapshots`",
        "1|APPEND|2|" + Long.MAX_VALUE,
        "2|OVERWRITE|2|" + Long.MAX_VALUE,
        "3|OVERWRITE|1|" + Long.MAX_VALUE);
    assertThat(ADMIN.events(CATALOG, database, "t", "table.committed"))
        .containsExactly("APPEND +2 [Lima, Oslo]", "OVERWRITE +0 [Lima]", "OVERWRITE -1 [Lima, Oslo, Rome]");
  }

  /** As docs/how-to/partition-done.md says. The procedure spells a date as it is given, and a job as a number. */
  @Test
  void aDatePartitionIsMarkedDoneByTheProcedureAndByTheEndOfAJob() {
    SQL.run(
        """
        CREATE TABLE orders (id INT, day DATE) PARTITIONED BY (day) TBLPROPERTIES (
          'metastore.partitioned-table' = 'true',
          'partition.mark-done-action' = 'mark-event')""",
        "INSERT INTO orders VALUES (1, DATE '2026-03-02')",
        "CALL sys.mark_partition_done('orders', 'day=2026-03-02')",
        "ALTER TABLE orders SET TBLPROPERTIES ('partition.end-input-to-done' = 'true')",
        "INSERT INTO orders VALUES (2, DATE '2026-03-03')");

    assertThat(ADMIN.events(CATALOG, database, "orders", "table.committed,partition.*"))
        .containsExactly(
            "APPEND +1 [2026-03-02]", "partition.done [2026-03-02]", "APPEND +1 [2026-03-03]", "partition.done [2026-03-03]");
    assertThat(ADMIN.get(ADMIN.tableRoute(CATALOG, database, "orders") + "/partitions").getAsJsonArray("partitions"))
        .extracting(partition -> partition.getAsJsonObject().get("done").getAsBoolean())
        .containsExactly(true, true);
  }

  @Test
  void mergeUpdatesDeletesAndInsertsInAPrimaryKeyTable() {
    merge("'primary-key' = 'id', 'bucket' = '2'");
  }

  @Test
  void mergeUpdatesDeletesAndInsertsThroughDeletionVectors() {
    merge("'deletion-vectors.enabled' = 'true'");
  }

  @Test
  void analyzeCommitsStatisticsThatAreReadBack() {
    SQL.run(
        "CREATE TABLE t (id INT) TBLPROPERTIES ('primary-key' = 'id', 'bucket' = '1')",
        "INSERT INTO t VALUES (1), (2)",
        "INSERT INTO t VALUES (2), (3)",
        "ANALYZE TABLE t COMPUTE STATISTICS");

    SQL.expect("SELECT mergedRecordCount FROM `t$statistics`", "3");
  }

  private static void merge(String properties) {
    SQL.run(
        "CREATE TABLE stock (id INT, amount INT) TBLPROPERTIES (" + properties + ")",
        "INSERT INTO stock VALUES (1, 10), (2, 20), (3, 30)",
        """
        MERGE INTO stock USING (SELECT * FROM VALUES (1, 5), (2, -20), (4, 40) AS v (id, amount)) moves
        ON stock.id = moves.id
        WHEN MATCHED AND stock.amount + moves.amount = 0 THEN DELETE
        WHEN MATCHED THEN UPDATE SET amount = stock.amount + moves.amount
        WHEN NOT MATCHED THEN INSERT *
        """);

    SQL.expect("SELECT * FROM stock", "1|15", "3|30", "4|40");
    SQL.expect("SELECT * FROM stock VERSION AS OF 1", "1|10", "2|20", "3|30");
  }
}
