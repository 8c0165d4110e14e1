package lakeward.engines.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.TableResult;
import org.awaitility.Awaitility;

/** Two running jobs: one inserts 1, 2, 3 and so on into the table {@code events}, the other follows that table. */
final class Pipeline implements AutoCloseable {
  static final String CONSUMER = "follower";

  private final List<Long> received = new CopyOnWriteArrayList<>();
  private final List<JobClient> jobs;

  /** The consumer exists before the jobs do, so expiry cannot overtake a reader that is slow to start. */
  static void createTable(Session batch) {
    batch.run(
        """
        CREATE TABLE events (id BIGINT) WITH (
          'snapshot.num-retained.min' = '2', 'snapshot.num-retained.max' = '2',
          'continuous.discovery-interval' = '200ms', 'consumer.expiration-time' = '1d')""",
        "INSERT INTO events VALUES (0)",
        "CALL sys.reset_consumer('default.events', '" + CONSUMER + "', CAST(1 AS BIGINT))");
  }

  Pipeline(Session writer, Session reader) {
    writer.run(
        """
        CREATE TEMPORARY TABLE counter (id BIGINT) WITH (
          'connector' = 'datagen', 'rows-per-second' = '20',
          'fields.id.kind' = 'sequence', 'fields.id.start' = '1', 'fields.id.end' = '100000')""");
    TableResult query = reader.start("SELECT id FROM events /*+ OPTIONS('consumer-id' = '" + CONSUMER + "') */");
    TableResult insert = writer.start("INSERT INTO events SELECT id FROM counter");
    jobs = List.of(insert.getJobClient().orElseThrow(), query.getJobClient().orElseThrow());
    Thread collector = new Thread(() -> query.collect().forEachRemaining(row -> received.add(row.getFieldAs(0))));
    // Cancelling the query ends this thread with an exception; await reports a job that failed by itself.
    collector.setUncaughtExceptionHandler((thread, ended) -> {});
    collector.setDaemon(true);
    collector.start();
  }

  /** Waits for a condition, and fails with the job's own error as soon as either job has ended. */
  void await(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(250))
        .dontCatchUncaughtExceptions()
        .until(() -> requireRunning() && condition.call());
  }

  /** Waits until the reader has the first {@code count} ids, and checks that none came twice. */
  void awaitRows(long count) {
    List<Long> expected = LongStream.range(0, count).boxed().toList();
    await(count + " rows", () -> received.containsAll(expected));
    assertThat(List.copyOf(received)).doesNotHaveDuplicates();
  }

  private boolean requireRunning() throws Exception {
    for (JobClient job : jobs) {
      if (job.getJobStatus().get().isGloballyTerminalState()) {
        throw new AssertionError("A streaming job ended: " + job.getJobExecutionResult().get());
      }
    }
    return true;
  }

  @Override
  public void close() throws Exception {
    for (JobClient job : jobs) {
      if (!job.getJobStatus().get().isGloballyTerminalState()) job.cancel().get();
      job.getJobExecutionResult().handle((result, cancelled) -> result).get();
    }
  }
}
