package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ViewAndFunctionTest extends SparkCase {
  @Test
  void aViewIsQueriedReplacedAndDropped() {
    SQL.run(
        "CREATE TABLE orders AS SELECT * FROM VALUES (1, 'Oslo'), (2, 'Lima') AS v (id, city)",
        "CREATE VIEW local AS SELECT id FROM orders WHERE city = 'Oslo'");
    SQL.expect("SELECT * FROM local", "1");
    SQL.expect("SHOW VIEWS", database + "|local|false");

    SQL.run("CREATE OR REPLACE VIEW local AS SELECT id FROM orders WHERE city = 'Lima'");
    SQL.expect("SELECT * FROM local", "2");
    SQL.run(
        """
        CALL sys.alter_view_dialect(view => '%s.local', action => 'update', engine => 'spark',
          query => 'SELECT id * 10 AS id FROM orders')
        """
            .formatted(database));
    SQL.expect("SELECT * FROM local", "10", "20");

    SQL.run("DROP VIEW local", "DROP VIEW IF EXISTS local");
    SQL.expectRefusal("SELECT * FROM local", "TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void aSqlFunctionIsCalledReplacedAndDropped() {
    SQL.run("CREATE FUNCTION gross(net INT, tax INT DEFAULT 10) RETURNS INT RETURN net + tax");
    Session other = new Session(ADMIN.clientOptions(CATALOG));
    other.expect("SELECT %1$s.gross(100), %1$s.gross(100, 25)".formatted(database), "110|125");
    assertThat(SQL.rows("SHOW USER FUNCTIONS")).anyMatch(row -> row.endsWith(database + ".gross"));

    SQL.run("CREATE OR REPLACE FUNCTION gross(net INT) RETURNS INT RETURN net * 2");
    SQL.expect("SELECT gross(100)", "200");
    SQL.run("DROP FUNCTION gross", "DROP FUNCTION IF EXISTS gross");
    SQL.expectRefusal("SELECT gross(100)", "FunctionNotExistException");
  }

  @Test
  void aLambdaFunctionGetsItsDefinitionByAlter() {
    SQL.run(
        """
        CALL sys.create_function(`function` => '%s.area', deterministic => true, comment => 'of a square',
          inputParams => '[{"id": 0, "name": "side", "type": "INT"}]',
          returnParams => '[{"id": 0, "name": "area", "type": "BIGINT"}]')
        """
            .formatted(database),
        """
        CALL sys.alter_function(`function` => '%s.area', change => '{"action": "addDefinition", "name": "spark",
          "definition": {"type": "lambda", "language": "JAVA",
            "definition": "(Integer s) -> { return (long) s * s; }"}}')
        """
            .formatted(database));

    SQL.expect("SELECT area(100000)", "10000000000");
  }
}
