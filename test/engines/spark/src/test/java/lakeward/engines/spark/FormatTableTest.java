package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lakeward.engines.Lakeward;
import org.apache.paimon.partition.Partition;
import org.apache.paimon.table.FormatTable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Directories of plain files, of which a scan reads the partitions that the server lists. */
class FormatTableTest extends SparkCase {
  private static final String MANAGED =
      "TBLPROPERTIES ('format-table.implementation' = 'paimon', 'metastore.partitioned-table' = 'true')";

  @BeforeEach
  void createTable() {
    SQL.run("CREATE TABLE t (id INT, city STRING) USING csv PARTITIONED BY (city) " + MANAGED);
  }

  @Test
  void aPartitionLivesAtItsOwnLocationUntilItIsOverwritten() throws Exception {
    Path delivery = Files.writeString(Lakeward.scratchDirectory().resolve("delivery.csv"), "1\n2\n");
    SQL.run(
        "ALTER TABLE t ADD PARTITION (city = 'Oslo') LOCATION 'file:" + delivery.getParent() + "'",
        "INSERT INTO t VALUES (3, 'Lima')");
    SQL.expect("SELECT * FROM t", "1|Oslo", "2|Oslo", "3|Lima");
    assertThat(partition("Oslo").options()).containsEntry("path", "file:" + delivery.getParent());
    assertThat(partition("Oslo").fileCount()).isEqualTo(-1);

    SQL.run("INSERT OVERWRITE t PARTITION (city = 'Oslo') VALUES (4)");
    SQL.expect("SELECT * FROM t", "4|Oslo", "3|Lima");
    assertThat(partition("Oslo").options()).isNullOrEmpty();
    assertThat(partition("Oslo").recordCount()).isEqualTo(1);
    assertThat(delivery).hasContent("1\n2\n");
  }

  @Test
  void insertsAddToAPartitionsFiguresAndOverwriteReplacesThem() throws Exception {
    String odd = "a/b: 50%";
    SQL.run("INSERT INTO t VALUES (1, '" + odd + "'), (2, 'Lima')", "INSERT INTO t VALUES (3, '" + odd + "')");
    assertThat(List.of(partition(odd).recordCount(), partition(odd).fileCount())).containsExactly(2L, 2L);

    SQL.run("INSERT OVERWRITE t PARTITION (city = '" + odd + "') VALUES (4)");
    assertThat(List.of(partition(odd).recordCount(), partition(odd).fileCount())).containsExactly(1L, 1L);
    SQL.expect("SELECT * FROM t", "4|" + odd, "2|Lima");
    SQL.expect("SELECT id FROM t WHERE city < 'M'", "2");
  }

  @Test
  void filesPutThereByOthersAreFoundMeasuredAndDropped() throws Exception {
    Path root = Path.of(URI.create(((FormatTable) JAVA.getTable(id("t"))).location()).getPath());
    Path file = Files.writeString(Files.createDirectories(root.resolve("city=Rome")).resolve("part.csv"), "7\n8\n");
    SQL.expect("SELECT * FROM t");

    SQL.run("MSCK REPAIR TABLE t", "ANALYZE TABLE t PARTITION (city = 'Rome') COMPUTE STATISTICS NOSCAN");
    SQL.expect("SELECT * FROM t", "7|Rome", "8|Rome");
    assertThat(List.of(partition("Rome").fileCount(), partition("Rome").fileSizeInBytes()))
        .containsExactly(1L, Files.size(file));
    SQL.expectRefusal("ALTER TABLE t ADD PARTITION (city = 'Rome')", "already exist");

    SQL.run("ALTER TABLE t DROP PARTITION (city = 'Rome')");
    SQL.expect("SHOW PARTITIONS t");
  }

  @Test
  void filtersOnDatesAndNumbersFindTheirPartitions() {
    SQL.run(
        "CREATE TABLE typed (id INT, day DATE, shop INT) USING parquet PARTITIONED BY (day, shop) " + MANAGED,
        // Otherwise Paimon's client writes a date as its day number, and then looks for the ISO text.
        "ALTER TABLE typed SET TBLPROPERTIES ('partition.legacy-name' = 'false')",
        "INSERT INTO typed VALUES (1, DATE '2026-01-02', 9), (2, DATE '2026-01-10', 10), (3, NULL, NULL)");

    SQL.expect("SELECT id FROM typed WHERE day > DATE '2026-01-05'", "2");
    SQL.expect("SELECT id FROM typed WHERE day = DATE '2026-01-02'", "1");
    SQL.expect("SELECT id FROM typed WHERE shop < 10", "1");
    SQL.expect("SELECT id FROM typed WHERE shop IS NULL OR shop IN (10, 11)", "2", "3");
    SQL.run("TRUNCATE TABLE typed");
    SQL.expect("SELECT id FROM typed");
  }

  private Partition partition(String city) throws Exception {
    return JAVA.listPartitionsByNames(id("t"), List.of(Map.of("city", city))).get(0);
  }
}
