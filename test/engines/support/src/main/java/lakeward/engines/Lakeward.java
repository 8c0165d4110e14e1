package lakeward.engines;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The server under test, as one caller sees it through the public HTTP API. */
public record Lakeward(String uri, String token) {
  private static final Gson GSON = new Gson();
  private static final HttpClient HTTP = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public record AccessKey(String accessKeyId, String secretAccessKey) {}

  /** Any answer outside 2xx. */
  public static final class Refusal extends RuntimeException {
    public final int status;

    Refusal(HttpResponse<String> response) {
      super(response.request() + " answered " + response.statusCode() + ": " + response.body());
      status = response.statusCode();
    }
  }

  public static Lakeward admin() {
    return new Lakeward(environment("LAKEWARD_URI"), environment("LAKEWARD_ADMIN_TOKEN"));
  }

  public static String environment(String name) {
    String value = System.getenv(name);
    if (value == null) throw new IllegalStateException(name + " is not set: run this with `npm run test:engines`");
    return value;
  }

  /** A name that no other test uses. All suites share one server. */
  public static String unique(String stem) {
    return stem + "_" + UUID.randomUUID().toString().substring(0, 8);
  }

  /** A new directory that the server sees too, outside its data directory. It is removed after the run. */
  public static Path scratchDirectory() {
    try {
      return Files.createTempDirectory(Path.of(environment("LAKEWARD_TEST_DIR")), "java");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String segment(String name) {
    return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
  }

  /** Creates a catalog on the server's disk, and returns its name. */
  public String createCatalog(String stem) {
    return createCatalog(stem, Map.of());
  }

  /** {@code settings} are further fields of the request, such as {@code defaultDatabase}. */
  public String createCatalog(String stem, Map<String, ?> settings) {
    String name = unique(stem);
    post("/admin/v1/catalogs", with(settings, Map.of("name", name)));
    return name;
  }

  /** Creates a catalog on MinIO that hands out temporary keys, and returns its name. */
  public String createS3Catalog(String stem) {
    return createS3Catalog(stem, Map.of(), 3 * 3600);
  }

  public String createS3Catalog(String stem, Map<String, ?> settings, int keyLifetimeSeconds) {
    Map<String, ?> vending = Map.of("type", "sts", "durationSeconds", keyLifetimeSeconds);
    return createOnMinio(stem, settings, Map.of("vending", vending));
  }

  /** Creates a catalog on MinIO whose engines bring their own keys, and returns its name. */
  public String createS3CatalogWithoutVending(String stem) {
    return createS3CatalogWithoutVending(stem, Map.of());
  }

  public String createS3CatalogWithoutVending(String stem, Map<String, ?> settings) {
    return createOnMinio(stem, settings, Map.of());
  }

  /** Has a catalog on MinIO begin to hand out temporary keys. */
  public void startVending(String catalog) {
    Map<String, ?> storage = with(minio(), Map.of("vending", Map.of("type", "sts")));
    send("PATCH", "/admin/v1/catalogs/" + segment(catalog), Map.of("storage", storage));
  }

  /** A new place in MinIO's bucket. */
  public static String onMinio(String scheme, String stem) {
    return scheme + "://" + environment("LAKEWARD_TEST_S3_BUCKET") + "/" + unique(stem);
  }

  private String createOnMinio(String stem, Map<String, ?> settings, Map<String, ?> storageSettings) {
    Map<String, ?> place = Map.of("warehouse", onMinio("s3", stem), "storage", with(minio(), storageSettings));
    return createCatalog(stem, with(place, settings));
  }

  private static Map<String, ?> minio() {
    return Map.of(
        "type", "minio",
        "endpoint", environment("LAKEWARD_TEST_S3_ENDPOINT"),
        "region", environment("LAKEWARD_TEST_S3_REGION"),
        "credentials",
            Map.of(
                "type", "static",
                "accessKeyId", environment("LAKEWARD_TEST_S3_ACCESS_KEY"),
                "secretAccessKey", environment("LAKEWARD_TEST_S3_SECRET_KEY")));
  }

  /** {@code resource} is the management API's: {@code type}, and {@code database}, {@code table} and so on. */
  public void grant(String catalog, String principal, String access, Map<String, ?> resource) {
    Map<String, ?> grant = Map.of("principal", principal, "access", access, "resource", resource);
    post(routes(catalog) + "/permissions/grant", grant);
  }

  /** {@code columns} holds {@code columnNames} or {@code excludedColumnNames}. */
  public void grantColumns(String catalog, String principal, String database, String table, Map<String, ?> columns) {
    Map<String, ?> resource = Map.of("type", "COLUMN", "database", database, "table", table);
    post(
        routes(catalog) + "/permissions/grant",
        Map.of("principal", principal, "access", "SELECT", "resource", resource, "columns", columns));
  }

  /** Creates a user without any grant, and returns the server as that user sees it. */
  public Lakeward createUser(String name) {
    post("/admin/v1/users", Map.of("name", name));
    return withNewToken(name, Map.of());
  }

  /** The server as a user sees it through a new token that is trusted to apply their rules. */
  public Lakeward trust(String user) {
    return withNewToken(user, Map.of("trusted", true));
  }

  private Lakeward withNewToken(String user, Map<String, ?> settings) {
    return new Lakeward(uri, post("/admin/v1/users/" + segment(user) + "/tokens", settings).get("token").getAsString());
  }

  public AccessKey createAccessKey(String user) {
    return GSON.fromJson(post("/admin/v1/users/" + segment(user) + "/access-keys", Map.of()), AccessKey.class);
  }

  /** The options with which a Paimon client opens a catalog as this caller. The map may be changed. */
  public Map<String, String> clientOptions(String catalog) {
    return new HashMap<>(
        Map.of("metastore", "rest", "uri", uri, "warehouse", catalog, "token.provider", "bear", "token", token));
  }

  /** Where a catalog's Paimon routes start: {@code /v1/PREFIX}. */
  public String routes(String catalog) {
    JsonObject config = get("/v1/config?warehouse=" + segment(catalog));
    return "/v1/" + config.getAsJsonObject("defaults").get("prefix").getAsString();
  }

  public String tableRoute(String catalog, String database, String table) {
    return routes(catalog) + "/databases/" + segment(database) + "/tables/" + segment(table);
  }

  public JsonObject get(String path) {
    return send("GET", path, null);
  }

  public JsonObject post(String path, Object body) {
    return send("POST", path, body);
  }

  /** Repeats a POST with each page's token, and gathers the array {@code field} of all pages. */
  public JsonArray postPaged(String path, Map<String, ?> body, String field) {
    JsonObject page = post(path, body);
    JsonArray items = page.getAsJsonArray(field);
    JsonElement next = page.get("nextPageToken");
    if (!next.isJsonNull()) items.addAll(postPaged(path, with(body, Map.of("pageToken", next)), field));
    return items;
  }

  /** Where the server's records of a database differ from its files, statistics included. */
  public JsonArray doctor(String catalog, String database) {
    Map<String, ?> scope = Map.of("catalog", catalog, "database", database, "statistics", true);
    return postPaged("/admin/v1/doctor", scope, "findings");
  }

  /** A table's events of some types, each as its commit kind or type, record change, and partitions. */
  public List<String> events(String catalog, String database, String table, String types) {
    String query = "?database=%s&table=%s&types=%s".formatted(segment(database), segment(table), types);
    return get("/admin/v1/catalogs/" + segment(catalog) + "/events" + query).getAsJsonArray("events").asList().stream()
        .map(event -> summary(event.getAsJsonObject()))
        .toList();
  }

  private static String summary(JsonObject event) {
    JsonObject data = event.getAsJsonObject("data");
    List<JsonElement> partitions =
        data.has("partition") ? List.of(data.get("partition")) : data.getAsJsonArray("partitions").asList();
    List<String> values =
        partitions.stream()
            .flatMap(partition -> partition.getAsJsonObject().getAsJsonObject("values").asMap().values().stream())
            .map(JsonElement::getAsString)
            .sorted()
            .toList();
    if (!data.has("commitKind")) return event.get("type").getAsString() + " " + values;
    return "%s %+d %s".formatted(data.get("commitKind").getAsString(), data.get("recordChange").getAsLong(), values);
  }

  public JsonObject delete(String path) {
    return send("DELETE", path, null);
  }

  /** Sends {@code body} (a map, record or JSON tree; null for none) as JSON. An empty answer is an empty object. */
  public JsonObject send(String method, String path, Object body) {
    BodyPublisher content = body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(GSON.toJson(body));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(uri + path))
            .method(method, content)
            .header("Authorization", "Bearer " + token)
            .header("Content-Type", "application/json")
            .timeout(Duration.ofMinutes(2))
            .build();
    try {
      HttpResponse<String> response = HTTP.send(request, BodyHandlers.ofString());
      if (response.statusCode() / 100 != 2) throw new Refusal(response);
      return response.body().isEmpty() ? new JsonObject() : JsonParser.parseString(response.body()).getAsJsonObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private static Map<String, Object> with(Map<String, ?> fields, Map<String, ?> more) {
    Map<String, Object> all = new HashMap<>(fields);
    all.putAll(more);
    return all;
  }
}
