package lakeward.engines.flink;

import static org.assertj.core.api.Assertions.assertThat;

import lakeward.engines.HealthFixes;
import org.junit.jupiter.api.Test;

class HealthFixTest extends FlinkSuite {
  private static final HealthFixes FIX = new HealthFixes("flink");

  @Test
  void eachFindingsFixHasItsEffect() {
    sql.run(
        "CREATE DATABASE health",
        "USE health",
        """
        CREATE TABLE ailing (id INT, dt STRING, region STRING, PRIMARY KEY (id, dt, region) NOT ENFORCED)
        PARTITIONED BY (dt, region) WITH ('bucket' = '1', 'write-only' = 'true')""",
        "INSERT INTO ailing VALUES (1, '2030-01-01', 'eu'), (1, '2030-01-02', 'eu')",
        "INSERT INTO ailing VALUES (2, '2030-01-01', 'eu')",
        "CALL sys.reset_consumer(`table` => 'health.ailing', consumer_id => 'gone', next_snapshot_id => 1)");

    sql.run(FIX.of("Small files"));
    assertThat(sql.rows("SELECT level FROM `ailing$files`")).hasSize(2);

    sql.run(FIX.of("Skewed partition"));
    assertThat(sql.rows("SELECT `partition`, total_buckets FROM `ailing$partitions`"))
        .containsExactlyInAnyOrder("dt=2030-01-01/region=eu,2", "dt=2030-01-02/region=eu,1");

    sql.run(FIX.of("Stalled consumer"));
    assertThat(sql.rows("SELECT * FROM `ailing$consumers`")).isEmpty();

    sql.run("ALTER TABLE ailing SET ('snapshot.num-retained.min' = '1', 'snapshot.num-retained.max' = '1')");
    sql.run(FIX.of("Snapshots piling up"));
    assertThat(sql.rows("SELECT snapshot_id FROM `ailing$snapshots`")).hasSize(1);
    assertThat(sql.rows("SELECT id FROM ailing")).hasSize(3);
  }
}
