/** Where the server's log goes. A pino logger fits. */
export type Log = Readonly<
  Record<"debug" | "info" | "warn" | "error", (fields: Record<string, unknown>, message: string) => void>
>;
