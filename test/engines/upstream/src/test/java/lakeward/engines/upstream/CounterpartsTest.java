package lakeward.engines.upstream;

import static org.apache.paimon.data.BinaryString.fromString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import lakeward.engines.Lakeward;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.manifest.PartitionEntry;
import org.apache.paimon.predicate.CastTransform;
import org.apache.paimon.predicate.ConcatTransform;
import org.apache.paimon.predicate.ConcatWsTransform;
import org.apache.paimon.predicate.FieldRef;
import org.apache.paimon.predicate.UpperTransform;
import org.apache.paimon.rest.RESTCatalog;
import org.apache.paimon.rest.RESTToken;
import org.apache.paimon.rest.RESTTokenFileIO;
import org.apache.paimon.rest.exceptions.ForbiddenException;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.TableSnapshot;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.utils.InternalRowUtils;
import org.junit.jupiter.api.Test;

/** What the excluded tests of Paimon's suite are about, checked against real files and real credentials. */
class CounterpartsTest {
  private static final Identifier ORDERS = Identifier.create("shop", "orders");
  /** Clients ask for new credentials once less than an hour remains. */
  private static final int RENEWED_AFTER_TWO_SECONDS = 3602;

  private Tenant tenant = Tenant.onDisk();
  private RESTCatalog catalog = tenant.connect();

  @Test
  void latestSnapshotCarriesTheFiguresOfItsFiles() throws Exception {
    FileStoreTable table = create(orders());
    assertThat(catalog.loadSnapshot(ORDERS)).isEmpty();
    write(table, order(1, "oslo"), order(2, "oslo"));
    write(table, order(3, "lima"));

    TableSnapshot latest = catalog.loadSnapshot(ORDERS).orElseThrow();
    PartitionEntry files = table.newScan().listPartitionEntries().get(0);
    assertThat(latest.snapshot()).isEqualTo(table.snapshot(2));
    assertThat(List.of(latest.recordCount(), latest.fileCount(), latest.fileSizeInBytes(), latest.lastFileCreationTime()))
        .containsExactly(3L, 2L, files.fileSizeInBytes(), files.lastFileCreationTime());

    catalog.dropTable(ORDERS, false);
    create(orders());
    assertThat(catalog.loadSnapshot(ORDERS)).isEmpty();
  }

  @Test
  void credentialsNearTheirEndAreRenewed() throws Exception {
    FileStoreTable table = createOnS3();
    Table snapshots = catalog.getTable(Identifier.create("shop", "orders$snapshots"));
    RESTToken first = credentials(table);
    credentials(snapshots);

    awaitLastHour(first);

    for (Table holder : List.of(table, snapshots)) {
      assertThat(credentials(holder).token().get("s3.access-key")).isNotEqualTo(first.token().get("s3.access-key"));
      assertThat(credentials(holder).expireAtMillis()).isGreaterThan(first.expireAtMillis());
    }
    write(table, order(1, "oslo"));
    assertThat(read(table, "id")).containsExactly("[1]");
    assertThat(read(snapshots, "snapshot_id")).containsExactly("[1]");
  }

  @Test
  void credentialsAreNotRenewedOnceAccessIsGone() throws Exception {
    FileStoreTable table = createOnS3();
    RESTToken first = credentials(table);

    tenant.disown("TABLE", ORDERS);
    awaitLastHour(first);

    assertThatThrownBy(() -> table.fileIO().exists(table.location())).isInstanceOf(ForbiddenException.class);
  }

  @Test
  void systemTablesShowRealOwnersAndFigures() throws Exception {
    long before = System.currentTimeMillis();
    write(create(orders().partitionKeys("city")), order(1, "oslo"), order(2, "oslo"), order(3, "lima"));

    Table tables = catalog.getTable(Identifier.create("sys", "tables"));
    assertThat(read(tables, "database_name", "table_name", "table_type", "partitioned", "record_count", "file_count"))
        .containsExactly("[shop, orders, table, true, 3, 2]");
    assertThat(read(tables, "owner", "created_by", "updated_by"))
        .containsExactly("[%1$s, %1$s, %1$s]".formatted(tenant.user));
    assertThat(Long.valueOf(load(ORDERS).options().get("createdAt"))).isBetween(before, System.currentTimeMillis());
    assertThat(read(catalog.getTable(Identifier.create("sys", "partitions")), "partition_name", "record_count", "done"))
        .containsExactlyInAnyOrder("[city=oslo, 2, false]", "[city=lima, 1, false]");
  }

  @Test
  void partitionsNameWhoWroteThem() throws Exception {
    write(create(orders().partitionKeys("city").option("metastore.partitioned-table", "true")), order(1, "oslo"));

    assertThat(read(catalog.getTable(Identifier.create("shop", "orders$partitions")), "created_by", "updated_by"))
        .containsExactly("[%1$s, %1$s]".formatted(tenant.user));
  }

  @Test
  void aTableLoadedAfterSchemaRollbackHasTheOldSchema() throws Exception {
    FileStoreTable table = create(orders());
    catalog.alterTable(ORDERS, SchemaChange.addColumn("note", DataTypes.STRING()), false);

    table.rollbackSchema(0);

    assertThat(table.schemaManager().listAllIds()).containsExactly(0L);
    assertThat(load(ORDERS).schema().id()).isZero();
    assertThat(load(ORDERS).rowType().getFieldNames()).containsExactly("id", "city");
  }

