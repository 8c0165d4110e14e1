package lakeward.engines.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import lakeward.engines.Lakeward;
import org.junit.jupiter.api.Test;

/** The warehouse is on MinIO, and no session holds anything but a catalog token. */
class ObjectStoreTest extends FlinkSuite {
  /** Clients ask for new credentials once less than an hour remains. */
  private static final int RENEWED_AFTER_SECONDS = 8;

  @Override
  String createCatalog() {
    return ADMIN.createS3Catalog("flink", Map.of(), 3600 + RENEWED_AFTER_SECONDS);
  }

  @Test
  void batchJobsWriteBranchAndRead() {
    sql.run(
        "CREATE TABLE stock (id INT, city STRING, n INT, PRIMARY KEY (id, city) NOT ENFORCED) PARTITIONED BY (city)",
        "INSERT INTO stock VALUES (1, 'oslo', 10), (2, 'são paulo', 20)",
        "CALL sys.create_tag(`table` => 'default.stock', tag => 'first')",
        "CALL sys.create_branch('default.stock', 'b', 'first')",
        "INSERT INTO `stock$branch_b` VALUES (1, 'oslo', 11)");
    Session reader = Session.batch(userWith(Lakeward.unique("reader"), "SELECT", "stock"), catalog);

    assertThat(server("/tables/stock").get("path").getAsString()).startsWith("s3://");
    assertThat(reader.rows("SELECT * FROM stock")).containsExactlyInAnyOrder("1,oslo,10", "2,são paulo,20");
    assertThat(reader.rows("SELECT n FROM `stock$branch_b`")).containsExactlyInAnyOrder("11", "20");
  }

  @Test
  void streamingJobsOutliveAChangeOfCredentials() throws Exception {
    Pipeline.createTable(sql);
    String writer = Lakeward.unique("writer");
    String reader = Lakeward.unique("reader");
    Session writing = Session.streaming(userWith(writer, "UPDATE", "events"), catalog);
    Session reading = Session.streaming(userWith(reader, "SELECT", "events"), catalog);

    try (Pipeline pipeline = new Pipeline(writing, reading)) {
      pipeline.awaitRows(2);
      // Every task has credentials by now, and all of them are due for renewal by this time.
      long due = System.currentTimeMillis() + RENEWED_AFTER_SECONDS * 1000;
      pipeline.await("new credentials", () -> gotCredentialsSince(writer, due) && gotCredentialsSince(reader, due));
      long head = snapshotId("events", "LATEST");

      pipeline.awaitRows(recordCount("events") + 20);
      pipeline.await("expiry with the new credentials", () -> snapshotId("events", "EARLIEST") > head);
    }
  }

  private boolean gotCredentialsSince(String user, long millis) {
    String search = "?operation=getTableToken&actor=%s&since=%d".formatted(user, millis);
    return !ADMIN.get("/admin/v1/audit" + search).getAsJsonArray("entries").isEmpty();
  }
}
