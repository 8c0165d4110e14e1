package lakeward.engines.mixed;

import static lakeward.engines.Reader.NARROWED;
import static lakeward.engines.Reader.UNGRANTED;
import static lakeward.engines.Reader.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lakeward.engines.Lakeward;
import lakeward.engines.Outcome;
import lakeward.engines.Reader;
import lakeward.engines.Store;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Whom each release lets read, on each kind of store, whatever options the reader sets. */
class RefusedReadersTest {
  private static final Lakeward ADMIN = Lakeward.admin();
  private static final Map<String, String> UNGUARDED = Map.of("query-auth.enabled", "false");

  static Stream<Arguments> releasesAndStores() {
    return Stream.of(Release.values()).flatMap(release -> Stream.of(Store.values()).map(store -> Arguments.of(release, store)));
  }

  @ParameterizedTest
  @MethodSource("releasesAndStores")
  void onlyThoseWhoGetKeysRead(Release release, Store store) throws Throwable {
    String catalog = store.createCatalog(ADMIN, "mixed");
    String route = ADMIN.tableRoute(catalog, "default", "t");
    release.connect(store.clientOptions(ADMIN, catalog)).create("t", false);
    Client writer = release.connect(new Reader(store, catalog).may("UPDATE", "t").options());
    writer.insert("t", 1);
    writer.insert("t", 2);
    ADMIN.post(route + "/tags", Map.of("tagName", "before"));
    ADMIN.post(route + "/branches", Map.of("branch", "draft", "fromTag", "before"));
    String path = ADMIN.get(route).get("path").getAsString();

    Reader reader = new Reader(store, catalog).mayList();
    Client own = release.connect(reader.optionsWithoutTokens());
    expectEveryReadRefused(own, path, UNGRANTED);

    reader.may("SELECT", "t");
    assertThat(own.read("t")).containsExactlyInAnyOrder(1, 2);

    Map<String, ?> guard = Map.of("action", "setOption", "key", "query-auth.enabled", "value", "true");
    for (String branch : List.of("", "$branch_draft")) ADMIN.post(route + branch, Map.of("changes", List.of(guard)));
    reader.filter("t");
    expectEveryReadRefused(own, path, NARROWED);
    assertThatThrownBy(() -> own.read("t")).hasStackTraceContaining(NARROWED);
    assertThatThrownBy(() -> own.read("t$partitions")).hasStackTraceContaining(NARROWED);
    assertThatThrownBy(() -> own.countPartitions("t")).hasStackTraceContaining(NARROWED);

    Client trusted = release.connect(reader.trustedOptions());
    // Release 1.3 would ask for the rules, and discard them.
    if (release == Release.V1_3) expectEveryReadRefused(trusted, path, NARROWED);
    else assertThat(trusted.read("t")).containsExactly(1);
  }

  @ParameterizedTest
  @EnumSource
  void anExternalTableIsReadOnlyOnceGranted(Release release) throws Throwable {
    String catalog = ADMIN.createCatalog("mixed");
    Map<String, ?> schema =
        Map.of(
            "fields", List.of(Map.of("id", 0, "name", "id", "type", "INT")),
            "options", Map.of("path", "file://" + Lakeward.scratchDirectory()));
    ADMIN.post(
        ADMIN.routes(catalog) + "/databases/default/tables",
        Map.of("identifier", Map.of("database", "default", "object", "t"), "schema", schema));
    release.connect(ADMIN.clientOptions(catalog)).insert("t", 1);
    Reader reader = new Reader(Store.DISK, catalog).mayList();
    Client own = release.connect(reader.options());

    assertThat(own.columns("t")).containsExactly("id");
    assertThatThrownBy(() -> own.read("t")).hasStackTraceContaining(UNGRANTED);
    reader.may("SELECT", "t");
    assertThat(own.read("t")).containsExactly(1);
  }

  private static void expectEveryReadRefused(Client client, String path, String reason) throws Exception {
    assertThat(client.listTables(null)).containsExactly("t");
    assertThat(client.columns("t")).containsExactly("id");
    Map<String, String> overrides =
        Map.of("path", path, "scan.snapshot-id", "2", "scan.tag-name", "before", "incremental-between", "1,2", "branch", "draft");
    overrides.forEach(
        (key, value) -> {
          Map<String, String> options = new HashMap<>(UNGUARDED);
          options.put(key, value);
          assertThatThrownBy(() -> client.read("t", options), key).hasStackTraceContaining(reason);
        });
    for (String table : List.of("t", "t$branch_draft", "t$manifests", "t$audit_log", "t$ro")) {
      assertThatThrownBy(() -> client.read(table, UNGUARDED), table).hasStackTraceContaining(reason);
    }
    assertThat(Outcome.of(() -> client.read("t$files", UNGUARDED))).containsPattern(reason + "|" + UNSUPPORTED);
    assertThatThrownBy(() -> client.stream("t", UNGUARDED)).hasStackTraceContaining(reason);
  }
}
