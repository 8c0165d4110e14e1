package lakeward.differential;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.catalog.CatalogUtils;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.rest.RESTApi;
import org.apache.paimon.schema.FileSystemSchemaManager;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.SchemaValidation;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.utils.LazyField;

/** Applies a request as Paimon's own catalogs do. */
final class JavaSide {
    private final FileIO files = LocalFileIO.create();
    private final Path warehouse;
    /** Where altered tables are loaded. It has the branches `main` and `old`. */
    private final Path existing;
    private int created;

    JavaSide(java.nio.file.Path directory) throws Exception {
        warehouse = new Path(directory.toUri());
        existing = new Path(warehouse, "db.db/existing");
        Schema schema = Schema.newBuilder().column("a", DataTypes.INT()).primaryKey("a").build();
        for (String branch : List.of("main", "old")) {
            new FileSystemSchemaManager(files, existing, branch).createTable(schema);
        }
    }

    /** Throws if Java refuses the request, or cannot load the result. */
    TableSchema apply(JsonObject request) throws Exception {
        TableSchema result = request.has("schema") ? create(request) : alter(request);
        load(result.toString());
        return result;
    }

    void load(String schemaFile) {
        FileStoreTableFactory.create(files, existing, TableSchema.fromJson(schemaFile)).store();
    }

    private TableSchema create(JsonObject request) throws Exception {
        Schema schema = RESTApi.fromJson(request.get("schema").toString(), Schema.class);
        CatalogUtils.validateCreateTable(schema, false);
        return new FileSystemSchemaManager(files, new Path(warehouse, "db.db/t" + created++)).createTable(schema);
    }

    private TableSchema alter(JsonObject request) throws Exception {
        List<SchemaChange> changes = new ArrayList<>();
        for (JsonElement change : request.getAsJsonArray("changes")) {
            changes.add(RESTApi.fromJson(change.toString(), SchemaChange.class));
        }
        TableSchema result = SchemaManager.generateTableSchema(
                TableSchema.fromJson(request.get("before").getAsString()),
                changes,
                new LazyField<>(() -> request.get("hasSnapshots").getAsBoolean()),
                new LazyField<>(() -> Identifier.create("db", "existing")));
        SchemaValidation.validateFallbackBranch(new FileSystemSchemaManager(files, existing), result);
        return result;
    }
}
