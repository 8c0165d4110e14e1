package lakeward.engines.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HistoryTest extends FlinkSuite {
  @BeforeEach
  void writeTwoSnapshotsAndTagTheFirst() {
    sql.run(
        "CREATE TABLE t (id INT)",
        "INSERT INTO t VALUES (1)",
        "CALL sys.create_tag(`table` => 'default.t', tag => 'first')",
        "INSERT INTO t VALUES (2)");
  }

  @Test
  void tagsAreSharedBetweenFlinkAndTheServer() {
    sql.run("CALL sys.create_tag(`table` => 'default.t', tag => 'by_flink', time_retained => '1 d')");
    ADMIN.post(databaseRoute() + "/tables/t/tags", Map.of("tagName", "by_server", "snapshotId", 1, "timeRetained", "2 h"));

    assertThat(server("/tables/t/tags/by_flink").get("tagTimeRetained").getAsString()).isEqualTo("PT24H");
    assertThat(sql.rows("SELECT tag_name, snapshot_id, time_retained FROM `t$tags`"))
        .containsExactlyInAnyOrder("first,1,null", "by_flink,2,PT24H", "by_server,1,PT2H");
    assertThat(sql.rows("SELECT * FROM t /*+ OPTIONS('scan.tag-name' = 'by_server') */")).containsExactly("1");

    sql.run("CALL sys.delete_tag('default.t', 'by_server')");
    assertThat(names("/tables/t/tags", "tags")).containsExactly("by_flink", "first");
  }

  @Test
  void writingGoesOnAfterARollbackToASnapshotOrAnExpiredTag() {
    sql.run(
        "INSERT INTO t VALUES (3)",
        "CALL sys.create_tag(`table` => 'default.t', tag => 'third')",
        "CALL sys.rollback_to(`table` => 'default.t', snapshot_id => CAST(2 AS BIGINT))",
        "INSERT INTO t VALUES (4)");
    assertThat(sql.rows("SELECT * FROM t")).containsExactlyInAnyOrder("1", "2", "4");
    assertThat(names("/tables/t/tags", "tags")).containsExactly("first");

    sql.run("CALL sys.expire_snapshots(`table` => 'default.t', retain_max => 1, retain_min => 1)");
    assertThat(snapshotId("t", "EARLIEST")).isEqualTo(3);
    sql.run("CALL sys.rollback_to(`table` => 'default.t', tag => 'first')", "INSERT INTO t VALUES (5)");

    assertThat(sql.rows("SELECT * FROM t")).containsExactlyInAnyOrder("1", "5");
    assertThat(snapshotId("t", "LATEST")).isEqualTo(2);
    assertThat(recordCount("t")).isEqualTo(2);
  }

  @Test
  void aBranchEvolvesApartAndIsFastForwarded() {
    sql.run(
        "CALL sys.create_branch('default.t', 'next', 'first')",
        "ALTER TABLE `t$branch_next` ADD note STRING",
        "INSERT INTO `t$branch_next` VALUES (3, 'new')");
    assertThat(sql.rows("SELECT branch_name FROM `t$branches`")).containsExactly("next");
    assertThat(sql.rows("SELECT * FROM t")).containsExactlyInAnyOrder("1", "2");

    sql.run("CALL sys.fast_forward('default.t', 'next')", "CALL sys.delete_branch('default.t', 'next')");
    Session later = Session.batch(ADMIN, catalog);
    later.run("INSERT INTO t VALUES (4, 'newer')");

    assertThat(later.rows("SELECT * FROM t")).containsExactlyInAnyOrder("1,null", "3,new", "4,newer");
    assertThat(names("/tables/t/branches", "branches")).isEmpty();
    assertThat(recordCount("t")).isEqualTo(3);
  }

  @Test
  void aConsumerResetOnTheServerDecidesWhereAStreamResumes() throws Exception {
    ADMIN.post(databaseRoute() + "/tables/t/consumers/reset", Map.of("consumerId", "job", "nextSnapshotId", 2));
    assertThat(sql.rows("SELECT * FROM `t$consumers`")).containsExactly("job,2");

    String query = "SELECT * FROM t /*+ OPTIONS('consumer-id' = 'job', 'consumer.expiration-time' = '1d') */";
    try (var rows = Session.streaming(ADMIN, catalog).start(query).collect()) {
      assertThat(rows.next().getField("id")).isEqualTo(2);
    }
  }

  @Test
  void orphanCleanUpDeletesNothingThatABranchNeeds() throws Exception {
    sql.run(
        "CALL sys.create_branch('default.t', 'tagged', 'first')",
        "CALL sys.create_branch('default.t', 'empty')",
        "CALL sys.create_branch('default.t', 'idle')",
        "INSERT INTO `t$branch_tagged` VALUES (3)",
        "INSERT INTO `t$branch_empty` VALUES (4)");
    Path root = Path.of(new org.apache.paimon.fs.Path(server("/tables/t").get("path").getAsString()).toUri().getPath());
    Path orphan = Files.writeString(root.resolve("bucket-0/data-orphan.parquet"), "never committed");
    Thread.sleep(20);
    Timestamp cutoff = new Timestamp(System.currentTimeMillis());
    Thread.sleep(20);

    sql.run("CALL sys.remove_orphan_files(`table` => 'default.t', older_than => '" + cutoff + "')");

    assertThat(orphan).doesNotExist();
    assertThat(
            Session.batch(ADMIN, catalog)
                .rows(
                    """
                    SELECT 'm', id FROM t
                    UNION ALL SELECT 't', id FROM `t$branch_tagged`
                    UNION ALL SELECT 'e', id FROM `t$branch_empty`"""))
        .containsExactlyInAnyOrder("m,1", "m,2", "t,1", "t,3", "e,4");
  }
}
