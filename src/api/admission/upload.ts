import type { Replica } from "../../db/replica.ts";
import { CatalogError, invalid, unavailable } from "../../paimon/errors.ts";
import type { BodyBudget, Claim } from "./body-budget.ts";
import type { UnreadBody } from "./link.ts";

/** Bodies up to this size need no room in a budget: the number of requests bounds them. */
export const SMALL_BODY_BYTES = 64 * 1024;
/** At this length an upload lets those ahead of it finish, rather than fill memory and be evicted. */
const TURN_BYTES = 1024 * 1024;
/** How long it waits for its turn, and again for room. */
const MAX_WAIT_MS = 5_000;
const CHECK_MS = 500;

/** Bytes buy time, of which only so much can be saved up. So a burst does not pay for a long silence. */
interface Pace {
  readonly bytesPerSecond: number;
  readonly savedMs: number;
}

/** Below this an upload times out. */
const SLOWEST: Pace = { bytesPerSecond: 1024, savedMs: 30_000 };
/** Below this an upload is the first to give way when memory runs out. */
const BRISK: Pace = { bytesPerSecond: 1024 * 1024, savedMs: 1_000 };

function extend(deadline: number, { bytesPerSecond, savedMs }: Pace, bytes: number, now: number): number {
  return Math.min(now + savedMs, Math.max(deadline, now - savedMs) + (bytes * 1_000) / bytesPerSecond);
}

function tooLarge(limit: number): CatalogError {
  const size = limit < 2 ** 20 ? `${limit / 1024} KiB` : `${limit / 2 ** 20} MiB`;
  return new CatalogError("tooLarge", `The request body is over the limit of ${size}.`);
}

function busy(): CatalogError {
  return unavailable("The server is busy with other requests' bodies, and has not applied this one. Try again.");
}

function cutShort(): never {
  throw invalid("The connection closed before the request body ended.");
}

/**
 * A body on its way in. It polls, and nothing else wakes it, since on a Worker one request cannot resolve another's
 * promise.
 */
export class Upload implements Claim {
  isWhole = false;
  /** One buffer, since a list of chunks of one byte would take a hundred times their length. */
  #buffer: Uint8Array = new Uint8Array();
  #length = 0;
  #failure: CatalogError | undefined;
  #timesOutAt: number;
  #lagsAt: number;
  #waitedMs = 0;

  constructor(
    private readonly clock: Pick<Replica, "now" | "sleep">,
    private readonly budget: BodyBudget,
    readonly holder: string,
    private readonly body: UnreadBody,
    private readonly limit: number,
  ) {
    this.#timesOutAt = clock.now() + SLOWEST.savedMs;
    this.#lagsAt = clock.now() + BRISK.savedMs;
  }

  get expectedBytes(): number {
    return this.isWhole ? this.#length : Math.max(this.#length, this.body.declaredBytes ?? this.limit);
  }

  isLagging(now: number): boolean {
    return now > this.#lagsAt;
  }

  evict(): void {
    this.#fail(busy());
  }

  /** The body stays in the budget until `release`. */
  async read(): Promise<Uint8Array> {
    if ((this.body.declaredBytes ?? 0) > this.limit) throw tooLarge(this.limit);
    try {
      await Promise.race([this.#receive(), this.#watch()]);
    } catch (error) {
      if (!(error instanceof CatalogError)) throw error;
      this.#fail(error);
    } finally {
      this.body.source.stop?.();
    }
    if (this.#failure) throw this.#failure;
    return this.#buffer.subarray(0, this.#length);
  }

  release(): void {
    this.#buffer = new Uint8Array();
    this.budget.release(this);
  }

  #fail(failure: CatalogError): void {
    this.#failure ??= failure;
    this.release();
  }

  async #watch(): Promise<void> {
    while (!this.isWhole && !this.#failure) {
      if (this.clock.now() > this.#timesOutAt) {
        const cause = `it stopped for ${SLOWEST.savedMs / 1_000} seconds, or came at under ${SLOWEST.bytesPerSecond} bytes a second`;
        const message = `The request body timed out after ${this.#length} bytes: ${cause}. Nothing was applied. Send it again.`;
        throw new CatalogError("timedOut", message);
      }
      await this.clock.sleep(CHECK_MS);
    }
  }

  async #receive(): Promise<void> {
    while (!this.#failure) {
      const chunk = await this.body.source.next().catch(cutShort);
      if (!chunk) {
        this.isWhole = true;
        return;
      }
      const length = this.#length + chunk.length;
      if (length > this.limit) throw tooLarge(this.limit);
      const now = this.clock.now();
      this.#timesOutAt = extend(this.#timesOutAt, SLOWEST, chunk.length, now);
      this.#lagsAt = extend(this.#lagsAt, BRISK, chunk.length, now);
      if (length > SMALL_BODY_BYTES) await this.#findRoom(length);
      if (!this.#failure) this.#append(chunk);
    }
  }

  async #findRoom(length: number): Promise<void> {
    if (this.#length <= TURN_BYTES && length > TURN_BYTES) {
      await this.#waitUntil((now) => this.budget.canFinish(this, now));
      this.#waitedMs = 0;
    }
    if (!(await this.#waitUntil((now) => this.budget.tryHold(this, length, now)))) throw busy();
  }

  /** The wait is the server's doing, so it does not count against the sender's pace. */
  async #waitUntil(isReady: (now: number) => boolean): Promise<boolean> {
    for (let pause = 10; !this.#failure; pause = Math.min(2 * pause, 200)) {
      const now = this.clock.now();
      if (isReady(now)) return true;
      if (this.#waitedMs >= MAX_WAIT_MS) break;
      await this.clock.sleep(pause);
      const waited = this.clock.now() - now;
      this.#waitedMs += Math.max(pause, waited);
      this.#timesOutAt += waited;
      this.#lagsAt += waited;
    }
    return false;
  }

  #append(chunk: Uint8Array): void {
    const length = this.#length + chunk.length;
    if (length > this.#buffer.length) {
      const grown = new Uint8Array(Math.max(length, Math.min(2 * this.#length, this.expectedBytes)));
      grown.set(this.#buffer.subarray(0, this.#length));
      this.#buffer = grown;
    }
    this.#buffer.set(chunk, this.#length);
    this.#length = length;
  }
}
