package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import lakeward.engines.Lakeward;
import org.apache.paimon.consumer.ConsumerInfo;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HistoryTest extends SparkCase {
  @BeforeEach
  void threeSnapshots() {
    SQL.run("CREATE TABLE t (id INT)");
    for (int id = 1; id <= 3; id++) SQL.run("INSERT INTO t VALUES (" + id + ")");
  }

  @Test
  void tagsOfSparkAndOfTheServerAreSeenByBoth() throws Exception {
    SQL.run("ALTER TABLE t CREATE TAG by_spark AS OF VERSION 1 RETAIN 2 DAYS");
    JAVA.createTag(id("t"), "by_server", 2L, "1 h", false);

    assertThat(JAVA.getTag(id("t"), "by_spark").tagTimeRetained()).isEqualTo("PT48H");
    SQL.expect("SELECT tag_name, snapshot_id, time_retained FROM `t$tags`", "by_spark|1|PT48H", "by_server|2|PT1H");
    SQL.run(EXPIRE);
    SQL.expect("SELECT * FROM t VERSION AS OF 'by_server'", "1", "2");

    SQL.run("ALTER TABLE t DELETE TAG by_server");
    assertThat(JAVA.listTagsPaged(id("t"), null, null, null).getElements()).containsExactly("by_spark");
  }

  @Test
  void writingGoesOnFromARollback() {
    SQL.run("ALTER TABLE t CREATE TAG third", "CALL sys.rollback(table => 't', snapshot => 1)");
    SQL.expect("SELECT * FROM t", "1");
    // Paimon's client caches snapshots by id, and does not drop them when it rolls back.
    SQL.run("REFRESH TABLE t", "INSERT INTO t VALUES (4)");

    SQL.expect("SELECT * FROM t VERSION AS OF 2", "1", "4");
    SQL.expect("SELECT snapshot_id FROM `t$snapshots`", "1", "2");
    SQL.expect("SELECT tag_name FROM `t$tags`");
  }

  @Test
  void aRollbackReachesATagWhoseSnapshotHasExpired() {
    SQL.run(
        "ALTER TABLE t CREATE TAG first AS OF VERSION 1",
        EXPIRE,
        "CALL sys.rollback(table => 't', tag => 'first')",
        "INSERT INTO t VALUES (4)");

    SQL.expect("SELECT * FROM t", "1", "4");
    SQL.expect("SELECT snapshot_id FROM `t$snapshots`", "1", "2");
  }

  @Test
  void aBranchEvolvesApartAndThenReplacesMain() {
    SQL.run(
        "ALTER TABLE t CREATE TAG first AS OF VERSION 1",
        "CALL sys.create_branch(table => 't', branch => 'fix', tag => 'first')",
        "CALL sys.create_branch(table => 't', branch => 'blank')",
        "ALTER TABLE `t$branch_fix` ADD COLUMNS (note STRING)",
        "INSERT INTO `t$branch_fix` VALUES (4, 'fixed')");
    SQL.expect("SELECT * FROM `t$branch_fix`", "1|null", "4|fixed");
    SQL.expect("SELECT * FROM `t$branch_blank`");
    SQL.expect("SELECT * FROM t", "1", "2", "3");

    SQL.run(
        "CALL sys.fast_forward(table => 't', branch => 'fix')",
        "CALL sys.delete_branch(table => 't', branch => 'fix')",
        "INSERT INTO t VALUES (5, 'after')");
    SQL.expect("SELECT * FROM t", "1|null", "4|fixed", "5|after");
    SQL.expect("SELECT branch_name FROM `t$branches`", "blank");
  }

  @Test
  void aConsumerHoldsExpiryBackAndStartsAStream() throws Exception {
    SQL.run("CALL sys.reset_consumer(table => 't', consumerId => 'billing', nextSnapshotId => 2)", EXPIRE);
    List<ConsumerInfo> listed = JAVA.listConsumersPaged(id("t"), null, null).getElements();
    assertThat(listed).map(each -> each.getConsumerId() + "|" + each.getNextSnapshot()).containsExactly("billing|2");
    SQL.expect("SELECT snapshot_id FROM `t$snapshots`", "2", "3");

    JAVA.resetConsumer(id("t"), "billing", 3L);
    SQL.expect("SELECT * FROM `t$consumers`", "billing|3");
    assertThat(streamAs("billing")).containsExactly(3);

    JAVA.resetConsumer(id("t"), "billing", null);
    SQL.expect("SELECT * FROM `t$consumers`");
  }

  private static List<Integer> streamAs(String consumer) throws Exception {
    List<Integer> seen = new CopyOnWriteArrayList<>();
    VoidFunction2<Dataset<Row>, Long> collect =
        (batch, id) -> batch.collectAsList().forEach(row -> seen.add(row.getInt(0)));
    StreamingQuery query =
        SQL.spark()
            .readStream()
            .option("consumer-id", consumer)
            .option("consumer.expiration-time", "1 d")
            .table("t")
            .writeStream()
            .option("checkpointLocation", Lakeward.scratchDirectory().toString())
            .foreachBatch(collect)
            .start();
    try {
      query.processAllAvailable();
    } finally {
      query.stop();
    }
    return seen;
  }
}
