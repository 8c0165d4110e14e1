package lakeward.engines.flink;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import lakeward.engines.Lakeward;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.TableEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * The job of {@code npm run chaos}, which is no part of the Flink suite. It creates the file {@code writing} when the
 * faults may begin, and writes on until the file {@code calm} says that they are over.
 */
class FaultRun extends FlinkSuite {
  private static final Path SIGNALS = Path.of(Lakeward.environment("LAKEWARD_TEST_DIR"));
  private static final int ROWS_PER_SECOND = 50;
  private static final int MOST_SECONDS_PER_COMMIT = 30;
  private static final Map<String, String> SETTINGS =
      Map.of(
          "parallelism.default", "1",
          "execution.checkpointing.interval", "3s",
          "execution.checkpointing.dir", SIGNALS.resolve("checkpoints").toUri().toString(),
          "restart-strategy.type", "fixed-delay",
          "restart-strategy.fixed-delay.attempts", "1000");

  @Override
  String createCatalog() {
    return ADMIN.createS3Catalog("faults");
  }

  @Test
  @Timeout(value = 3, unit = TimeUnit.HOURS)
  void everyRowOfAStreamingJobIsThereOnce() throws Exception {
    sql.run("CREATE TABLE events (id BIGINT)", "INSERT INTO events VALUES (0)");
    JobClient job = startCounting();
    await(job, () -> recordCount("events") > 1);
    long first = snapshotId("events", "LATEST");
    long started = System.nanoTime();
    Files.createFile(SIGNALS.resolve("writing"));
    await(job, () -> Files.exists(SIGNALS.resolve("calm")));
    long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started);
    long amidFaults = snapshotId("events", "LATEST") - first;
    assertThat(amidFaults).as("commits in %d s of faults", seconds).isGreaterThan(seconds / MOST_SECONDS_PER_COMMIT);

    // Rows from after the last fault make any that it lost a gap, and not just an earlier end.
    long later = recordCount("events") + 10 * ROWS_PER_SECOND;
    await(job, () -> recordCount("events") > later);
    job.cancel().get();
    job.getJobExecutionResult().handle((result, cancelled) -> result).get();

    JsonObject head = server("/tables/events/snapshot").getAsJsonObject("snapshot");
    long snapshot = head.getAsJsonObject("snapshot").get("id").getAsLong();
    String pinned = "events /*+ OPTIONS('scan.snapshot-id' = '" + snapshot + "') */";
    assertThat(sql.rows("SELECT COUNT(*), COUNT(DISTINCT id), MAX(id) + 1 FROM " + pinned))
        .containsExactly("%1$s,%1$s,%1$s".formatted(head.get("recordCount")));
    assertThat(ADMIN.doctor(catalog, "default")).isEmpty();
    System.out.printf(
        "Flink: %s rows, each once, in %d snapshots, %d of them amid faults%n", head.get("recordCount"), snapshot, amidFaults);
  }

  /** Inserts 1, 2, 3 and so on. Unlike the suite's jobs, it restarts from its last checkpoint after a failure. */
  private JobClient startCounting() {
    TableEnvironment stream = TableEnvironment.create(Configuration.fromMap(SETTINGS));
    String options =
        ADMIN.clientOptions(catalog).entrySet().stream()
            .map(option -> "'%s' = '%s'".formatted(option.getKey(), option.getValue()))
            .collect(joining(", "));
    stream.executeSql("CREATE CATALOG lake WITH ('type' = 'paimon', " + options + ")");
    stream.executeSql(
        """
        CREATE TEMPORARY TABLE counter (id BIGINT) WITH (
          'connector' = 'datagen', 'rows-per-second' = '%d',
          'fields.id.kind' = 'sequence', 'fields.id.start' = '1', 'fields.id.end' = '%d')"""
            .formatted(ROWS_PER_SECOND, ROWS_PER_SECOND * TimeUnit.HOURS.toSeconds(3)));
    return stream.executeSql("INSERT INTO lake.`default`.events SELECT id FROM counter").getJobClient().orElseThrow();
  }

  private static void await(JobClient job, Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      if (job.getJobStatus().get().isGloballyTerminalState()) {
        throw new AssertionError("The job ended: " + job.getJobExecutionResult().get());
      }
      Thread.sleep(500);
    }
  }
}