  @Test
  void aBranchStartsEmptyOrFromItsTag() throws Exception {
    FileStoreTable table = create(orders());
    write(table, order(1, "oslo"));
    table.createTag("first");
    write(table, order(2, "oslo"));
    catalog.createBranch(ORDERS, "empty", null);
    catalog.createBranch(ORDERS, "tagged", "first");
    Table empty = load(new Identifier("shop", "orders", "empty"));
    Table tagged = load(new Identifier("shop", "orders", "tagged"));

    write(empty, order(3, "lima"));
    write(tagged, order(4, "lima"));

    assertThat(read(table, "id")).containsExactlyInAnyOrder("[1]", "[2]");
    assertThat(read(empty, "id")).containsExactly("[3]");
    assertThat(read(tagged, "id")).containsExactlyInAnyOrder("[1]", "[4]");
  }

  @Test
  void masksApplyOnReadAndKeepTheColumnType() throws Exception {
    Schema.Builder schema = orders().option("query-auth.enabled", "true");
    for (String column : List.of("card", "buyer", "ref")) schema.column(column, DataTypes.STRING());
    FileStoreTable table = create(schema);
    write(table, GenericRow.of(7, fromString("oslo"), fromString("4111"), fromString("ada"), fromString("x")));
    FieldRef city = new FieldRef(1, "city", DataTypes.STRING());
    FieldRef buyer = new FieldRef(3, "buyer", DataTypes.STRING());
    CastTransform idAsText = new CastTransform(new FieldRef(0, "id", DataTypes.INT()), DataTypes.STRING());

    tenant.mask(ORDERS, "city", new UpperTransform(List.of(city)));
    tenant.mask(ORDERS, "card", new ConcatTransform(List.of(fromString("####"))));
    tenant.mask(ORDERS, "buyer", new ConcatWsTransform(List.of(fromString(" "), fromString("dear"), buyer)));
    tenant.mask(ORDERS, "ref", idAsText);

    assertThatThrownBy(() -> tenant.mask(ORDERS, "id", idAsText))
        .isInstanceOfSatisfying(Lakeward.Refusal.class, refusal -> assertThat(refusal.status).isEqualTo(400));
    assertThat(read(table, "id", "city", "card", "buyer", "ref")).containsExactly("[7, OSLO, ####, dear ada, 7]");
  }

  @Test
  void dropLeavesExternalDataPathsAlone() throws Exception {
    Path shared = Lakeward.scratchDirectory();
    Path unrelated = Files.writeString(shared.resolve("notes.txt"), "not the table's");
    create(orders().option("data-file.external-paths", shared.toUri().toString()));

    catalog.dropTable(ORDERS, false);
    tenant.emptyTrash();

    assertThat(catalog.listTables("shop")).isEmpty();
    assertThat(unrelated).hasContent("not the table's");
  }

  @Test
  void aCommitMustNameTheUuidOfItsBase() throws Exception {
    FileStoreTable table = create(orders());
    write(table, order(1, "oslo"));
    Snapshot first = table.snapshot(1);
    Snapshot second =
        Snapshot.fromJson(
            first.toJson().replaceFirst("\"id\" *: *1", "\"id\": 2").replace(first.uuid(), UUID.randomUUID().toString()));

    assertThat(catalog.commitSnapshot(ORDERS, table.uuid(), "another", second, List.of())).isFalse();
    assertThat(catalog.commitSnapshot(ORDERS, table.uuid(), first.uuid(), second, List.of())).isTrue();
    assertThat(catalog.loadSnapshot(ORDERS).orElseThrow().snapshot()).isEqualTo(second);
    assertThat(read(load(ORDERS), "id")).containsExactly("[1]");
  }

  private static Schema.Builder orders() {
    return Schema.newBuilder().column("id", DataTypes.INT()).column("city", DataTypes.STRING());
  }

  private static GenericRow order(int id, String city) {
    return GenericRow.of(id, fromString(city));
  }

  private FileStoreTable create(Schema.Builder schema) throws Exception {
    catalog.createDatabase("shop", true);
    catalog.createTable(ORDERS, schema.build(), false);
    return load(ORDERS);
  }

  private FileStoreTable createOnS3() throws Exception {
    tenant = Tenant.onS3(RENEWED_AFTER_TWO_SECONDS);
    catalog = tenant.connect();
    return create(orders());
  }

  private FileStoreTable load(Identifier table) throws Exception {
    return (FileStoreTable) catalog.getTable(table);
  }

  private static RESTToken credentials(Table table) {
    return ((RESTTokenFileIO) table.fileIO()).validToken();
  }

  private static void awaitLastHour(RESTToken token) throws InterruptedException {
    long wait = token.expireAtMillis() - 3_600_000 - System.currentTimeMillis();
    assertThat(wait).as("milliseconds until the last hour").isLessThan(5_000);
    Thread.sleep(Math.max(0, wait) + 1_100);
  }

  private static void write(Table table, InternalRow... rows) throws Exception {
    BatchWriteBuilder builder = table.newBatchWriteBuilder();
    try (BatchTableWrite write = builder.newWrite();
        BatchTableCommit commit = builder.newCommit()) {
      for (InternalRow row : rows) write.write(row);
      commit.commit(write.prepareCommit());
    }
  }

  private static List<String> read(Table table, String... columns) throws Exception {
    ReadBuilder builder = table.newReadBuilder().withReadType(table.rowType().project(columns));
    List<String> rows = new ArrayList<>();
    builder
        .newRead()
        .createReader(builder.newScan().plan())
        .forEachRemaining(
            row ->
                rows.add(
                    IntStream.range(0, columns.length)
                        .mapToObj(i -> InternalRowUtils.get(row, i, builder.readType().getTypeAt(i)))
                        .toList()
                        .toString()));
    return rows;
  }
}
