package lakeward.engines;

import java.util.Map;

/** Where a catalog keeps its files, and how engines get at them. */
public enum Store {
  DISK,
  VENDED_KEYS,
  OWN_KEYS;

  public String createCatalog(Lakeward admin, String stem) {
    return switch (this) {
      case DISK -> admin.createCatalog(stem);
      case VENDED_KEYS -> admin.createS3Catalog(stem);
      case OWN_KEYS -> admin.createS3CatalogWithoutVending(stem);
    };
  }

  /** The options with which a Paimon client opens such a catalog as this user. The map may be changed. */
  public Map<String, String> clientOptions(Lakeward user, String catalog) {
    Map<String, String> options = user.clientOptions(catalog);
    if (this == OWN_KEYS) {
      options.put("s3.access-key", Lakeward.environment("LAKEWARD_TEST_S3_ACCESS_KEY"));
      options.put("s3.secret-key", Lakeward.environment("LAKEWARD_TEST_S3_SECRET_KEY"));
    }
    return options;
  }
}
