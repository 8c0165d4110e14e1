package lakeward.engines;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;

/** The SQL that health findings offer for the table {@code health.ailing}, exactly as it is shown. */
public record HealthFixes(String engine) {
  public String of(String hint) {
    JsonObject all = JsonParser.parseString(Lakeward.environment("LAKEWARD_TEST_HEALTH_FIXES")).getAsJsonObject();
    return all.getAsJsonObject(hint).get(engine).getAsString();
  }
}
