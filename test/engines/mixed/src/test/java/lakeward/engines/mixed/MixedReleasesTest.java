package lakeward.engines.mixed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import lakeward.engines.Lakeward;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Releases from 2.0 on name the snapshot they build on by its uuid; older ones know no uuid. */
class MixedReleasesTest {
  private final Lakeward admin = Lakeward.admin();
  private final String catalog = admin.createCatalog("mixed", Map.of());
  private final List<Client> clients = new ArrayList<>();

  @BeforeEach
  void connectOldAndNewAlternately() throws Throwable {
    for (Release release : List.of(Release.V1_3, Release.V2_1, Release.V1_4, Release.V2_0)) {
      Client client = release.connect(admin.clientOptions(catalog));
      assertThat(client.jar()).isEqualTo(release.jar);
      clients.add(client);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void releasesWriteInTurn(boolean primaryKey) throws Exception {
    clients.get(primaryKey ? 0 : 1).create("t", primaryKey);

    for (int id = 0; id < 8; id++) clients.get(id % 4).insert("t", id);

    assertAllRead(range(8));
  }

  @Test
  void eachReleaseWritesAfterAnotherHasRolledBack() throws Exception {
    clients.get(0).create("t", false);
    clients.get(0).insert("t", 0);

    for (int id = 1; id <= 4; id++) {
      Client previous = clients.get(id - 1);
      Client next = clients.get(id % 4);
      next.insert("t", -1);
      previous.insert("t", -2);
      previous.rollBack("t", id);
      next.insert("t", id);
    }

    assertAllRead(range(5));
    assertThat(recordCount()).isEqualTo(5);
  }

  @Test
  void racingReleasesLoseAndRepeatNoCommit() throws Exception {
    clients.get(0).create("t", false);
    List<Callable<Void>> inserts = new ArrayList<>();
    for (int id : range(20)) {
      inserts.add(
          () -> {
            clients.get(id % 4).insert("t", id);
            return null;
          });
    }

    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<Void> insert : threads.invokeAll(inserts)) insert.get();
    } finally {
      threads.shutdown();
    }

    assertAllRead(range(20));
    assertThat(recordCount()).isEqualTo(20);
  }

  private void assertAllRead(List<Integer> ids) throws Exception {
    for (Client client : clients) assertThat(client.read("t")).as(client.jar()).containsExactlyInAnyOrderElementsOf(ids);
  }

  private int recordCount() {
    String route = admin.routes(catalog) + "/databases/default/tables/t/snapshot";
    return admin.get(route).getAsJsonObject("snapshot").get("recordCount").getAsInt();
  }

  private static List<Integer> range(int end) {
    return IntStream.range(0, end).boxed().toList();
  }
}
