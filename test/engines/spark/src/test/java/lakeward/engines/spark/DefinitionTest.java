package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import lakeward.engines.Lakeward;
import org.apache.paimon.table.FileStoreTable;
import org.junit.jupiter.api.Test;

class DefinitionTest extends SparkCase {
  @Test
  void aDatabaseIsDescribedAlteredAndDroppedWithItsTables() {
    SQL.run("ALTER DATABASE " + database + " SET DBPROPERTIES ('team' = 'sales')", "CREATE TABLE orders (id INT)");
    assertThat(SQL.rows("DESCRIBE DATABASE EXTENDED " + database)).anyMatch(row -> row.contains("(team,sales)"));
    SQL.expectRefusal("CREATE DATABASE " + database, "SCHEMA_ALREADY_EXISTS");
    SQL.expectRefusal("DROP DATABASE " + database, "not empty");

    SQL.run("USE default", "DROP DATABASE " + database + " CASCADE");
    assertThat(SQL.rows("SHOW DATABASES")).contains("default").doesNotContain(database);
  }

  @Test
  void aTableIsCreatedRenamedAndDropped() {
    SQL.run(
        "CREATE TABLE orders COMMENT 'what was sold' AS SELECT 1 AS id, 'tea' AS item",
        "CREATE TABLE IF NOT EXISTS orders (other INT)",
        "CREATE TABLE drafts LIKE orders",
        "ALTER TABLE orders RENAME TO sales",
        "INSERT INTO sales VALUES (2, 'rice')");
    SQL.expect("SELECT * FROM sales", "1|tea", "2|rice");
    SQL.expect("SHOW TABLES", database + "|drafts|false", database + "|sales|false");
    assertThat(SQL.rows("SHOW CREATE TABLE sales").get(0)).contains("item STRING", "what was sold");
    SQL.expectRefusal("SELECT * FROM orders", "TABLE_OR_VIEW_NOT_FOUND");
    SQL.expectRefusal("CREATE TABLE sales (id INT)", "TABLE_OR_VIEW_ALREADY_EXISTS");

    SQL.run("DROP TABLE sales", "DROP TABLE IF EXISTS sales", "CREATE TABLE sales (id INT)");
    SQL.expect("SELECT count(*) FROM sales", "0");
  }

  @Test
  void oldFilesAreReadThroughAlteredColumns() {
    SQL.run(
        "CREATE TABLE t (id INT, item STRING, amount INT, note STRING) TBLPROPERTIES ('primary-key' = 'id')",
        "INSERT INTO t VALUES (1, 'tea', 5, 'old note')",
        "ALTER TABLE t RENAME COLUMN item TO product",
        "ALTER TABLE t ALTER COLUMN amount TYPE BIGINT",
        "ALTER TABLE t DROP COLUMN note",
        "ALTER TABLE t ADD COLUMNS (note STRING COMMENT 'new' AFTER id)",
        "ALTER TABLE t ALTER COLUMN amount FIRST",
        "ALTER TABLE t ALTER COLUMN note SET DEFAULT 'none'",
        "INSERT INTO t (id, product, amount) VALUES (2, 'rice', 5000000000)");

    SQL.expect("SELECT * FROM t", "5|1|null|tea", "5000000000|2|none|rice");
    SQL.expect("SELECT max(schema_id) FROM `t$schemas`", "6");
    SQL.expectRefusal("ALTER TABLE t DROP COLUMN id", "Cannot drop");
  }

