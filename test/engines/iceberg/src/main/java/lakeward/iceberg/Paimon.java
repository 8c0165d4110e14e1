package lakeward.iceberg;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.manifest.BucketEntry;
import org.apache.paimon.options.ExpireConfig;
import org.apache.paimon.options.Options;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.JsonSerdeUtil;

/** Paimon's Java library: the reader that says which rows are right, and a writer that costs far less than Spark. */
final class Paimon {
  private final Map<String, Catalog> catalogs = new HashMap<>();
  private final IOManager scratch = IOManager.create(System.getProperty("java.io.tmpdir"));

  Object open(String name, Map<String, String> options) {
    catalogs.put(name, CatalogFactory.createCatalog(CatalogContext.create(Options.fromMap(options))));
    return null;
  }

  Object run(JsonObject request) throws Exception {
    Identifier name = Identifier.create(request.get("database").getAsString(), request.get("table").getAsString());
    FileStoreTable table = (FileStoreTable) catalogs.get(request.get("catalog").getAsString()).getTable(name);
    String call = request.get("call").getAsString();
    switch (call) {
      case "read" -> {
        return read(table, Main.texts(request, "options"), request.get("keepSchema").getAsBoolean());
      }
      case "select" -> {
        List<String> columns = request.getAsJsonArray("columns").asList().stream().map(JsonElement::getAsString).toList();
        return rowsOf(table, table.rowType().project(columns));
      }
      case "files" -> {
        return table.newSnapshotReader().read().dataSplits().stream().map(split -> filesOf(table, split)).toList();
      }
      case "dropPartition" -> {
        try (BatchTableCommit commit = table.newBatchWriteBuilder().newCommit()) {
          commit.truncatePartitions(List.of(Main.texts(request, "spec")));
        }
      }
      case "snapshots" -> {
        List<Snapshot> snapshots = new ArrayList<>();
        table.snapshotManager().snapshots().forEachRemaining(snapshots::add);
        return snapshots.stream().map(one -> Map.of("id", one.id(), "time", one.timeMillis())).toList();
      }
      case "write" -> write(table, request);
      case "compact" -> compact(table, request.get("full").getAsBoolean());
      case "compactManifests" -> {
        Map<String, String> always = Map.of("manifest.full-compaction-threshold-size", "1b");
        try (BatchTableCommit commit = table.copy(always).newBatchWriteBuilder().newCommit()) {
          commit.compactManifests();
        }
      }
      case "truncate" -> {
        try (BatchTableCommit commit = table.newBatchWriteBuilder().newCommit()) {
          commit.truncateTable();
        }
      }
      case "expire" -> {
        int kept = request.get("keep").getAsInt();
        table.newExpireSnapshots().config(ExpireConfig.builder().snapshotRetainMin(kept).snapshotRetainMax(kept).build()).expire();
      }
      case "createTag" -> table.createTag(request.get("tag").getAsString(), request.get("snapshot").getAsLong());
      case "deleteTag" -> table.deleteTag(request.get("tag").getAsString());
      default -> throw new IllegalArgumentException("There is no call " + call);
    }
    return null;
  }

  /** @param keepSchema Whether an older snapshot is read with today's columns, and not with its own. */
  private static Object read(FileStoreTable latest, Map<String, String> options, boolean keepSchema) throws Exception {
    FileStoreTable table = keepSchema ? latest.copyWithoutTimeTravel(options) : latest.copy(options);
    return rowsOf(table, table.rowType());
  }

  private static Object rowsOf(FileStoreTable table, RowType type) throws Exception {
    ReadBuilder builder = table.newReadBuilder().withReadType(type);
    List<Object> rows = new ArrayList<>();
    builder.newRead().createReader(builder.newScan().plan()).forEachRemaining(row -> rows.add(Values.fromRow(row, type)));
    return Map.of("type", JsonParser.parseString(JsonSerdeUtil.toFlatJson(type)), "rows", rows);
  }

  /** A split's partition values, and its data files and deletion vectors. */
  private static Object filesOf(FileStoreTable table, DataSplit split) {
    List<String> files = new ArrayList<>();
    split.dataFiles().forEach(file -> files.add(file.fileName() + " at level " + file.level()));
    split.deletionFiles().orElse(List.of()).stream().filter(Objects::nonNull).forEach(vector -> files.add(vector.toString()));
    return Map.of("partition", Values.fromRow(split.partition(), table.schema().logicalPartitionType()), "files", files);
  }

  private void write(FileStoreTable table, JsonObject request) throws Exception {
    BatchWriteBuilder builder = table.newBatchWriteBuilder();
    if (request.get("overwrite").getAsBoolean()) builder = builder.withOverwrite();
    RowKind kind = request.get("delete").getAsBoolean() ? RowKind.DELETE : RowKind.INSERT;
    try (BatchTableWrite write = builder.newWrite(); BatchTableCommit commit = builder.newCommit()) {
      write.withIOManager(scratch);
      for (JsonElement fields : request.getAsJsonArray("rows")) {
        GenericRow row = Values.toRow(fields, table.rowType());
        row.setRowKind(kind);
        // Engines assign dynamic buckets. These tables are too small for them to open a second one.
        if (table.bucketMode() == BucketMode.HASH_DYNAMIC) write.write(row, 0);
        else write.write(row);
      }
      commit.commit(write.prepareCommit());
    }
  }

  private void compact(FileStoreTable table, boolean full) throws Exception {
    BatchWriteBuilder builder = table.copy(Map.of("write-only", "false")).newBatchWriteBuilder();
    try (BatchTableWrite write = builder.newWrite(); BatchTableCommit commit = builder.newCommit()) {
      write.withIOManager(scratch);
      for (BucketEntry entry : table.newSnapshotReader().bucketEntries()) write.compact(entry.partition(), entry.bucket(), full);
      commit.commit(write.prepareCommit());
    }
  }
}
