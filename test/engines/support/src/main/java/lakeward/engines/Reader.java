package lakeward.engines;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A new user of a catalog's database {@code default}, and what the administrator does to their access. */
public final class Reader {
  /** Words of the server's refusal of a narrowed reader, and of one who may not select at all. */
  public static final String NARROWED = "is narrowed on table", UNGRANTED = "needs SELECT";

  /** Paimon 2.1 itself refuses some system tables where rules may apply, before it asks the server. */
  public static final String UNSUPPORTED = "is not supported on a query-auth table";

  /** A query of each system table that tells of the rows of table {@code t}. */
  public static final List<String> SYSTEM_TABLE_QUERIES =
      Stream.of(
              "files", "partitions", "manifests", "buckets", "file_key_ranges", "table_indexes", "statistics",
              "snapshots", "tags", "audit_log", "binlog", "ro")
          .map("SELECT * FROM `t$%s`"::formatted)
          .toList();

  private static final Lakeward ADMIN = Lakeward.admin();

  private final String name = Lakeward.unique("reader");
  private final String principal = "user:" + name;
  private final Lakeward user = ADMIN.createUser(name);
  private final Store store;
  private final String catalog;

  public Reader(Store store, String catalog) {
    this.store = store;
    this.catalog = catalog;
  }

  public Map<String, String> options() {
    return store.clientOptions(user, catalog);
  }

  /** The options of a client that would rather not ask for keys. */
  public Map<String, String> optionsWithoutTokens() {
    Map<String, String> options = options();
    options.put("data-token.enabled", "false");
    return options;
  }

  public Map<String, String> trustedOptions() {
    return store.clientOptions(ADMIN.trust(name), catalog);
  }

  public Reader mayList() {
    ADMIN.grant(catalog, principal, "LIST", Map.of("type", "DATABASE", "database", "default"));
    return this;
  }

  public Reader may(String access, String table) {
    ADMIN.grant(catalog, principal, access, Map.of("type", "TABLE", "database", "default", "table", table));
    return this;
  }

  /** Leaves the reader only the rows whose first column, an INT named {@code id}, is 1. */
  public Reader filter(String table) {
    String predicate =
        """
        {"kind": "LEAF", "function": "EQUAL", "literals": [1],
         "transform": {"name": "FIELD_REF", "fieldRef": {"index": 0, "name": "id", "type": "INT"}}}""";
    return attach(table, "rowFilter", Map.of("predicate", predicate));
  }

  /** Shows the reader {@code ###} for every value of a column. */
  public Reader mask(String table, String column) {
    String transform = "{\"name\": \"CONCAT\", \"inputs\": [\"###\"]}";
    return attach(table, "columnMask", Map.of("onColumn", column, "transform", transform));
  }

  private Reader attach(String table, String kind, Map<String, String> rule) {
    ADMIN.post(ADMIN.tableRoute(catalog, "default", table) + "/policies", Map.of("principal", principal, kind, rule));
    return this;
  }
}
