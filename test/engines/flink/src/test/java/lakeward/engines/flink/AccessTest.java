package lakeward.engines.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import lakeward.engines.Lakeward;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessTest extends FlinkSuite {
  private static final String IN_OSLO =
      """
      {"kind": "LEAF", "function": "EQUAL", "literals": ["oslo"],
       "transform": {"name": "FIELD_REF", "fieldRef": {"index": 1, "name": "city", "type": "STRING"}}}""";
  private static final String HASHES = "{\"name\": \"CONCAT\", \"inputs\": [\"###\"]}";

  private final String name = Lakeward.unique("analyst");
  private final String principal = "user:" + name;
  private Lakeward analyst;

  /** The first snapshot and its tag are older than the option that makes engines ask for the rules. */
  @BeforeEach
  void createCustomers() {
    sql.run(
        "CREATE TABLE customers (id INT, city STRING, phone STRING)",
        "INSERT INTO customers VALUES (1, 'oslo', '111'), (2, 'lima', '222')",
        "CALL sys.create_tag(`table` => 'default.customers', tag => 'old')",
        "ALTER TABLE customers SET ('query-auth.enabled' = 'true')");
    analyst = userWith(name, "SELECT", "customers");
  }

  @Test
  void filtersAndMasksHoldOnABranchAndThroughOlderTagsAndSnapshots() {
    sql.run(
        "CALL sys.create_branch('default.customers', 'b', 'old')",
        "ALTER TABLE `customers$branch_b` SET ('query-auth.enabled' = 'true')",
        "INSERT INTO `customers$branch_b` VALUES (3, 'oslo', '333'), (4, 'lima', '444')");
    String policies = databaseRoute() + "/tables/customers/policies";
    ADMIN.post(policies, Map.of("principal", principal, "rowFilter", Map.of("predicate", IN_OSLO)));
    ADMIN.post(policies, Map.of("principal", principal, "columnMask", Map.of("onColumn", "phone", "transform", HASHES)));
    Session restricted = Session.batch(ADMIN.trust(name), catalog);

    assertThat(restricted.rows("SELECT * FROM customers")).containsExactly("1,oslo,###");
    assertThat(restricted.rows("SELECT COUNT(*) FROM customers")).containsExactly("1");
    for (String old : List.of("'scan.tag-name' = 'old'", "'scan.snapshot-id' = '1'")) {
      assertThat(restricted.rows("SELECT * FROM customers /*+ OPTIONS(" + old + ") */")).containsExactly("1,oslo,###");
    }
    assertThat(restricted.rows("SELECT * FROM `customers$branch_b`")).containsExactlyInAnyOrder("1,oslo,###", "3,oslo,###");
    assertThat(restricted.rows("SELECT * FROM `customers$audit_log`")).containsExactly("+I,1,oslo,###");
    assertThat(Session.batch(ADMIN, catalog).rows("SELECT phone FROM customers")).containsExactlyInAnyOrder("111", "222");
  }

  @Test
  void aHiddenColumnIsRefused() {
    ADMIN.grantColumns(catalog, principal, "default", "customers", Map.of("excludedColumnNames", List.of("phone")));
    Session restricted = Session.batch(ADMIN.trust(name), catalog);
    // The connector's scan for the planner's statistics asks for every column, whatever the query reads.
    restricted.set("table.optimizer.source.report-statistics-enabled", "false");

    assertThat(restricted.rows("SELECT id, city FROM customers")).containsExactlyInAnyOrder("1,oslo", "2,lima");
    for (String query : List.of("SELECT * FROM customers", "SELECT id FROM customers WHERE phone = '111'")) {
      assertThatThrownBy(() -> restricted.rows(query)).hasStackTraceContaining("hides column \"phone\"");
    }
  }

  @Test
  void aReaderSeesOnlyTheirTableAndCannotChangeIt() {
    sql.run("CREATE TABLE salaries (amount INT)", "ALTER TABLE customers SET ('commit.max-retries' = '0')");
    Session restricted = Session.batch(analyst, catalog);

    assertThat(restricted.rows("SHOW TABLES")).containsExactly("customers");
    for (String statement :
        List.of("SELECT * FROM salaries", "INSERT INTO customers VALUES (9, 'x', 'y')", "DROP TABLE customers")) {
      assertThatThrownBy(() -> restricted.rows(statement)).as(statement).hasStackTraceContaining("has no permission");
    }
    assertThat(restricted.rows("SELECT id FROM customers")).containsExactlyInAnyOrder("1", "2");
  }
}
