package lakeward.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers each line of JSON on standard input with one line: `{"result": …}` or `{"error": …}`. */
public final class Main {
  private static final Gson JSON =
      new GsonBuilder().serializeNulls().serializeSpecialFloatingPointValues().disableHtmlEscaping().create();

  private final Paimon paimon = new Paimon();
  private Spark spark;

  public static void main(String[] args) throws Exception {
    PrintStream replies = new PrintStream(System.out, true, UTF_8);
    System.setOut(System.err);
    Main main = new Main();
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      replies.println(JSON.toJson(main.reply(JsonParser.parseString(line).getAsJsonObject())));
    }
    System.exit(0);
  }

  private Map<String, Object> reply(JsonObject request) {
    try {
      return Collections.singletonMap("result", run(request));
    } catch (Exception | AssertionError | LinkageError | InternalError failure) {
      List<String> causes = new ArrayList<>();
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) causes.add(cause.toString());
      return Map.of("error", String.join("\n", causes));
    }
  }

  private Object run(JsonObject request) throws Exception {
    return switch (request.get("call").getAsString()) {
      case "sql" -> spark().run(request.get("statement").getAsString());
      case "configure" -> spark().configure(texts(request, "settings"));
      case "forget" -> spark().forget(request);
      case "open" -> paimon.open(request.get("catalog").getAsString(), texts(request, "options"));
      default -> paimon.run(request);
    };
  }

  /** Started on first use, since the suite of protected copies needs only the library. */
  private Spark spark() {
    if (spark == null) spark = new Spark();
    return spark;
  }

  static Map<String, String> texts(JsonObject request, String field) {
    Map<String, String> texts = new HashMap<>();
    request.getAsJsonObject(field).asMap().forEach((key, value) -> texts.put(key, value.getAsString()));
    return texts;
  }
}
