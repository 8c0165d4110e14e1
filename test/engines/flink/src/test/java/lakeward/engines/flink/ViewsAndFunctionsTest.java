package lakeward.engines.flink;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;

public class ViewsAndFunctionsTest extends FlinkSuite {
  public static final class Twice extends ScalarFunction {
    public Integer eval(Integer n) {
      return 2 * n;
    }
  }

  public static final class Square extends ScalarFunction {
    public Integer eval(Integer n) {
      return n * n;
    }
  }

  @Test
  void aViewIsQueriedFromAnotherSessionInItsFlinkDialect() {
    sql.run(
        "CREATE TABLE numbers (n INT)",
        "INSERT INTO numbers VALUES (1), (2), (3)",
        "CREATE VIEW big AS SELECT n FROM numbers WHERE n > 1");
    Session other = Session.batch(ADMIN, catalog);
    assertThat(other.rows("SHOW VIEWS")).containsExactly("big");
    assertThat(other.rows("SELECT * FROM big")).containsExactlyInAnyOrder("2", "3");

    sql.run(
        "ALTER VIEW big RENAME TO biggest",
        "CALL sys.alter_view_dialect('default.biggest', 'update', 'flink', 'SELECT n FROM numbers WHERE n > 2')");
    assertThat(other.rows("SELECT * FROM biggest")).containsExactly("3");

    sql.run("DROP VIEW biggest");
    assertThat(other.rows("SHOW TABLES")).containsExactly("numbers");
  }

  @Test
  void aFunctionIsCalledFromAnotherSessionAndAltered() {
    sql.run("CREATE FUNCTION grow AS '" + Twice.class.getName() + "' LANGUAGE JAVA");
    assertThat(Session.batch(ADMIN, catalog).rows("SELECT grow(5)")).containsExactly("10");

    sql.run("ALTER FUNCTION grow AS '" + Square.class.getName() + "' LANGUAGE JAVA");
    assertThat(Session.batch(ADMIN, catalog).rows("SELECT grow(5)")).containsExactly("25");
    assertThat(sql.rows("SHOW USER FUNCTIONS")).containsExactly("grow");

    sql.run("DROP FUNCTION grow");
    assertThat(names("/functions", "functions")).isEmpty();
  }
}
