package lakeward.engines.flink;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import lakeward.engines.Lakeward;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A mini cluster on loopback, and for each test a new catalog with a batch session of the administrator. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
abstract class FlinkSuite {
  static final Lakeward ADMIN = Lakeward.admin();

  @RegisterExtension
  static final MiniClusterExtension CLUSTER =
      new MiniClusterExtension(
          new MiniClusterResourceConfiguration.Builder()
              .setNumberSlotsPerTaskManager(4)
              .setConfiguration(
                  Configuration.fromMap(
                      Map.of(
                          "rest.bind-address", "127.0.0.1",
                          "jobmanager.bind-host", "127.0.0.1",
                          "taskmanager.bind-host", "127.0.0.1",
                          // Paimon's shared threads keep the class loader of the job that started them.
                          "classloader.check-leaked-classloader", "false",
                          "taskmanager.memory.managed.size", "1g")))
              .build());

  String catalog;
  Session sql;

  @BeforeEach
  void openCatalog() {
    catalog = createCatalog();
    sql = Session.batch(ADMIN, catalog);
  }

  String createCatalog() {
    return ADMIN.createCatalog("flink", Map.of());
  }

  /** What the server itself says at a route below the database {@code default}. */
  JsonObject server(String route) {
    return ADMIN.get(databaseRoute() + route);
  }

  String databaseRoute() {
    return ADMIN.routes(catalog) + "/databases/default";
  }

  List<String> names(String route, String key) {
    return server(route).getAsJsonArray(key).asList().stream().map(name -> name.getAsString()).toList();
  }

  /** The table's partitions as the server lists them, each as {@code SPEC=RECORDS}. */
  List<String> partitions(String table) {
    return server("/tables/" + table + "/partitions").getAsJsonArray("partitions").asList().stream()
        .map(partition -> partition.getAsJsonObject())
        .map(p -> p.getAsJsonObject("spec").asMap().values().iterator().next().getAsString() + "=" + p.get("recordCount"))
        .toList();
  }

  long recordCount(String table) {
    return server("/tables/" + table + "/snapshot").getAsJsonObject("snapshot").get("recordCount").getAsLong();
  }

  long snapshotId(String table, String version) {
    return server("/tables/" + table + "/snapshots/" + version).getAsJsonObject("snapshot").get("id").getAsLong();
  }

  /** A new user who holds one access on one table. */
  Lakeward userWith(String name, String access, String table) {
    Lakeward user = ADMIN.createUser(name);
    ADMIN.grant(catalog, "user:" + name, access, Map.of("type", "TABLE", "database", "default", "table", table));
    return user;
  }
}
