package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import lakeward.engines.Lakeward;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.options.Options;
import org.apache.paimon.rest.RESTCatalog;
import org.apache.paimon.table.FileStoreTable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a database of its own, as the current one of the administrator's session. */
abstract class SparkCase {
  static final String CATALOG = "default";
  static final String EXPIRE = "CALL sys.expire_snapshots(table => 't', retain_max => 1, retain_min => 1)";
  static final Lakeward ADMIN = Lakeward.admin();
  static final Session SQL = new Session(ADMIN.clientOptions(CATALOG));

  /** Paimon's Java client, without a cache: a second opinion on what Spark did. */
  static final RESTCatalog JAVA = new RESTCatalog(CatalogContext.create(Options.fromMap(ADMIN.clientOptions(CATALOG))));

  final String database = Lakeward.unique("spark");

  @BeforeEach
  void useOwnDatabase() {
    SQL.run("CREATE DATABASE " + database, "USE " + database);
  }

  @AfterEach
  void theDoctorFindsNothing() {
    if (JAVA.listDatabases().contains(database)) assertThat(ADMIN.doctor(CATALOG, database)).isEmpty();
  }

  Identifier id(String name) {
    return Identifier.create(database, name);
  }

  FileStoreTable table(String name) throws Catalog.TableNotExistException {
    return (FileStoreTable) JAVA.getTable(id(name));
  }
}
