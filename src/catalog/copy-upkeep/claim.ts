import { and, eq, inArray, isNull, lte, or, type SQL, sql } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import { copies } from "../../db/schema/copies.ts";
import { unavailable } from "../../paimon/errors.ts";
import type { Services } from "../core/services.ts";

/** Well over a call to storage, so a deletion that began under a claim has landed before another claim begins. */
const CLAIM_MS = 60_000;
const RENEW_AFTER_MS = 10_000;

/** One replica's turn at a copy. Only its holder deletes the copy's files or queues its refresh. */
export class Claim {
  private until: number;
  private renewal: { readonly at: number; readonly done: Promise<void> };

  private constructor(
    private readonly services: Services,
    readonly copyId: string,
    private readonly firstUntil: number,
    askedAt: number,
  ) {
    this.until = firstUntil;
    this.renewal = { at: askedAt, done: Promise.resolve() };
  }

  /** The copies that meet the condition and that nobody holds. If its holder dies, a copy is due when the claim ends. */
  static async take(services: Services, where: SQL | undefined, limit: number): Promise<Claim[]> {
    const { db } = services;
    const isFree = and(where, or(isNull(copies.claimedUntil), lte(copies.claimedUntil, fromNow(0))));
    const free = await db.select({ id: copies.id }).from(copies).where(isFree).orderBy(copies.dueAt).limit(limit);
    if (free.length === 0) return [];
    const askedAt = services.now();
    const taken = await db
      .update(copies)
      .set({ claimedUntil: fromNow(CLAIM_MS), dueAt: fromNow(CLAIM_MS + 1_000) })
      .where(
        and(
          isFree,
          inArray(
            copies.id,
            free.map(({ id }) => id),
          ),
        ),
      )
      .returning({ id: copies.id, until: copies.claimedUntil });
    return taken.map(({ id, until }) => new Claim(services, id, until ?? 0, askedAt));
  }

  /** A condition on `copies`. */
  get isHeld(): SQL | undefined {
    return and(eq(copies.id, this.copyId), eq(copies.claimedUntil, this.until));
  }

  /** Call it before each deletion. It throws if the claim has been lost. */
  hold(): Promise<void> {
    const now = this.services.now();
    if (Math.abs(now - this.renewal.at) > RENEW_AFTER_MS)
      this.renewal = { at: now, done: this.renewal.done.then(() => this.renew()) };
    return this.renewal.done;
  }

  /** A copy that was marked meanwhile stays due. */
  async release(dueAt: number | null, changes: { sweepAt?: number | null } = {}): Promise<void> {
    const marked = sql`case when ${copies.dueAt} < ${this.firstUntil}::bigint then ${copies.dueAt} end`;
    await this.services.db
      .update(copies)
      .set({ ...changes, claimedUntil: null, dueAt: sql`least(${marked}, ${dueAt}::bigint)` })
      .where(this.isHeld);
  }

  private async renew(): Promise<void> {
    const [row] = await this.services.db
      .update(copies)
      .set({ claimedUntil: fromNow(CLAIM_MS) })
      .where(this.isHeld)
      .returning({ until: copies.claimedUntil });
    if (!row?.until) throw unavailable("Another replica has taken the protected copy over.");
    this.until = row.until;
  }
}
