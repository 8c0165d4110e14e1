const READ = /^[\s(]*(?:select|with)\b/i;
/** Errs towards a write: `for update` counts, and so does one of these words in a string. */
const WRITE = /\b(?:insert|update|delete|merge|into|nextval|setval)\b|;/i;

export function mayWrite(statement: string): boolean {
  return !READ.test(statement) || WRITE.test(statement);
}

/** Keeps the number that `Replica.writesFinished` reports. */
export class WriteCounter {
  private count = 0;
  private stopped = false;

  /** Once the database has stopped, no two calls agree, so nothing is taken for current. */
  readonly read = (): number => (this.stopped ? ++this.count : this.count);

  finished(): void {
    this.count++;
  }

  stop(): void {
    this.stopped = true;
  }
}
