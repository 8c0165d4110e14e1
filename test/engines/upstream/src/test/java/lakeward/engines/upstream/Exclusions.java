package lakeward.engines.upstream;

import static java.util.Map.entry;

import java.lang.reflect.Method;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.opentest4j.TestAbortedException;

/**
 * The tests of Paimon's suite that Lakeward does not pass; docs/development/testing.md says why. They still run, and are
 * reported as skipped only if they fail at the known line. Passing, or failing anywhere else, fails the build.
 */
public final class Exclusions implements InvocationInterceptor {
  /** The line of the test's own method at which it stops, and our test of the same behaviour. */
  record Exclusion(int line, String counterpart) {}

  static final Map<String, Exclusion> ALL =
      Map.ofEntries(
          entry("testSnapshotFromREST", new Exclusion(2262, "latestSnapshotCarriesTheFiguresOfItsFiles")),
          entry("testRefreshFileIOWhenExpired", new Exclusion(2180, "credentialsNearTheirEndAreRenewed")),
          entry("testDataTokenExpired", new Exclusion(2467, "credentialsNearTheirEndAreRenewed")),
          entry("testDataTokenUnExistInServer", new Exclusion(2492, "credentialsAreNotRenewedOnceAccessIsGone")),
          entry("testAllTablesAndAllPartitionsTable", new Exclusion(3414, "systemTablesShowRealOwnersAndFigures")),
          entry("testReadPartitionsTable", new Exclusion(3491, "partitionsNameWhoWroteThem")),
          entry("testRollbackSchemaFromTable", new Exclusion(2409, "aTableLoadedAfterSchemaRollbackHasTheOldSchema")),
          entry("testBranchBatchRecordsWrite", new Exclusion(2531, "aBranchStartsEmptyOrFromItsTag")),
          entry("testColumnMaskingApplyOnRead", new Exclusion(3861, "masksApplyOnReadAndKeepTheColumnType")),
          entry("testDropTableWithExternalPaths", new Exclusion(1117, "dropLeavesExternalDataPathsAlone")),
          entry("testCommitSnapshotChecksBaseUuid", new Exclusion(2298, "aCommitMustNameTheUuidOfItsBase")));

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    String test = call.getExecutable().getName();
    Exclusion exclusion = ALL.get(test);
    try {
      invocation.proceed();
    } catch (Exception | AssertionError failure) {
      if (exclusion == null || lineIn(test, failure) != exclusion.line) throw failure;
      throw new TestAbortedException("Excluded; see " + exclusion.counterpart, failure);
    }
    if (exclusion != null) throw new AssertionError(test + " passes: take it off the list of exclusions");
  }

  private static int lineIn(String method, Throwable failure) {
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (frame.getMethodName().equals(method)) return frame.getLineNumber();
    }
    return -1;
  }
}
