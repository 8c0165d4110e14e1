package lakeward.engines.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import org.junit.jupiter.api.Test;

class StreamingTest extends FlinkSuite {
  @Test
  void aStreamingQueryGetsEveryRowOnceWhileTheWriterExpiresSnapshots() throws Exception {
    Pipeline.createTable(sql);

    try (Pipeline pipeline = new Pipeline(Session.streaming(ADMIN, catalog), Session.streaming(ADMIN, catalog))) {
      pipeline.await("expiry", () -> snapshotId("events", "EARLIEST") > 5);
      pipeline.awaitRows(recordCount("events") + 20);
    }

    // The cancelled writer's last commit may still be on its way, so the figure and the rows are of one snapshot.
    JsonObject head = server("/tables/events/snapshot").getAsJsonObject("snapshot");
    String pinned = "events /*+ OPTIONS('scan.snapshot-id' = '" + head.getAsJsonObject("snapshot").get("id") + "') */";
    assertThat(sql.rows("SELECT COUNT(*), COUNT(DISTINCT id), MAX(id) + 1 FROM " + pinned))
        .containsExactly("%1$s,%1$s,%1$s".formatted(head.get("recordCount")));
    assertThat(sql.rows("SELECT MIN(snapshot_id), MAX(snapshot_id) FROM `events$snapshots`"))
        .containsExactly(snapshotId("events", "EARLIEST") + "," + snapshotId("events", "LATEST"));
    JsonObject consumer = server("/tables/events/consumers").getAsJsonArray("consumers").get(0).getAsJsonObject();
    assertThat(consumer.get("consumerId").getAsString()).isEqualTo(Pipeline.CONSUMER);
    assertThat(consumer.get("nextSnapshot").getAsLong()).isGreaterThan(5);
  }

  @Test
  void aStreamingAggregateIsUpsertedUpToTheEndOfItsInput() throws Exception {
    sql.run(
        """
        CREATE TABLE totals (digit BIGINT PRIMARY KEY NOT ENFORCED, total BIGINT)
        WITH ('bucket' = '2', 'changelog-producer' = 'lookup')""");
    Session stream = Session.streaming(ADMIN, catalog);
    stream.run(
        """
        CREATE TEMPORARY TABLE counter (id BIGINT) WITH (
          'connector' = 'datagen', 'rows-per-second' = '30',
          'fields.id.kind' = 'sequence', 'fields.id.start' = '1', 'fields.id.end' = '90')""");

    stream.start("INSERT INTO totals SELECT MOD(id, 3), SUM(id) FROM counter GROUP BY MOD(id, 3)").await();

    assertThat(sql.rows("SELECT * FROM totals")).containsExactlyInAnyOrder("0,1395", "1,1335", "2,1365");
    JsonObject last = server("/tables/totals/snapshots/LATEST").getAsJsonObject("snapshot");
    assertThat(last.get("commitIdentifier").getAsString()).isEqualTo(String.valueOf(Long.MAX_VALUE));
  }
}
