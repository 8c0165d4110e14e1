import { messages, type PGlite, protocol } from "@electric-sql/pglite";
import { stoppedBy } from "./backend.ts";

export type Reply = messages.BackendMessage;

const SYNC = protocol.serialize.sync();

/**
 * Postgres's wire protocol, spoken to PGlite within the call.
 *
 * After a PANIC, which a full disk causes, PGlite spins for ever on the next message. So messages go in one by one, and
 * none follows a PANIC. Only a new start, which recovers from the log, helps.
 */
export class Wire {
  crash: Error | undefined;
  private readonly parser = new protocol.Parser();

  constructor(
    private readonly pglite: PGlite,
    private readonly onCrash: (error: Error) => void,
  ) {}

  /** Throws the error that Postgres answers with. */
  send(message: Uint8Array): Reply[] {
    if (this.crash) throw this.crash;
    const replies: Reply[] = [];
    const onRawData = (data: Uint8Array): void => this.parser.parse(data.slice(), (reply) => replies.push(reply));
    this.pglite.execProtocolRawStream(message, { syncToFs: false, onRawData }).catch((error) => this.stop(`${error}`));
    const errors = replies.filter((reply) => reply instanceof messages.DatabaseError);
    const fatal = errors.find(({ severity }) => severity === "PANIC" || severity === "FATAL");
    if (fatal) throw this.stop(fatal.message);
    if (errors[0]) throw errors[0];
    return replies;
  }

  /** Ends a statement, failed or not, and commits it unless a transaction is open. */
  sync(): void {
    if (!this.send(SYNC).some(({ name }) => name === "readyForQuery")) throw this.stop("it did not answer");
  }

  private stop(reason: string): Error {
    if (!this.crash) {
      this.crash = stoppedBy(reason);
      this.onCrash(this.crash);
    }
    return this.crash;
  }
}
