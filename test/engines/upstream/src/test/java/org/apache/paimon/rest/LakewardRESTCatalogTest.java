package org.apache.paimon.rest;

import java.util.List;
import java.util.Map;
import lakeward.engines.upstream.Exclusions;
import lakeward.engines.upstream.Tenant;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.predicate.Transform;
import org.apache.paimon.rest.responses.GetTableTokenResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** Paimon's suite, run as an ordinary user. It is in Paimon's package because many of the tests are package-private. */
@ExtendWith(Exclusions.class)
public class LakewardRESTCatalogTest extends RESTCatalogTest {
  private static final int CREDENTIAL_SECONDS = 4 * 3600;

  private Tenant tenant;

  @BeforeEach
  @Override
  public void setUp() throws Exception {
    super.setUp();
    tenant = Tenant.onDisk();
    restCatalog = tenant.connect();
    catalog = restCatalog;
  }

  @Override
  protected Catalog newRestCatalogWithDataToken() {
    return newRestCatalogWithDataToken(Map.of());
  }

  @Override
  protected Catalog newRestCatalogWithDataToken(Map<String, String> extraOptions) {
    tenant = Tenant.onS3(CREDENTIAL_SECONDS);
    restCatalog = tenant.connect(extraOptions);
    return restCatalog;
  }

  @Override
  protected RESTToken getDataTokenFromRestServer(Identifier table) {
    GetTableTokenResponse response = restCatalog.api().loadTableToken(table);
    return new RESTToken(response.getToken(), response.getExpiresAtMillis());
  }

  @Override
  protected void revokeDatabasePermission(String database) {
    tenant.lockOut(database);
  }

  @Override
  protected void revokeTablePermission(Identifier table) {
    tenant.disown("TABLE", table);
  }

  @Override
  protected void revokeViewPermission(Identifier view) {
    tenant.disown("VIEW", view);
  }

  @Override
  protected void authTableColumns(Identifier table, List<String> columns) {
    tenant.limitColumns(table, columns);
  }

  @Override
  protected void setRowFilter(Identifier table, List<Predicate> filters) {
    tenant.dropPolicies(table, "ROW_FILTER");
    if (filters != null) tenant.filterRows(table, PredicateBuilder.and(filters));
  }

  @Override
  protected void setColumnMasking(Identifier table, Map<String, Transform> masks) {
    tenant.dropPolicies(table, "COLUMN_MASKING");
    masks.forEach((column, transform) -> tenant.mask(table, column, transform));
  }

  // The last three hooks plant made-up state in the mock, and no public route does that. The server goes on giving
  // its real answers, so a test that depends on the planted value fails, and is listed in Exclusions.

  @Override
  protected void setDataTokenToRestServerForMock(Identifier table, RESTToken token) {}

  @Override
  protected void resetDataTokenOnRestServer(Identifier table) {}

  @Override
  protected void updateSnapshotOnRestServer(
      Identifier table, Snapshot snapshot, long records, long bytes, long files, long lastFileTime) {}
}