  @Test
  void oldFilesAreReadThroughAlteredNestedColumns() {
    SQL.run(
        """
        CREATE TABLE t (id INT, address STRUCT<town: STRING, floor: INT, door: INT>,
          lines ARRAY<STRUCT<item: STRING, amount: INT>>, prices MAP<STRING, STRUCT<net: INT>>)
        """,
        "INSERT INTO t VALUES (1, struct('Oslo', 3, 9), array(struct('tea', 2)), map('tea', struct(10)))",
        "ALTER TABLE t RENAME COLUMN address.town TO city",
        "ALTER TABLE t DROP COLUMN address.door",
        "ALTER TABLE t ALTER COLUMN lines.element.amount TYPE BIGINT",
        "ALTER TABLE t ADD COLUMNS (prices.value.tax INT, address.geo STRUCT<lat: INT, lon: INT>)",
        """
        INSERT INTO t VALUES
          (2, struct('Lima', 1, struct(-12, -77)), array(struct('rice', 5000000000)), map('rice', struct(4, 1)))
        """);

    SQL.expect(
        "SELECT id, address, address.city, lines[0].amount, map_values(prices)[0] FROM t",
        "1|[Oslo,3,null]|Oslo|2|[10,null]",
        "2|[Lima,1,[-12,-77]]|Lima|5000000000|[4,1]");
  }

  @Test
  void aWriteMergesItsColumnsIntoTheTable() {
    SQL.run("CREATE TABLE t (id INT) TBLPROPERTIES ('owner-team' = 'sales')", "INSERT INTO t VALUES (1)");
    SQL.spark()
        .sql("SELECT 2 AS id, 'rice' AS item")
        .write()
        .format("paimon")
        .mode("append")
        .option("write.merge-schema", "true")
        .saveAsTable("t");
    SQL.run("ALTER TABLE t UNSET TBLPROPERTIES ('owner-team')");

    SQL.expect("SELECT * FROM t", "1|null", "2|rice");
    assertThat(SQL.rows("SHOW TBLPROPERTIES t")).isNotEmpty().noneMatch(row -> row.startsWith("owner-team"));
  }

  @Test
  void aReplacedTableStartsEmptyAndKeepsItsPastUntilThatExpires() throws Exception {
    SQL.run(
        "CREATE TABLE t (id INT, item STRING) TBLPROPERTIES ('primary-key' = 'id', 'bucket' = '1')",
        "INSERT INTO t VALUES (1, 'tea'), (2, 'rice')");
    FileStoreTable before = table("t");

    SQL.run("REPLACE TABLE t (price DOUBLE, id BIGINT) TBLPROPERTIES ('primary-key' = 'id', 'bucket' = '2')");
    SQL.expect("SELECT * FROM t");
    SQL.run("INSERT INTO t VALUES (1.5, 1)");
    SQL.expect("SELECT * FROM t", "1.5|1");

    SQL.run("CREATE OR REPLACE TABLE t AS SELECT 'Oslo' AS city");
    SQL.expect("SELECT * FROM t", "Oslo");
    SQL.expect("SELECT * FROM t VERSION AS OF 1", "1|tea", "2|rice");
    SQL.expect("SELECT * FROM t VERSION AS OF 3", "1.5|1");
    assertThat(table("t").uuid()).isEqualTo(before.uuid());

    SQL.run(EXPIRE, "INSERT INTO t VALUES ('Lima')");
    SQL.expect("SELECT * FROM t", "Oslo", "Lima");
    SQL.expect("SELECT count(*) FROM `t$snapshots`", "2");
    SQL.run(OrphanCleanUpTest.removeOrphans("t"));
    assertThat(OrphanCleanUpTest.dataFiles(before)).hasSize(2);
    SQL.expect("SELECT * FROM t", "Oslo", "Lima");
  }

  @Test
  void anExternalTableKeepsItsFilesWhenDropped() {
    String location = Lakeward.scratchDirectory().toUri().toString();
    SQL.run(
        "CREATE TABLE t (id INT) LOCATION '" + location + "'",
        "INSERT INTO t VALUES (1)",
        "ALTER TABLE t ADD COLUMNS (item STRING)",
        "INSERT INTO t VALUES (2, 'rice')",
        "DROP TABLE t",
        "CREATE TABLE again LOCATION '" + location + "'");

    SQL.expect("SELECT * FROM again", "1|null", "2|rice");
  }
}
