import { dirname } from "node:path";
import { messageOf } from "../../paimon/errors.ts";
import { StorageError } from "../../storage/store.ts";
import { codeOf } from "../error-code.ts";
import { inTurn, TooLate } from "./file-threads.ts";
import { monotonicNow } from "./spare-messages.ts";
import type { Arguments, CallName, Result } from "./system-calls.ts";

const CAUSES = new Map([
  ["ENOSPC", "the disk is full; free some space"],
  ["EDQUOT", "the disk quota is used up; free some space"],
  ["EACCES", "the server's user lacks permission; check the directory's owner and mode"],
  ["EPERM", "the file system does not permit it; it must be writable and support hard links"],
  ["ENOTSUP", "the file system does not support it; it must support hard links"],
  ["EROFS", "the file system is read-only"],
  ["ENAMETOOLONG", "a name in the path is too long for the file system (usually 255 bytes)"],
  ["ENOTDIR", "a part of the path is a file, not a directory"],
  ["EISDIR", "it is a directory, not a file"],
  ["ELOOP", "its links form a loop"],
]);

/** The codes with which a path says that nothing is there. */
export const MISSING = ["ENOENT", "ENOTDIR", "ENAMETOOLONG"];

/** These work in the directory that they name, and the others in the one above their path. */
const ON_DIRECTORIES: ReadonlySet<CallName> = new Set([
  "syncDirectory",
  "kindOfLink",
  "entries",
  "firstEntries",
  "makeDirectories",
  "rmdir",
  "realpath",
  "readlink",
]);

export function tolerate(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!codes.includes(codeOf(error) ?? "")) throw error;
  };
}

/** The file system turned down the one step that would have published a file. */
class Refused extends Error {}

export function refused(error: unknown): never {
  // Other codes, such as EIO from a network mount, leave the outcome open.
  const certain = CAUSES.has(codeOf(error) ?? "") || codeOf(error) === "ENOENT";
  throw certain ? new Refused(messageOf(error), { cause: error }) : error;
}

/** The file calls of one call to the store, which share a deadline. */
export class Operation {
  applied: StorageError["applied"] = "no";

  constructor(private readonly endsAt: number) {}

  /** A call whose effect, if any, readers do not see. It never starts after the deadline. */
  call<Name extends CallName>(name: Name, ...args: Arguments<Name>): Promise<Result<Name>> {
    return this.start(name, args, this.endsAt);
  }

  /** A call whose effect readers see. It never starts after the deadline. */
  change<Name extends CallName>(name: Name, ...args: Arguments<Name>): Promise<Result<Name>> {
    return this.start(name, args, this.endsAt, () => {
      this.applied = "unknown";
    });
  }

  /** A sync or a clean-up that an earlier call has made necessary, and which is therefore made however late. */
  finish<Name extends CallName>(name: Name, ...args: Arguments<Name>): Promise<Result<Name>> {
    return this.start(name, args, Infinity);
  }

  private start<Name extends CallName>(name: Name, args: Arguments<Name>, startBy: number, onStart?: () => void) {
    const [path] = args;
    return inTurn({ directory: ON_DIRECTORIES.has(name) ? path : dirname(path), startBy, onStart }, name, args);
  }
}

export type FileCalls = Pick<Operation, "call" | "change" | "finish">;

/** A system call cannot be cancelled, so the deadline abandons the work, whose later calls then do not start. */
export async function withDeadline<T>(
  deadlineMs: number,
  action: string,
  work: (disk: Operation) => Promise<T>,
): Promise<T> {
  const endsAt = monotonicNow() + deadlineMs;
  const operation = new Operation(endsAt);
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<T>((resolve, reject) => {
      const expire = (): void => {
        // A timer may fire a little early, when a call could still start.
        const left = endsAt - monotonicNow();
        if (left > 0) timer = setTimeout(expire, left);
        else reject(new TooLate());
      };
      timer = setTimeout(expire, deadlineMs);
      work(operation).then(resolve, reject);
    });
  } catch (error) {
    const cause = error instanceof Refused ? error.cause : error;
    const reason =
      cause instanceof TooLate
        ? `the disk did not answer within ${deadlineMs} ms`
        : (CAUSES.get(codeOf(cause) ?? "") ?? messageOf(cause));
    const applied = error instanceof Refused ? "no" : operation.applied;
    throw new StorageError(`Cannot ${action}: ${reason}.`, applied, { cause });
  } finally {
    clearTimeout(timer);
  }
}
