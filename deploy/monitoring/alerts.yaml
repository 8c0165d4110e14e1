# Prometheus alerting rules. Add this file to `rule_files`, or put its groups in a PrometheusRule.
# Every replica reports the same gauges for the whole deployment, so the rules take their maximum, never their sum.
groups:
  - name: lakeward-tables
    rules:
      - alert: LakewardFilesMissing
        expr: max by (namespace, job) (lakeward_health_findings{kind="missingFiles"}) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Tables with missing files: {{ $value }}"
          description: They cannot be read or written until the files return. `lakeward health` names them.
      - alert: LakewardRowsInvisible
        expr: max by (namespace, job) (lakeward_health_findings{kind="uncompactedRows"}) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "Tables with rows that readers do not see: {{ $value }}"
          description: There have been some for an hour. Compaction shows them. See `lakeward health` and `lakeward jobs list`.
      - alert: LakewardIcebergLag
        expr: max by (namespace, job) (lakeward_health_findings{kind="icebergLag"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Tables near or over their maximum age: {{ $value }}"
          description: Iceberg readers are refused once it has passed. A full compaction mends it. See `lakeward health`.
      - alert: LakewardConsumerAhead
        expr: max by (namespace, job) (lakeward_health_findings{kind="consumerAhead"}) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Tables with a consumer past the newest snapshot: {{ $value }}"
          description: The consumer will skip commits until it is reset. `lakeward health` names the tables.
      - alert: LakewardConsumerStalled
        expr: max by (namespace, job) (lakeward_health_findings{kind="stalledConsumer"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "Tables with a stalled consumer: {{ $value }}"
          description: It keeps snapshots from expiring. `lakeward health` names the tables.
      - alert: LakewardCommitsStopped
        expr: max by (namespace, job) (lakeward_health_findings{kind="commitsStopped"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Tables that no longer get their usual commits: {{ $value }}"
          description: A writer may have stopped. `lakeward health` names the tables.
      - alert: LakewardTablesNeedMaintenance
        expr: >-
          max by (namespace, job, kind)
          (lakeward_health_findings{kind=~"smallFiles|snapshotsPilingUp|manyManifests|expiredPartitions|expiredTags"}) > 0
        for: 2d
        labels: { severity: info }
        annotations:
          summary: "Tables with the finding {{ $labels.kind }}: {{ $value }}"
          description: There have been some for two days. `lakeward maintenance preview` shows what a policy would do.
      - alert: LakewardHealthUnknown
        expr: max by (namespace, job) (lakeward_table_health{status="unknown"}) > 0
        for: 6h
        labels: { severity: warning }
        annotations:
          summary: "Tables whose health is not known: {{ $value }}"
          description: The other alerts cannot see into them. `lakeward health DATABASE.TABLE` says why.

  - name: lakeward-jobs
    rules:
      - alert: LakewardMaintenanceFailing
        expr: max by (namespace, job) (lakeward_health_findings{kind="maintenanceFailing"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Tables whose maintenance keeps failing: {{ $value }}"
          description: "`lakeward jobs list --state failed` shows the causes."
      - alert: LakewardCopiesNotServed
        expr: max by (namespace, job) (lakeward_health_findings{kind=~"copyTooOld|copiesBlocked"}) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Tables whose narrowed readers are refused a protected copy: {{ $value }}"
          description: "`lakeward health` names them, and `lakeward copies list` gives each one's causes."
      - alert: LakewardCopiesFailing
        expr: max by (namespace, job) (lakeward_health_findings{kind=~"copyFailing|readersWithoutCopy"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Tables with a protected copy that cannot be refreshed or made: {{ $value }}"
          description: "`lakeward health` names them, and `lakeward copies list` gives each one's causes."
      - alert: LakewardJobsWaiting
        expr: max by (namespace, job) (lakeward_job_longest_wait_seconds) > 2 * 3600
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "A job has been queued for {{ $value | humanizeDuration }}"
          description: Its engine may be down or too small. `lakeward jobs list --state queued` says why each job waits.

  - name: lakeward-server
    rules:
      - alert: LakewardAbsent
        expr: absent(lakeward_last_sweep_timestamp_seconds)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No Lakeward server is being scraped
          description: All replicas are down, or Prometheus does not reach /metrics.
      - alert: LakewardInternalErrors
        # A status has no series until its first reply, which `increase` would miss.
        expr: >-
          sum by (namespace, job) (
            increase(lakeward_request_duration_seconds_count{status="500"}[10m]) > 0
            or lakeward_request_duration_seconds_count{status="500"}
            unless lakeward_request_duration_seconds_count{status="500"} offset 10m
          )
        labels: { severity: warning }
        annotations:
          summary: Requests were answered with 500
          description: The log has the cause of each.
      - alert: LakewardUnavailable
        expr: >-
          sum by (namespace, job) (rate(lakeward_request_duration_seconds_count{status="503"}[5m]))
          / sum by (namespace, job) (rate(lakeward_request_duration_seconds_count[5m])) > 0.05
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get 503"
          description: The database or storage is unreachable, or the server sheds load.
      - alert: LakewardLoggingProblems
        expr: sum by (namespace, job, level) (rate(lakeward_logged_problems_total[10m])) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "The log keeps getting lines at the level {{ $labels.level }}"
          description: Background work that fails is logged as a warning, and tried again.
      - alert: LakewardSweepStalled
        expr: time() - lakeward_last_sweep_timestamp_seconds > 300
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is not finishing its background work"
          description: Its gauges are out of date. It may not reach the database.
      - alert: LakewardChangesOverdue
        expr: max by (namespace, job) (lakeward_overdue_changes) > 0
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: "Tables with an interrupted change: {{ $value }}"
          description: Other changes to them wait. `lakeward doctor` names them.
      - alert: LakewardWarehouseAway
        expr: max by (namespace, job, state) (lakeward_warehouses{state=~"missing|unreachable"}) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Warehouses that are {{ $labels.state }}: {{ $value }}"
          description: "`lakeward warehouses list` names them."
      - alert: LakewardWarehouseNotOwned
        expr: max by (namespace, job, state) (lakeward_warehouses{state=~"foreign|unclaimed"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "Warehouses that are {{ $labels.state }}: {{ $value }}"
          description: Nothing is purged there, and no job runs. See `lakeward warehouses list`.
      - alert: LakewardPurgesBlocked
        expr: max by (namespace, job) (lakeward_purges_blocked) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "Dropped objects that cannot be purged: {{ $value }}"
          description: "`lakeward trash list` says why, or `lakeward doctor` once the purge has begun."
      - alert: LakewardPurgesSlow
        expr: max by (namespace, job) (lakeward_purges_under_way) > 0
        for: 12h
        labels: { severity: warning }
        annotations:
          summary: Files of dropped objects have been under deletion for 12 hours
          description: The log says if storage refuses the deletions.
