package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import lakeward.engines.Lakeward;
import org.apache.spark.sql.SparkSession;

/** One user's Spark SQL session, whose current catalog is the server's. All sessions share one local Spark. */
final class Session {
  private static final SparkSession SPARK =
      SparkSession.builder()
          .master("local[2]")
          .config("spark.sql.extensions", "org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.ui.enabled", false)
          .config("spark.sql.warehouse.dir", Lakeward.scratchDirectory().toString())
          .config("spark.sql.session.timeZone", "UTC")
          // On a handful of rows, planning and compiling are all that a statement costs.
          .config("spark.default.parallelism", 1)
          .config("spark.sql.shuffle.partitions", 1)
          .config("spark.sql.adaptive.enabled", false)
          .config("spark.sql.codegen.wholeStage", false)
          .config("spark.sql.artifact.isolation.enabled", false)
          .getOrCreate();

  private final SparkSession spark = SPARK.newSession();

  Session(Map<String, String> catalogOptions) {
    spark.conf().set("spark.sql.catalog.lake", "org.apache.paimon.spark.SparkCatalog");
    catalogOptions.forEach((key, value) -> spark.conf().set("spark.sql.catalog.lake." + key, value));
    run("USE lake");
  }

  SparkSession spark() {
    // Paimon's connector reads its settings from the active session.
    SparkSession.setActiveSession(spark);
    return spark;
  }

  void run(String... statements) {
    for (String statement : statements) rows(statement);
  }

  /** Each row as its values joined by {@code |}. */
  List<String> rows(String query) {
    return spark().sql(query).collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  void expect(String query, String... rows) {
    assertThat(rows(query)).as(query).containsExactlyInAnyOrder(rows);
  }

  void expectRefusal(String statement, String reason) {
    assertThatThrownBy(() -> rows(statement), statement).hasStackTraceContaining(reason);
  }
}
