package lakeward.engines.upstream;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lakeward.engines.Lakeward;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.options.Options;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.Transform;
import org.apache.paimon.rest.RESTCatalog;
import org.apache.paimon.utils.JsonSerdeUtil;

/** An empty catalog, and an ordinary user whose only grant is to create databases in it. */
public final class Tenant {
  private static final Lakeward ADMIN = Lakeward.admin();
  private static final Map<String, String> CATALOG = Map.of("type", "CATALOG");

  public final String user = Lakeward.unique("tenant");
  private final String principal = "user:" + user;
  private final Lakeward server = ADMIN.createUser(user);
  private final String catalog;

  private Tenant(String catalog) {
    this.catalog = catalog;
    ADMIN.grant(catalog, principal, "CREATEDATABASE", CATALOG);
  }

  public static Tenant onDisk() {
    List<String> allowed = List.of(System.getProperty("java.io.tmpdir"));
    return new Tenant(ADMIN.createCatalog("upstream", Map.of("defaultDatabase", false, "allowedLocations", allowed)));
  }

  public static Tenant onS3(int credentialSeconds) {
    return new Tenant(ADMIN.createS3Catalog("upstream", Map.of("defaultDatabase", false), credentialSeconds));
  }

  public RESTCatalog connect() {
    return connect(Map.of());
  }

  public RESTCatalog connect(Map<String, String> extraOptions) {
    Map<String, String> options = server.clientOptions(catalog);
    options.putAll(extraOptions);
    return new RESTCatalog(CatalogContext.create(Options.fromMap(options)));
  }

  /** Makes the database somebody else's, and takes away the user's only grant. */
  public void lockOut(String database) {
    post("/databases", Map.of("name", database));
    post("/permissions/revoke", Map.of("resource", CATALOG, "access", "CREATEDATABASE", "principal", principal));
  }

  /** The database changes hands too, because its owner may read every definition in it. */
  public void disown(String type, Identifier object) {
    setOwner(resource(type, object));
    setOwner(Map.of("type", "DATABASE", "database", object.getDatabaseName()));
  }

  public void limitColumns(Identifier table, List<String> columns) {
    ADMIN.grantColumns(catalog, principal, table.getDatabaseName(), table.getObjectName(), Map.of("columnNames", columns));
  }

  public void filterRows(Identifier table, Predicate predicate) {
    Map<String, String> filter = Map.of("predicate", JsonSerdeUtil.toFlatJson(predicate));
    post(policies(table), Map.of("principal", principal, "rowFilter", filter));
  }

  public void mask(Identifier table, String column, Transform transform) {
    Map<String, String> mask = Map.of("onColumn", column, "transform", JsonSerdeUtil.toFlatJson(transform));
    post(policies(table), Map.of("principal", principal, "columnMask", mask));
  }

  /** {@code type} is ROW_FILTER or COLUMN_MASKING. */
  public void dropPolicies(Identifier table, String type) {
    for (var policy : ADMIN.get(ADMIN.routes(catalog) + policies(table) + "?type=" + type).getAsJsonArray("policies")) {
      Map<String, String> key = new HashMap<>(Map.of("type", type, "principal", principal));
      if (type.equals("COLUMN_MASKING")) {
        key.put("column", policy.getAsJsonObject().getAsJsonObject("columnMask").get("onColumn").getAsString());
      }
      post(policies(table) + "/drop", key);
    }
  }

  public void emptyTrash() {
    String trash = "/admin/v1/catalogs/" + catalog + "/trash";
    for (var entry : ADMIN.get(trash).getAsJsonArray("entries")) {
      ADMIN.delete(trash + "/" + entry.getAsJsonObject().get("id").getAsString());
    }
  }

  private void setOwner(Map<String, String> resource) {
    ADMIN.post("/admin/v1/catalogs/" + catalog + "/owner", Map.of("resource", resource, "owner", "user:admin"));
  }

  private void post(String route, Object body) {
    ADMIN.post(ADMIN.routes(catalog) + route, body);
  }

  private static Map<String, String> resource(String type, Identifier object) {
    String locator = type.equals("VIEW") ? "view" : "table";
    return Map.of("type", type, "database", object.getDatabaseName(), locator, object.getObjectName());
  }

  private static String policies(Identifier table) {
    return "/databases/" + table.getDatabaseName() + "/tables/" + table.getObjectName() + "/policies";
  }
}
