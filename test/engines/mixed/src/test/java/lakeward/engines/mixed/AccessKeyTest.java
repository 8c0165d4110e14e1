package lakeward.engines.mixed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import lakeward.engines.Lakeward;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessKeyTest {
  /** Signers disagree on how to encode these characters in a path and in a query. */
  private static final String TABLE = "größe a+b~c*";

  private final Lakeward admin = Lakeward.admin();

  @ParameterizedTest
  @CsvSource({"V1_3, default", "V1_4, default", "V1_4, openapi", "V2_1, default", "V2_1, openapi", "V2_1, openapi-v4"})
  void signedRequestsActAsTheOwnerOfTheKey(Release release, String signer) throws Throwable {
    String catalog = admin.createCatalog("signed", Map.of());
    String user = Lakeward.unique("signer");
    admin.createUser(user);
    admin.grant(catalog, "user:" + user, "CREATETABLE", Map.of("type", "DATABASE", "database", "default"));
    Lakeward.AccessKey key = admin.createAccessKey(user);
    Client client = release.connect(options(catalog, signer, key.accessKeyId(), key.secretAccessKey()));

    client.create(TABLE, false);
    client.insert(TABLE, 7);

    assertThat(client.read(TABLE)).containsExactly(7);
    assertThat(client.listTables(TABLE + "%")).containsExactly(TABLE);
    String route = admin.routes(catalog) + "/databases/default/tables/" + Lakeward.segment(TABLE);
    assertThat(admin.get(route).get("createdBy").getAsString()).isEqualTo(user);
    assertThatThrownBy(() -> release.connect(options(catalog, signer, key.accessKeyId(), "wrong")))
        .hasStackTraceContaining("NotAuthorizedException");
  }

  private Map<String, String> options(String catalog, String signer, String keyId, String secret) {
    return Map.of(
        "metastore", "rest",
        "uri", admin.uri(),
        "warehouse", catalog,
        "token.provider", "dlf",
        "dlf.signing-algorithm", signer,
        "dlf.region", "local",
        "dlf.access-key-id", keyId,
        "dlf.access-key-secret", secret);
  }
}
