package lakeward.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.paimon.catalog.Catalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lakeward and Paimon give the same schema or both refuse, and Paimon loads whatever Lakeward accepts. */
class SchemaDifferentialTest {
    private static final String ACCEPTED = "both accepted";
    private static final String REFUSED = "both refused";
    private static final int MISMATCHES_SHOWN = 40;

    @TempDir Path directory;

    @Test
    void randomTablesAndChanges() throws Exception {
        String seed = System.getenv().getOrDefault("LAKEWARD_TEST_SEED", "1");
        String tables = System.getenv().getOrDefault("LAKEWARD_TEST_TABLES", "2000");
        compare("Random requests of seed " + seed, OurSide.run("", "requests.ts", "random", seed, tables));
    }

    @Test
    void everyTypeWithEveryCastDefaultFormatAndIndex() throws Exception {
        compare("Every type", OurSide.run("", "requests.ts", "types"));
    }

    @Test
    void eachDeliberateDifferenceIsOne() throws Exception {
        JavaSide java = new JavaSide(directory);
        assertThat(OurSide.run("", "requests.ts", "differences"))
                .isNotEmpty()
                .allSatisfy(example -> assertThat(verdict(java, example))
                        .isEqualTo("deliberate (" + example.get("name").getAsString() + ")"));
    }

    private void compare(String title, List<JsonObject> requests) throws Exception {
        JavaSide java = new JavaSide(directory);
        Map<String, Integer> counts = new TreeMap<>();
        List<String> mismatches = new ArrayList<>();
        for (JsonObject request : requests) {
            try {
                counts.merge(verdict(java, request), 1, Integer::sum);
            } catch (AssertionError mismatch) {
                mismatches.add(mismatch.getMessage() + "\n  " + request);
            }
        }
        System.out.printf("%s: %d requests, %d mismatches, %s%n", title, requests.size(), mismatches.size(), counts);
        mismatches.stream().limit(MISMATCHES_SHOWN).forEach(System.out::println);
        assertThat(mismatches.size()).as("mismatches").isZero();
        assertThat(counts.get(ACCEPTED)).as(ACCEPTED).isGreaterThan(requests.size() / 5);
        assertThat(counts.get(REFUSED)).as(REFUSED).isGreaterThan(requests.size() / 5);
    }

    private static String verdict(JavaSide java, JsonObject request) {
        JsonObject ours = null;
        if (request.has("accepted")) {
            String file = request.get("accepted").getAsString();
            ours = withoutTime(file);
            try {
                java.load(file);
            } catch (RuntimeException failure) {
                throw new AssertionError("Java cannot load our schema: " + failure);
            }
        }
        JsonObject theirs;
        try {
            theirs = withoutTime(java.apply(request).toString());
        } catch (Exception refusal) {
            boolean alike = ours == null && sameKindOfRefusal(request, refusal);
            return alike ? REFUSED : deliberate(request, "Java refused: " + refusal);
        }
        return theirs.equals(ours) ? ACCEPTED : deliberate(request, "Java gave " + theirs);
    }

    private static String deliberate(JsonObject request, String mismatch) {
        if (!request.has("difference")) {
            throw new AssertionError(mismatch);
        }
        return "deliberate (" + request.get("difference").getAsString() + ")";
    }

    /** Engines act on these three errors. With several changes, either side may report another one first. */
    private static boolean sameKindOfRefusal(JsonObject request, Exception refusal) {
        if (!request.has("changes") || request.getAsJsonArray("changes").size() > 1) {
            return true;
        }
        String kind = request.getAsJsonObject("refused").get("kind").getAsString();
        if (refusal instanceof Catalog.ColumnNotExistException) {
            return kind.equals("notFound");
        }
        if (refusal instanceof Catalog.ColumnAlreadyExistException) {
            return kind.equals("alreadyExists");
        }
        return !String.valueOf(refusal.getMessage()).contains("cannot be converted to") || kind.equals("illegalState");
    }

    private static JsonObject withoutTime(String schemaFile) {
        JsonObject schema = JsonParser.parseString(schemaFile).getAsJsonObject();
        schema.remove("timeMillis");
        return schema;
    }
}
