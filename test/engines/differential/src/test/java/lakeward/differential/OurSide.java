package lakeward.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.List;

/** Lakeward's schema code, run by a script of this module that prints one JSON object a line. */
final class OurSide {
    private OurSide() {}

    static List<JsonObject> run(String input, String... scriptAndArguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("node", "--import", "tsx"));
        command.addAll(List.of(scriptAndArguments));
        Process node = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        try (var stdin = node.outputWriter(UTF_8)) {
            stdin.write(input);
        }
        try (var stdout = node.inputReader(UTF_8)) {
            List<JsonObject> lines = stdout.lines().map(line -> JsonParser.parseString(line).getAsJsonObject()).toList();
            assertThat(node.waitFor()).as("exit code of %s", command).isZero();
            return lines;
        }
    }
}
