package lakeward.engines.mixed;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.options.Options;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.TableScan;
import org.apache.paimon.types.DataTypes;

/** Compiled once and linked against each release, so it may use only what all of them have. */
public final class LibraryClient implements Client {
  final Catalog catalog;

  public LibraryClient(Map<String, String> settings) {
    Options options = Options.fromMap(settings);
    // The cache keeps snapshots by id, and ids are used again after another client's rollback.
    options.set("cache-enabled", "false");
    catalog = CatalogFactory.createCatalog(CatalogContext.create(options), Catalog.class.getClassLoader());
  }

  @Override
  public String jar() {
    return Path.of(Catalog.class.getProtectionDomain().getCodeSource().getLocation().getPath()).getFileName().toString();
  }

  @Override
  public void create(String table, boolean primaryKey) throws Exception {
    Schema.Builder schema = Schema.newBuilder().column("id", DataTypes.INT()).option("commit.max-retries", "50");
    if (primaryKey) schema.primaryKey("id").option("bucket", "1");
    catalog.createTable(Identifier.create("default", table), schema.build(), false);
  }

  @Override
  public void insert(String table, int id) throws Exception {
    BatchWriteBuilder builder = load(table).newBatchWriteBuilder();
    try (BatchTableWrite write = builder.newWrite();
        BatchTableCommit commit = builder.newCommit()) {
      write.write(GenericRow.of(id));
      commit.commit(write.prepareCommit());
    }
  }

  @Override
  public List<Integer> read(String table) throws Exception {
    return read(table, Map.of());
  }

  @Override
  public List<Integer> read(String table, Map<String, String> options) throws Exception {
    ReadBuilder builder = load(table).copy(options).newReadBuilder();
    return ids(builder, builder.newScan());
  }

  @Override
  public List<Integer> stream(String table, Map<String, String> options) throws Exception {
    ReadBuilder builder = load(table).copy(options).newReadBuilder();
    return ids(builder, builder.newStreamScan());
  }

  private static List<Integer> ids(ReadBuilder builder, TableScan scan) throws Exception {
    List<Integer> ids = new ArrayList<>();
    builder.newRead().createReader(scan.plan()).forEachRemaining(row -> ids.add(row.getInt(0)));
    return ids;
  }

  @Override
  public List<String> columns(String table) throws Exception {
    return load(table).rowType().getFieldNames();
  }

  @Override
  public int countPartitions(String table) throws Exception {
    return catalog.listPartitions(Identifier.create("default", table)).size();
  }

  @Override
  public List<String> listTables(String pattern) throws Exception {
    return catalog.listTablesPaged("default", 10, null, pattern, null).getElements();
  }

  @Override
  public void rollBack(String table, long snapshotId) throws Exception {
    load(table).rollbackTo(snapshotId);
  }

  Table load(String table) throws Exception {
    return catalog.getTable(Identifier.create("default", table));
  }
}
