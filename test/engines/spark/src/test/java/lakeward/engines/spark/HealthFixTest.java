package lakeward.engines.spark;

import lakeward.engines.HealthFixes;
import org.junit.jupiter.api.Test;

class HealthFixTest extends SparkCase {
  private static final HealthFixes FIX = new HealthFixes("spark");

  @Test
  void eachFindingsFixHasItsEffect() {
    SQL.run(
        "CREATE DATABASE health",
        "USE health",
        """
        CREATE TABLE ailing (id INT, dt STRING, region STRING) PARTITIONED BY (dt, region) TBLPROPERTIES (
          'primary-key' = 'id,dt,region', 'bucket' = '1', 'write-only' = 'true')""",
        "INSERT INTO ailing VALUES (1, '2030-01-01', 'eu'), (1, '2030-01-02', 'eu')",
        "INSERT INTO ailing VALUES (2, '2030-01-01', 'eu')",
        "CALL sys.reset_consumer(table => 'ailing', consumerId => 'gone', nextSnapshotId => 1)");

    SQL.run(FIX.of("Small files"));
    SQL.expect("SELECT COUNT(*) FROM `ailing$files`", "2");

    SQL.run(FIX.of("Skewed partition"));
    SQL.expect("SELECT partition, total_buckets FROM `ailing$partitions`", "dt=2030-01-01/region=eu|2", "dt=2030-01-02/region=eu|1");

    SQL.run(FIX.of("Stalled consumer"));
    SQL.expect("SELECT * FROM `ailing$consumers`");

    SQL.run("ALTER TABLE ailing SET TBLPROPERTIES ('snapshot.num-retained.min' = '1', 'snapshot.num-retained.max' = '1')");
    SQL.run(FIX.of("Snapshots piling up"));
    SQL.expect("SELECT COUNT(*) FROM `ailing$snapshots`", "1");
    SQL.expect("SELECT COUNT(*) FROM ailing", "3");
  }
}
