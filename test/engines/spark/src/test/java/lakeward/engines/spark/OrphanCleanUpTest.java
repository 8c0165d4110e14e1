package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.table.FileStoreTable;
import org.junit.jupiter.api.Test;

class OrphanCleanUpTest extends SparkCase {
  @Test
  void cleanUpDeletesOrphansAndNothingThatABranchOrTagStillReads() throws Exception {
    SQL.run(
        "CREATE TABLE t (id INT)",
        "INSERT INTO t VALUES (1)",
        "ALTER TABLE t CREATE TAG first",
        "CALL sys.create_branch(table => 't', branch => 'tagged', tag => 'first')",
        "CALL sys.create_branch(table => 't', branch => 'fresh')",
        "CALL sys.create_branch(table => 't', branch => 'unused')",
        "CALL sys.create_branch(table => 't', branch => 'dropped')",
        "INSERT INTO `t$branch_tagged` VALUES (2)",
        "INSERT INTO `t$branch_fresh` VALUES (3)",
        "INSERT INTO `t$branch_dropped` VALUES (-1)",
        "INSERT OVERWRITE t VALUES (4)",
        "INSERT INTO t VALUES (-2)",
        "CALL sys.rollback(table => 't', snapshot => 2)",
        "CALL sys.delete_branch(table => 't', branch => 'dropped')",
        EXPIRE);
    assertThat(dataFiles(table("t"))).hasSize(6);

    SQL.run(removeOrphans("t"));

    assertThat(dataFiles(table("t"))).hasSize(4);
    SQL.expect("SELECT * FROM t", "4");
    SQL.expect("SELECT * FROM t VERSION AS OF 'first'", "1");
    SQL.expect("SELECT * FROM `t$branch_tagged`", "1", "2");
    SQL.expect("SELECT * FROM `t$branch_fresh`", "3");
    SQL.run("INSERT INTO `t$branch_unused` VALUES (5)");
    SQL.expect("SELECT * FROM `t$branch_unused`", "5");
  }

  /** The statement that deletes every unreferenced file written so far. */
  static String removeOrphans(String table) throws InterruptedException {
    // The cut-off must lie after the last file's time and before the call.
    Thread.sleep(10);
    Timestamp cutOff = new Timestamp(System.currentTimeMillis() - 5);
    return "CALL sys.remove_orphan_files(table => '%s', older_than => '%s', parallelism => 1)".formatted(table, cutOff);
  }

  static List<Path> dataFiles(FileStoreTable table) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(table.location().toUri().getPath()))) {
      return files.filter(file -> file.getFileName().toString().startsWith("data-")).toList();
    }
  }
}
