import { LRUCache } from "lru-cache";
import { displayName } from "../../access/caller.ts";
import { keyNamedIn } from "../../access/signatures/canonical.ts";
import type { Replica } from "../../db/replica.ts";
import { unavailable } from "../../paimon/errors.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { type Reading, readProven, readUnproven } from "./bodies.ts";
import type { Link, ReplyWatcher, UnreadBody } from "./link.ts";
import { Shares, Tally } from "./shares.ts";
import { SMALL_BODY_BYTES } from "./upload.ts";

const MAX_UNSENT_MIB = 128;
const MAX_KNOWN_KEYS = 10_000;

/** What a replica's requests share. */
export interface Admission {
  readonly replica: Replica;
  readonly users: Shares;
  /** Requests that have yet to authenticate, by address. They take nothing from the users. */
  readonly strangers: Shares;
  /** By user, the bytes of replies that wait for their clients. */
  readonly unsent: Tally;
  /**
   * Whose each bearer header was when it last authenticated. It only picks the share, and grants nothing. A signed
   * request is always a stranger's at first, since anyone can name a key.
   */
  readonly bearers: LRUCache<string, string>;
  /** The ids of access keys that have authenticated. */
  readonly keys: LRUCache<string, true>;
}

export function createAdmission(replica: Replica, maxInFlight: number): Admission {
  return {
    replica,
    users: new Shares(maxInFlight),
    strangers: new Shares(maxInFlight),
    unsent: new Tally(),
    bearers: new LRUCache({ maxSize: 2 ** 21, sizeCalculation: (_, header) => header.length + 200 }),
    keys: new LRUCache({ maxSize: MAX_KNOWN_KEYS, sizeCalculation: () => 1 }),
  };
}

/** One request's place and memory, from its arrival until its reply has gone. It refuses only before any work begins. */
export class Ticket implements ReplyWatcher {
  /** Whom the request counts against. */
  user: string | undefined;
  #isProven = false;
  #key: string | undefined;
  #shares: Shares | undefined;
  #holder = "";
  #reading: Reading | undefined;
  #unsentBytes = 0;

  constructor(
    private readonly admission: Admission,
    private readonly authorization = "",
    private readonly link?: Link,
  ) {}

  enter(): void {
    const user = this.admission.bearers.get(this.authorization);
    if (user === undefined) this.#enterAsStranger();
    else this.#enterAs(user);
  }

  prove(user: string): void {
    this.#isProven = true;
    if (user === this.user) return;
    if (/^Bearer /i.test(this.authorization)) this.admission.bearers.set(this.authorization, user);
    else if (this.#key !== undefined) this.admission.keys.set(this.#key, true);
    this.#enterAs(user);
  }

  /** Whoever holds a revoked token must not go on using its owner's share. */
  disprove(): void {
    this.admission.bearers.delete(this.authorization);
    this.user = undefined;
  }

  /** @param signer The user whose signature has been checked, if authentication itself needs the body. */
  async readBody(body: UnreadBody, signer?: string): Promise<Uint8Array> {
    if (signer !== undefined) this.prove(signer);
    const arrived = body.source.arrived?.(SMALL_BODY_BYTES);
    if (arrived) return arrived;
    const { replica } = this.admission;
    if (this.#isProven) {
      this.#reading = readProven(replica, this.#holder, body);
    } else {
      // Signed requests all pass through the strangers' places, so those are not held for as long as a sender likes.
      this.#moveTo(undefined, "");
      this.#reading = readUnproven(replica, this.link?.address ?? "", body, LIMITS.bodyBytes);
    }
    return this.#reading.bytes;
  }

  answered(): void {
    this.#reading?.release();
    if (this.link && this.#shares === this.admission.users) this.link.watchReply(this);
    else this.replyEnded();
  }

  replyQueued(bytes: number): void {
    if (this.user === undefined) return;
    this.#unsentBytes = bytes;
    this.admission.unsent.add(this.user, bytes);
  }

  replyEnded(): void {
    if (this.user !== undefined && this.#unsentBytes > 0) this.admission.unsent.add(this.user, -this.#unsentBytes);
    this.#moveTo(undefined, "");
  }

  /** A known key is checked without the database, so behind a proxy it must not queue with guesses, which need it. */
  #enterAsStranger(): void {
    const { strangers, keys } = this.admission;
    this.#key = keyNamedIn(this.authorization);
    const holder = `${this.link?.address} ${this.#key !== undefined && keys.has(this.#key)}`;
    if (!strangers.tryTake(holder)) {
      throw unavailable("The server is overloaded with requests that have yet to authenticate. Try again.");
    }
    this.#moveTo(strangers, holder);
  }

  #enterAs(user: string): void {
    const { users, unsent } = this.admission;
    this.user = user;
    if (unsent.of(user) > MAX_UNSENT_MIB * 2 ** 20) {
      const cause = `The clients of ${displayName(user)} have yet to read over ${MAX_UNSENT_MIB} MiB of replies`;
      throw unavailable(`${cause}. Try again when they have.`);
    }
    if (!users.tryTake(user)) {
      throw unavailable(
        `The server is overloaded, and ${displayName(user)} has their share of its requests. Try again.`,
      );
    }
    this.#moveTo(users, user);
  }

  #moveTo(shares: Shares | undefined, holder: string): void {
    this.#shares?.giveBack(this.#holder);
    this.#shares = shares;
    this.#holder = holder;
  }
}
