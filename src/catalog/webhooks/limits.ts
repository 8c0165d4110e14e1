export const WEBHOOK_LIMITS = {
  webhooks: 100,
  /** For the receiver's answer. */
  timeoutMs: 10_000,
  /** A delivery is given up when it is this old, or this many newer ones have been queued. */
  keptMs: 7 * 24 * 3_600_000,
  pending: 1_000_000,
  /** Deliveries that have ended stay in the log for the same time, and among this many. */
  logged: 100_000,
  attemptsLogged: 10,
} as const;
