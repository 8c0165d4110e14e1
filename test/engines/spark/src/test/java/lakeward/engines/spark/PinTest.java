package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.paimon.table.FileStoreTable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Spark deletes tags and expires snapshots on storage, so only the pins there stand between it and a branch's files. */
class PinTest extends SparkCase {
  private static final String B = "t$branch_b";

  @BeforeEach
  void threeSnapshots() {
    SQL.run("CREATE TABLE t (id INT)");
    for (int id = 1; id <= 3; id++) SQL.run("INSERT INTO t VALUES (" + id + ")");
  }

  @Test
  void aBranchOutlivesItsTagAndTheExpiryOfMain() throws Exception {
    branchAt("b", 1);
    overwriteAndExpire("t");

    expect(B, "1");
    assertThat(JAVA.listTagsPaged(id("t"), null, null, null).getElements()).isEmpty();
  }

  @Test
  void withoutItsPinTheSameBranchLosesItsFiles() throws Exception {
    branchAt("b", 1);
    FileStoreTable main = table("t");
    for (String pin : main.tagManager().allTagNames()) main.fileIO().deleteQuietly(main.tagManager().tagPath(pin));
    overwriteAndExpire("t");

    SQL.expectRefusal("SELECT * FROM `" + B + "`", "FileNotFoundException");
    SQL.run("CALL sys.delete_branch(table => 't', branch => 'b')");
  }

  @Test
  void theExpiryOfABranchLeavesMainWhole() {
    branchAt("b", 2);
    overwriteAndExpire(B);

    expect("t", "1", "2", "3");
  }

  @Test
  void aRollbackBelowItsBaseCostsNeitherSideAFile() {
    branchAt("b", 3);
    branchAt("c", 2);
    SQL.run("CALL sys.rollback(table => 't', snapshot => 1)");

    overwriteAndExpire("t$branch_c");
    expect("t", "1");
    overwriteAndExpire("t");
    expect(B, "1", "2", "3");
  }

  @Test
  void afterAFastForwardMainSparesBothItsSourceAndAThirdBranch() {
    branchAt("b", 1);
    branchAt("c", 3);
    SQL.run("INSERT INTO `" + B + "` VALUES (4)", "CALL sys.fast_forward(table => 't', branch => 'b')");
    overwriteAndExpire("t");

    expect(B, "1", "4");
    SQL.run("CALL sys.delete_branch(table => 't', branch => 'b')");
    expect("t$branch_c", "1", "2", "3");
  }

  @Test
  void afterAFastForwardItsSourceSparesMain() {
    branchAt("b", 1);
    SQL.run("INSERT INTO `" + B + "` VALUES (4)", "CALL sys.fast_forward(table => 't', branch => 'b')");
    overwriteAndExpire(B);

    expect("t", "1", "4");
  }

  @Test
  void aFirstSnapshotCanBeUndoneAndWrittenAgain() {
    SQL.run("CALL sys.rollback(table => 't', snapshot => 1)", "CALL sys.rollback(table => 't', snapshot => 0)");
    expect("t");
    SQL.run("INSERT INTO t VALUES (4)");
    expect("t", "4");
  }

  /** Leaves no tag of the user's on either side. */
  private static void branchAt(String branch, int snapshot) {
    SQL.run(
        "ALTER TABLE t CREATE TAG base AS OF VERSION " + snapshot,
        "CALL sys.create_branch(table => 't', branch => '" + branch + "', tag => 'base')",
        "ALTER TABLE t DELETE TAG base",
        "ALTER TABLE `t$branch_" + branch + "` DELETE TAG base");
  }

  private static void overwriteAndExpire(String table) {
    SQL.run(
        "REFRESH TABLE `" + table + "`",
        "INSERT OVERWRITE `" + table + "` VALUES (9)",
        "CALL sys.expire_snapshots(table => '`" + table + "`', retain_max => 1, retain_min => 1)");
    assertThat(SQL.rows("SELECT snapshot_id FROM `" + table + "$snapshots`")).hasSize(1);
    expect(table, "9");
  }

  private static void expect(String table, String... rows) {
    SQL.run("REFRESH TABLE `" + table + "`");
    SQL.expect("SELECT * FROM `" + table + "`", rows);
  }
}
