package org.apache.paimon.testutils.assertj;

import org.assertj.core.api.ThrowingConsumer;

/** The two methods of paimon-test-utils that the suite links against, so that it runs without that artifact. */
public final class PaimonAssertions {
  private PaimonAssertions() {}

  public static ThrowingConsumer<? super Throwable> anyCauseMatches(String fragment) {
    return anyCauseMatches(Throwable.class, fragment);
  }

  public static ThrowingConsumer<? super Throwable> anyCauseMatches(Class<? extends Throwable> type, String fragment) {
    return thrown -> {
      for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
        if (type.isInstance(cause) && cause.getMessage() != null && cause.getMessage().contains(fragment)) return;
      }
      throw new AssertionError("No " + type.getSimpleName() + " says '" + fragment + "' in " + thrown, thrown);
    };
  }
}
