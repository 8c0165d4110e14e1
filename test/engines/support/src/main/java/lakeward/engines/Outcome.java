package lakeward.engines;

import java.util.concurrent.Callable;

public final class Outcome {
  private Outcome() {}

  /** All that a user is shown of a query: its rows, or the messages of its failure and of each cause. */
  public static String of(Callable<?> query) {
    try {
      return "Rows: " + query.call();
    } catch (Exception failure) {
      StringBuilder messages = new StringBuilder();
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) messages.append(cause).append('\n');
      return messages.toString();
    }
  }
}
