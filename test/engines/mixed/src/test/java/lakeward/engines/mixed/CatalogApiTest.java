package lakeward.engines.mixed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import lakeward.engines.Lakeward;
import org.apache.paimon.PagedList;
import org.apache.paimon.catalog.DelegateCatalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.management.Label;
import org.apache.paimon.management.LabelManagement;
import org.apache.paimon.management.SemanticViewManagement;
import org.apache.paimon.rest.RESTCatalog;
import org.apache.paimon.rest.exceptions.BadRequestException;
import org.apache.paimon.rest.exceptions.NoSuchResourceException;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.TableSnapshot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.view.SemanticViewDefinition;
import org.junit.jupiter.api.Test;

/** Calls of the newest Java library that no engine makes. */
class CatalogApiTest {
  private static final Identifier T = Identifier.create("default", "t");

  private final Lakeward admin = Lakeward.admin();
  private final LibraryClient client = new LibraryClient(admin.clientOptions(admin.createCatalog("api", Map.of())));
  private final RESTCatalog catalog = (RESTCatalog) DelegateCatalog.rootCatalog(client.catalog);

  @Test
  void labelsAreUpsertedListedAndFollowARename() throws Exception {
    client.create("t", false);
    LabelManagement labels = catalog.labelManagement();
    labels.upsertLabel("TABLE", "default.t", "tier", "silver");
    labels.upsertLabel("TABLE", "default.t", "tier", "gold");
    labels.upsertLabel("TABLE", "default.t", "cost/centre 1", "");
    labels.upsertLabel("COLUMN", "default.t.id", "pii", "no");

    catalog.renameTable(T, Identifier.create("default", "u"), false);

    assertThat(labels.listLabels("TABLE", "default.u"))
        .extracting(Label::getKey, Label::getValue)
        .containsExactly(tuple("cost/centre 1", ""), tuple("tier", "gold"));
    assertThat(labels.getLabel("COLUMN", "default.u.id", "pii").getValue()).isEqualTo("no");
    labels.deleteLabel("TABLE", "default.u", "tier");
    assertThatThrownBy(() -> labels.getLabel("TABLE", "default.u", "tier")).isInstanceOf(NoSuchResourceException.class);
  }

  @Test
  void aSemanticViewKeepsItsTextByteForByte() {
    SemanticViewManagement views = catalog.semanticViewManagement();
    Identifier revenue = Identifier.create("default", "revenue");
    String model = "# Größe, 100%\r\nversion: 1.1\nsource:   default.t\nmeasures:\n  - {name: n, expr: COUNT(1)}\n\n";
    views.upsertSemanticView(revenue, new SemanticViewDefinition("snowflake-yaml", "name: draft"));
    views.upsertSemanticView(revenue, new SemanticViewDefinition("databricks-yaml", model));

    assertThatThrownBy(() -> views.upsertSemanticView(revenue, new SemanticViewDefinition("ossie-yaml", "a: [")))
        .isInstanceOf(BadRequestException.class);
    assertThat(views.getSemanticView(revenue).getDefinition().getContent()).isEqualTo(model);
    assertThat(views.listSemanticViews("default")).containsExactly("revenue");

    views.deleteSemanticView(revenue);
    assertThat(views.listSemanticViews("default")).isEmpty();
  }

  @Test
  void listedSchemasAreTheFilesNewestFirst() throws Exception {
    client.create("t", false);
    catalog.alterTable(T, SchemaChange.addColumn("tags", DataTypes.ARRAY(DataTypes.STRING())), false);
    catalog.alterTable(T, SchemaChange.updateComment("Things"), false);
    List<TableSchema> files = List.of(schemaFile(2), schemaFile(1), schemaFile(0));

    PagedList<TableSchema> first = catalog.listSchemasPaged(T, 2, null);
    assertThat(first.getElements()).isEqualTo(files.subList(0, 2));
    assertThat(catalog.listSchemasPaged(T, 2, first.getNextPageToken()).getElements()).containsExactly(files.get(2));
    assertThat(catalog.loadSchema(T, "LATEST")).contains(files.get(0));
    assertThat(catalog.loadSchema(T, "1")).contains(files.get(1));
    assertThat(catalog.loadSchema(T, "EARLIEST")).contains(files.get(2));
    assertThat(catalog.loadSchema(T, "3")).isEmpty();
  }

  @Test
  void aTableOfAFileSystemCatalogIsRegisteredWithItsFigures() throws Exception {
    LibraryClient plain = new LibraryClient(Map.of("warehouse", Lakeward.scratchDirectory().toString()));
    plain.catalog.createDatabase("default", true);
    plain.create("t", false);
    plain.insert("t", 1);
    plain.insert("t", 2);

    catalog.registerTable(T, ((FileStoreTable) plain.load("t")).location().toString());
    client.insert("t", 3);

    assertThat(client.read("t")).containsExactlyInAnyOrder(1, 2, 3);
    TableSnapshot latest = catalog.loadSnapshot(T).orElseThrow();
    assertThat(List.of(latest.snapshot().id(), latest.recordCount(), latest.fileCount())).containsExactly(3L, 3L, 3L);

    catalog.dropTable(T, false);
    assertThat(plain.read("t")).containsExactlyInAnyOrder(1, 2, 3);
  }

  @Test
  void aReplacedTableStartsEmptyAndKeepsItsIdAndHistory() throws Exception {
    client.create("t", true);
    client.insert("t", 1);
    String id = client.load("t").uuid();

    catalog.replaceTable(
        T, Schema.newBuilder().column("code", DataTypes.INT()).primaryKey("code").option("bucket", "1").build(), false);
    assertThat(client.read("t")).isEmpty();
    client.insert("t", 2);
    client.insert("t", 2);

    assertThat(client.read("t")).containsExactly(2);
    assertThat(client.load("t").uuid()).isEqualTo(id);
    assertThat(catalog.loadSnapshot(T).orElseThrow().fileCount()).isEqualTo(2);
    assertThat(client.load("t").copy(Map.of("scan.snapshot-id", "1")).rowType().getFieldNames()).containsExactly("id");
  }

  private TableSchema schemaFile(long id) throws Exception {
    return ((FileStoreTable) client.load("t")).schemaManager().schema(id);
  }
}
