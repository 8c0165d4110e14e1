package lakeward.engines.flink;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lakeward.engines.Lakeward;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.types.Row;

/** One user's Flink SQL session, in the database {@code default} of a Lakeward catalog. */
final class Session {
  private final TableEnvironment environment;

  private Session(Map<String, String> catalogOptions, Map<String, String> settings) {
    Configuration configuration = Configuration.fromMap(settings);
    configuration.setString("parallelism.default", "1");
    configuration.setString("table.exec.resource.default-parallelism", "1");
    // A restart would hide a failed commit.
    configuration.setString("restart-strategy.type", "none");
    environment = TableEnvironment.create(configuration);
    String options =
        catalogOptions.entrySet().stream()
            .map(option -> "'%s' = '%s'".formatted(option.getKey(), option.getValue()))
            .collect(joining(", "));
    run("CREATE CATALOG lake WITH ('type' = 'paimon', " + options + ")", "USE CATALOG lake");
  }

  static Session batch(Lakeward user, String catalog) {
    return batch(user.clientOptions(catalog));
  }

  static Session batch(Map<String, String> catalogOptions) {
    return new Session(catalogOptions, Map.of("execution.runtime-mode", "batch", "table.dml-sync", "true"));
  }

  static Session streaming(Lakeward user, String catalog) {
    return streaming(user.clientOptions(catalog));
  }

  static Session streaming(Map<String, String> catalogOptions) {
    return new Session(
        catalogOptions, Map.of("execution.runtime-mode", "streaming", "execution.checkpointing.interval", "500ms"));
  }

  void set(String key, String value) {
    environment.getConfig().set(key, value);
  }

  void run(String... statements) {
    for (String statement : statements) environment.executeSql(statement);
  }

  TableResult start(String statement) {
    return environment.executeSql(statement);
  }

  /** Each row is its values joined by commas. */
  List<String> rows(String query) {
    List<String> rows = new ArrayList<>();
    environment.executeSql(query).collect().forEachRemaining(row -> rows.add(text(row)));
    return rows;
  }

  private static String text(Row row) {
    return IntStream.range(0, row.getArity()).mapToObj(i -> String.valueOf(row.getField(i))).collect(joining(","));
  }
}
