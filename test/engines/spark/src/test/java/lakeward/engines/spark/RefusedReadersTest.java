package lakeward.engines.spark;

import static lakeward.engines.Reader.NARROWED;
import static lakeward.engines.Reader.UNGRANTED;
import static lakeward.engines.Reader.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.util.ArrayList;
import java.util.List;
import lakeward.engines.Lakeward;
import lakeward.engines.Outcome;
import lakeward.engines.Reader;
import lakeward.engines.Store;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whom Spark lets read, on each kind of store, whatever options the reader sets. */
class RefusedReadersTest {
  private static final Lakeward ADMIN = Lakeward.admin();
  private static final String GUARD = "ALTER TABLE %s SET TBLPROPERTIES ('query-auth.enabled' = 'true')";
  private static final String[] HIDDEN = {"card-1", "card-2", "Lima"};
  private static final List<String> READS =
      List.of(
          "SELECT * FROM t",
          "SELECT * FROM t WITH ('query-auth.enabled' = 'false')",
          "SELECT count(*) FROM t",
          "SELECT max(card), min(city) FROM t",
          "SELECT * FROM t ORDER BY id DESC LIMIT 1",
          "SELECT * FROM `t$branch_draft`",
          "SELECT * FROM t VERSION AS OF 1",
          "SELECT * FROM t VERSION AS OF 'before'",
          "SELECT * FROM t TIMESTAMP AS OF '2100-01-01'",
          "SELECT * FROM t WITH ('incremental-between' = '0,1')");

  private String catalog;
  private Session admin;

  private void createTable(Store store) {
    catalog = store.createCatalog(ADMIN, "spark");
    admin = new Session(store.clientOptions(ADMIN, catalog));
    admin.run(
        "CREATE TABLE t (id INT, card STRING, city STRING) PARTITIONED BY (city)",
        "INSERT INTO t VALUES (1, 'card-1', 'Oslo'), (2, 'card-2', 'Lima')");
  }

  @ParameterizedTest
  @EnumSource
  void aNarrowedReaderLearnsNoHiddenValue(Store store) {
    createTable(store);
    admin.run(
        "ALTER TABLE t CREATE TAG before",
        "CALL sys.create_branch(table => 't', branch => 'draft', tag => 'before')",
        "ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS",
        GUARD.formatted("t"),
        GUARD.formatted("`t$branch_draft`"));
    assertThat(admin.rows("DESCRIBE EXTENDED t id")).contains("max|Optional[2]");
    Reader reader = new Reader(store, catalog).may("SELECT", "t").filter("t").mask("t", "card");
    Session own = new Session(reader.optionsWithoutTokens());
    String path = ADMIN.get(ADMIN.tableRoute(catalog, "default", "t")).get("path").getAsString();

    own.expect("SHOW TABLES", "default|t|false");
    assertThat(own.rows("DESCRIBE t")).contains("card|string|null");
    List<String> queries = new ArrayList<>(READS);
    queries.addAll(
        List.of(
            "SELECT * FROM t WITH ('path' = '" + path + "')",
            "DESCRIBE EXTENDED t id",
            "DESCRIBE EXTENDED t card",
            "SHOW PARTITIONS t",
            "SELECT * FROM sys.partitions"));
    expectRefused(own, queries, NARROWED);
    expectRefused(own, Reader.SYSTEM_TABLE_QUERIES, NARROWED + "|" + UNSUPPORTED);
    assertThatThrownBy(() -> own.spark().read().option("query-auth.enabled", "false").table("t").collectAsList())
        .hasStackTraceContaining(NARROWED);
    own.run("SET `spark.paimon.query-auth.enabled` = false");
    expectRefused(own, queries, NARROWED);
    expectRefused(own, Reader.SYSTEM_TABLE_QUERIES, NARROWED + "|" + UNSUPPORTED);
    assertThatThrownBy(() -> stream(own)).hasStackTraceContaining(NARROWED);

    Session trusted = new Session(reader.trustedOptions());
    for (String version : List.of("t", "`t$branch_draft`", "t VERSION AS OF 'before'")) {
      trusted.expect("SELECT * FROM " + version, "1|###|Oslo");
    }
    trusted.expect("SELECT count(*), max(card), min(city) FROM t", "1|###|Oslo");
    assertThat(trusted.rows("DESCRIBE EXTENDED t id")).contains("col_name|id").doesNotContain("max|Optional[2]");
  }

  @ParameterizedTest
  @EnumSource
  void sessionsThatHaveTheTableOpenAreRefusedOrFilteredFromTheFirstRuleOn(Store store) {
    createTable(store);
    Reader reader = new Reader(store, catalog).may("SELECT", "t");
    Session early = new Session(reader.options());
    Session trusted = new Session(reader.trustedOptions());
    for (Session session : List.of(early, trusted)) session.expect("SELECT id FROM t", "1", "2");
    admin.run(GUARD.formatted("t"));
    Session late = new Session(reader.options());
    late.expect("SELECT id FROM t", "1", "2");

    reader.filter("t");

    List<String> queries =
        List.of(
            "SELECT id FROM t",
            "SELECT count(*) FROM t",
            "SELECT * FROM t WITH ('query-auth.enabled' = 'false')",
            "SELECT * FROM `t$partitions`",
            "SHOW PARTITIONS t");
    for (Session session : List.of(early, late)) expectRefused(session, queries, NARROWED);
    trusted.expect("SELECT id FROM t", "1");
    // Time travel does not ask for the latest snapshot, so it calls the server only for the rules.
    for (Session session : List.of(late, trusted)) session.expect("SELECT id FROM t VERSION AS OF 1", "1");
  }

  @Test
  void aUserWhoMayOnlyListDescribesEveryKindOfTableAndReadsNone() {
    createTable(Store.DISK);
    admin.run(
        "CREATE TABLE outside (id INT) LOCATION 'file:" + Lakeward.scratchDirectory() + "'",
        "CREATE TABLE plain (id INT) USING csv",
        "CREATE TABLE native (id INT) USING csv",
        "ALTER TABLE native SET TBLPROPERTIES ('format-table.implementation' = 'engine')");
    List<String> tables = List.of("t", "outside", "plain", "native");
    for (String table : tables.subList(1, 4)) admin.run("INSERT INTO " + table + " VALUES (1)");
    Reader reader = new Reader(Store.DISK, catalog).mayList();
    Session own = new Session(reader.options());

    assertThat(own.rows("SHOW TABLES")).hasSameSizeAs(tables);
    for (String table : tables) assertThat(own.rows("DESCRIBE " + table)).contains("id|int|null");
    expectRefused(own, tables.stream().map(table -> "SELECT * FROM " + table).toList(), UNGRANTED);
    own.run("SET `spark.paimon.format-table.implementation` = engine");
    expectRefused(own, List.of("SELECT * FROM plain"), "access-denied");

    for (String table : List.of("t", "outside")) {
      reader.may("SELECT", table);
      own.expect("SELECT min(id) FROM " + table, "1");
    }
    reader.may("SELECT", "native");
    new Session(reader.options()).expect("SELECT id FROM native", "1");
  }

  private static void stream(Session session) throws Exception {
    session
        .spark()
        .readStream()
        .table("t")
        .writeStream()
        .format("noop")
        .option("checkpointLocation", Lakeward.scratchDirectory().toString())
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination(60_000);
  }

  private static void expectRefused(Session session, List<String> queries, String reason) {
    assertSoftly(
        softly -> {
          for (String query : queries) {
            softly.assertThat(Outcome.of(() -> session.rows(query))).as(query).containsPattern(reason).doesNotContain(HIDDEN);
          }
        });
  }
}
