package lakeward.engines.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import lakeward.engines.Lakeward;
import org.apache.paimon.table.FormatTable;
import org.junit.jupiter.api.Test;

/** What a Hive-style client declares through the DLF API, Spark reads through Paimon's. */
class DlfTest extends SparkCase {
  private static final Lakeward.AccessKey KEY = ADMIN.createAccessKey("admin");
  private static final String PARQUET = "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe";

  @Test
  void sparkReadsTheRegisteredPartitionsOfAParquetTable() throws Exception {
    Map<String, ?> storage =
        Map.of("Cols", List.of(Map.of("Name", "id", "Type", "int")), "SerDeInfo", Map.of("SerializationLib", PARQUET));
    List<?> keys = List.of(Map.of("Name", "city", "Type", "string"));
    post("", "TableInput", Map.of("TableName", "t", "Sd", storage, "PartitionKeys", keys));

    String root = ((FormatTable) JAVA.getTable(id("t"))).location();
    String elsewhere = "file:" + Lakeward.scratchDirectory().resolve("lima");
    List<String> directories = List.of(root + "/city=Oslo", elsewhere, root + "/city=Rome");
    for (String directory : directories) {
      int id = directories.indexOf(directory);
      SQL.run("INSERT OVERWRITE DIRECTORY '" + directory + "' USING parquet SELECT " + id + " AS id");
    }
    Map<String, ?> lima = Map.of("Values", List.of("Lima"), "Sd", Map.of("Location", elsewhere));
    post("/partitions/batchcreate", "PartitionInputs", List.of(Map.of("Values", List.of("Oslo")), lima));

    SQL.expect("SELECT * FROM t", "0|Oslo", "1|Lima");
  }

  private void post(String route, String field, Object value) throws Exception {
    String path = "/api/metastore/catalogs/databases/tables" + route;
    String body = new Gson().toJson(Map.of("DatabaseName", database, "TableName", "t", field, value));
    String date = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    String canonical = String.join("\n", "POST", path, "", "x-acs-date:" + date, "", "x-acs-date", sha256(body));
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(KEY.secretAccessKey().getBytes(UTF_8), "HmacSHA256"));
    byte[] signature = mac.doFinal(("ACS3-HMAC-SHA256\n" + sha256(canonical)).getBytes(UTF_8));
    String proof =
        "ACS3-HMAC-SHA256 Credential=%s,SignedHeaders=x-acs-date,Signature=%s"
            .formatted(KEY.accessKeyId(), HexFormat.of().formatHex(signature));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(ADMIN.uri() + path))
            .version(HttpClient.Version.HTTP_1_1)
            .headers("x-acs-date", date, "x-acs-content-sha256", sha256(body), "authorization", proof)
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> reply = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
  }

  private static String sha256(String text) throws Exception {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
  }
}
