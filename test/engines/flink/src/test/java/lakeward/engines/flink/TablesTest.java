package lakeward.engines.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class TablesTest extends FlinkSuite {
  @Test
  void databasesAndTablesAreCreatedRenamedAndDropped() {
    sql.run(
        "CREATE DATABASE shop COMMENT 'The shop'",
        "ALTER DATABASE shop SET ('team' = 'sales')",
        "CREATE TABLE shop.stock (id INT PRIMARY KEY NOT ENFORCED, amount DECIMAL(8, 2)) WITH ('bucket' = '1')",
        "INSERT INTO shop.stock VALUES (1, 1.50), (2, 2.50), (3, 3.50)",
        "UPDATE shop.stock SET amount = 9.99 WHERE id = 1",
        "DELETE FROM shop.stock WHERE id = 2",
        "ALTER TABLE shop.stock RENAME TO shop.goods");

    assertThat(sql.rows("SHOW TABLES IN shop")).containsExactly("goods");
    assertThat(sql.rows("SELECT * FROM shop.goods")).containsExactlyInAnyOrder("1,9.99", "3,3.50");
    assertThat(ADMIN.get(ADMIN.routes(catalog) + "/databases/shop").getAsJsonObject("options").get("team").getAsString())
        .isEqualTo("sales");
    assertThatThrownBy(() -> sql.run("DROP DATABASE shop")).hasStackTraceContaining("is not empty");

    sql.run("DROP DATABASE shop CASCADE");
    assertThat(sql.rows("SHOW DATABASES")).containsExactly("default");
  }

  @Test
  void oldFilesAreReadThroughAnEvolvedSchema() {
    sql.run(
        "CREATE TABLE people (id INT, name STRING, age INT, home ROW<city STRING>)",
        "INSERT INTO people VALUES (1, 'ada', 36, ROW('oslo'))",
        "ALTER TABLE people RENAME name TO nickname",
        "ALTER TABLE people MODIFY id BIGINT",
        "ALTER TABLE people DROP age",
        "ALTER TABLE people ADD age INT COMMENT 'in years' AFTER id",
        "ALTER TABLE people MODIFY home ROW<city STRING, zip INT>",
        "INSERT INTO people VALUES (5000000000, 41, 'bo', ROW('lima', 15001))");

    assertThat(sql.rows("SELECT id, age, nickname, people.home.city, people.home.zip FROM people"))
        .containsExactlyInAnyOrder("1,null,ada,oslo,null", "5000000000,41,bo,lima,15001");
    assertThatThrownBy(() -> sql.run("ALTER TABLE people SET ('merge-engine' = 'first-row')"))
        .hasStackTraceContaining("merge-engine");
    assertThat(sql.rows("SELECT MAX(schema_id) FROM `people$schemas`")).containsExactly("5");
  }

  @Test
  void computedColumnsAndWatermarksSurviveForTheNextSession() {
    sql.run(
        """
        CREATE TABLE clicks (n INT, twice AS n * 2, seen TIMESTAMP(3), WATERMARK FOR seen AS seen - INTERVAL '5' SECOND)""",
        "INSERT INTO clicks VALUES (21, TIMESTAMP '2026-01-02 03:04:05.678')");
    Session next = Session.batch(ADMIN, catalog);

    assertThat(next.rows("SELECT * FROM clicks")).containsExactly("21,42,2026-01-02T03:04:05.678");
    assertThat(next.rows("SHOW CREATE TABLE clicks").get(0)).contains("WATERMARK FOR `seen`");
  }

  @Test
  void createOrReplaceGivesANewSchemaAndNewRows() {
    sql.run(
        "CREATE TABLE report AS SELECT 1 AS id",
        "CREATE OR REPLACE TABLE report AS SELECT 'oslo' AS city, 2 AS visits");

    assertThat(sql.rows("SELECT city, visits FROM report")).containsExactly("oslo,2");
    sql.run("ANALYZE TABLE report COMPUTE STATISTICS");
    assertThat(sql.rows("SELECT mergedRecordCount FROM `report$statistics`")).containsExactly("1");
    assertThat(recordCount("report")).isEqualTo(1);
  }

  @Test
  void partitionFiguresFollowOverwriteCompactionAndDrop() {
    sql.run(
        """
        CREATE TABLE sales (id INT, city STRING) PARTITIONED BY (city) WITH (
          'metastore.partitioned-table' = 'true', 'partition.mark-done-action' = 'mark-event',
          'compaction.min.file-num' = '2')""",
        "INSERT INTO sales VALUES (1, 'oslo'), (2, 'lima'), (3, 'lima'), (4, 'a/b')",
        "INSERT INTO sales VALUES (5, 'oslo')",
        "INSERT OVERWRITE sales PARTITION (city = 'lima') VALUES (6)",
        "CALL sys.compact(`table` => 'default.sales')");
    assertThat(partitions("sales")).containsExactly("oslo=2", "lima=1", "a/b=1");
    assertThat(server("/tables/sales/snapshot").getAsJsonObject("snapshot").get("fileCount").getAsInt()).isEqualTo(3);

    sql.run(
        "ALTER TABLE sales DROP PARTITION (city = 'a/b')",
        "ALTER TABLE sales ADD PARTITION (city = 'kyiv')",
        "CALL sys.mark_partition_done('default.sales', 'city=oslo')");

    assertThat(sql.rows("SELECT * FROM sales")).containsExactlyInAnyOrder("1,oslo", "5,oslo", "6,lima");
    assertThat(sql.rows("SELECT partition_name, record_count, done FROM sys.`partitions`"))
        .containsExactlyInAnyOrder("city=oslo,2,true", "city=lima,1,false", "city=kyiv,0,false");
    assertThat(recordCount("sales")).isEqualTo(3);
    assertThat(ADMIN.events(catalog, "default", "sales", "table.committed,partition.done"))
        .containsExactly(
            "APPEND +4 [a/b, lima, oslo]",
            "APPEND +1 [oslo]",
            "OVERWRITE -1 [lima]",
            "COMPACT +0 [oslo]",
            "OVERWRITE -1 [a/b]",
            "partition.done [oslo]");
  }

  @Test
  void aFormatTableKeepsItsPartitionsInTheCatalog() {
    sql.run(
        """
        CREATE TABLE logs (line STRING, dt STRING) PARTITIONED BY (dt) WITH (
          'type' = 'format-table', 'file.format' = 'csv', 'metastore.partitioned-table' = 'true')""",
        "INSERT INTO logs VALUES ('a', 'mon'), ('b', 'tue'), ('c', 'tue')",
        "INSERT INTO logs VALUES ('d', 'mon')",
        "INSERT OVERWRITE logs PARTITION (dt = 'tue') VALUES ('e')");

    assertThat(partitions("logs")).containsExactly("tue=1", "mon=2");
    assertThat(sql.rows("SELECT * FROM logs")).containsExactlyInAnyOrder("a,mon", "d,mon", "e,tue");
    assertThat(sql.rows("SELECT line FROM logs WHERE dt > 'mon'")).containsExactly("e");
  }
}
