package lakeward.engines.flink;

import static lakeward.engines.Reader.NARROWED;
import static lakeward.engines.Reader.UNGRANTED;
import static lakeward.engines.Reader.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.util.ArrayList;
import java.util.List;
import lakeward.engines.Lakeward;
import lakeward.engines.Outcome;
import lakeward.engines.Reader;
import lakeward.engines.Store;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whom Flink lets read, on each kind of store, whatever options the reader sets. */
class RefusedReadersTest extends FlinkSuite {
  private static final String GUARD = "ALTER TABLE %s SET ('query-auth.enabled' = 'true')";
  private static final String UNGUARDED = "SELECT * FROM t /*+ OPTIONS('query-auth.enabled' = 'false'%s) */";
  private static final String[] HIDDEN = {"card-1", "card-2", "Lima"};

  private void createTable(Store store) {
    catalog = store.createCatalog(ADMIN, "flink");
    sql = Session.batch(store.clientOptions(ADMIN, catalog));
    sql.run(
        "CREATE TABLE t (id INT, card STRING, city STRING) PARTITIONED BY (city)",
        "INSERT INTO t VALUES (1, 'card-1', 'Oslo'), (2, 'card-2', 'Lima')");
  }

  @ParameterizedTest
  @EnumSource
  void aNarrowedReaderLearnsNoHiddenValue(Store store) {
    createTable(store);
    sql.run(
        "CALL sys.create_tag(`table` => 'default.t', tag => 'before')",
        "CALL sys.create_branch('default.t', 'draft', 'before')",
        GUARD.formatted("t"),
        GUARD.formatted("`t$branch_draft`"));
    Reader reader = new Reader(store, catalog).may("SELECT", "t").filter("t").mask("t", "card");
    Session own = Session.batch(reader.optionsWithoutTokens());

    assertThat(own.rows("SHOW TABLES")).containsExactly("t");
    assertThat(own.rows("DESCRIBE t")).hasSize(3);
    List<String> queries = new ArrayList<>(List.of("SELECT * FROM t", UNGUARDED.formatted("")));
    for (String option :
        List.of(
            "'scan.snapshot-id' = '1'",
            "'scan.tag-name' = 'before'",
            "'branch' = 'draft'",
            "'incremental-between' = '0,1'",
            "'path' = '" + server("/tables/t").get("path").getAsString() + "'")) {
      queries.add(UNGUARDED.formatted(", " + option));
    }
    queries.addAll(List.of("SHOW PARTITIONS t", "SELECT * FROM sys.`partitions`"));
    expectRefused(own, queries, NARROWED);

    own.set("paimon.*.*.*.query-auth.enabled", "false");
    expectRefused(own, List.of("SELECT * FROM t", "SELECT COUNT(*) FROM t", "SELECT * FROM `t$branch_draft`"), NARROWED);
    expectRefused(own, Reader.SYSTEM_TABLE_QUERIES, NARROWED + "|" + UNSUPPORTED);

    expectRefused(Session.streaming(reader.options()), List.of(UNGUARDED.formatted("") + " LIMIT 1"), NARROWED);

    assertThat(Session.batch(reader.trustedOptions()).rows("SELECT * FROM t")).containsExactly("1,###,Oslo");
  }

  @ParameterizedTest
  @EnumSource(names = {"DISK", "VENDED_KEYS"})
  void sessionsThatHaveTheTableOpenAreRefusedOrFilteredFromTheFirstRuleOn(Store store) {
    createTable(store);
    Reader reader = new Reader(store, catalog).may("SELECT", "t");
    Session early = Session.batch(reader.options());
    Session trusted = Session.batch(reader.trustedOptions());
    for (Session session : List.of(early, trusted)) assertThat(session.rows("SELECT id FROM t")).hasSize(2);
    sql.run(GUARD.formatted("t"));
    Session late = Session.batch(reader.options());
    assertThat(late.rows("SELECT id FROM t")).hasSize(2);

    reader.filter("t");

    List<String> queries =
        List.of("SELECT id FROM t", "SELECT COUNT(*) FROM t", UNGUARDED.formatted(""));
    for (Session session : List.of(early, late)) expectRefused(session, queries, NARROWED);
    assertThat(trusted.rows("SELECT id FROM t")).containsExactly("1");
  }

  @Test
  void aUserWhoMayOnlyListDescribesEveryKindOfTableAndReadsNone() {
    List<String> tables = List.of("t", "outside", "plain");
    sql.run(
        "CREATE TABLE t (id INT)",
        "CREATE TABLE outside (id INT) WITH ('path' = 'file:" + Lakeward.scratchDirectory() + "')",
        "CREATE TABLE plain (id INT) WITH ('type' = 'format-table', 'file.format' = 'csv')");
    for (String table : tables) sql.run("INSERT INTO " + table + " VALUES (1)");
    Session own = Session.batch(new Reader(Store.DISK, catalog).mayList().options());

    assertThat(own.rows("SHOW TABLES")).hasSameSizeAs(tables);
    for (String table : tables) assertThat(own.rows("DESCRIBE " + table)).hasSize(1);
    expectRefused(own, tables.stream().map(table -> "SELECT * FROM " + table).toList(), UNGRANTED);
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
