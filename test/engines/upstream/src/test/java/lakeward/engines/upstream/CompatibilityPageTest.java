package lakeward.engines.upstream;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.paimon.rest.LakewardRESTCatalogTest;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.annotation.Testable;

class CompatibilityPageTest {
  private static final Pattern EXCLUSION_ROW = Pattern.compile("(?m)^\\| `(test\\w+)` \\| [^|]+ \\| `(\\w+)` \\|$");

  private final String page;

  CompatibilityPageTest() throws IOException {
    page = Files.readString(Path.of("../../../docs/development/testing.md"));
  }

  @Test
  void givesTheCountOfTheSuite() {
    int all = testsOf(LakewardRESTCatalogTest.class).size();
    assertThat(page).contains("passes **%d of its %d tests**".formatted(all - Exclusions.ALL.size(), all));
  }

  @Test
  void namesEachExclusionWithAReasonAndACounterpartThatExists() {
    Map<String, String> rows = EXCLUSION_ROW.matcher(page).results().collect(toMap(r -> r.group(1), r -> r.group(2)));

    assertThat(rows.keySet()).isEqualTo(Exclusions.ALL.keySet());
    Exclusions.ALL.forEach((test, exclusion) -> assertThat(rows).containsEntry(test, exclusion.counterpart()));
    assertThat(testsOf(LakewardRESTCatalogTest.class)).containsAll(rows.keySet());
    assertThat(testsOf(CounterpartsTest.class)).containsAll(rows.values());
  }

  private static List<String> testsOf(Class<?> suite) {
    return findAnnotatedMethods(suite, Testable.class, TOP_DOWN).stream().map(Method::getName).distinct().toList();
  }
}
