import { randomInt, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Snapshot } from "../../src/generated/types.ts";
import { emptyManifestList } from "../../src/paimon/manifest/index.ts";
import type { Reply } from "./exchange.ts";
import { type Attempt, answerOf, type Commit, type Ledger, type TableLedger } from "./ledger.ts";
import { type FaultyProxy, isAcknowledgement, isRefusal, type Witness } from "./proxy.ts";

/** Where the releases of Paimon's clients differ in how they commit. */
export const HABITS = [
  { client: "java-2", sendsUuids: true, resendsOn503: true },
  { client: "java-1", sendsUuids: false, resendsOn503: true },
  { client: "python-2", sendsUuids: true, resendsOn503: false },
  { client: "python-1", sendsUuids: false, resendsOn503: false },
] as const;

export type Habits = (typeof HABITS)[number];

/** Reads a file as an engine does, without the catalog. Undefined if it is missing. */
export type ReadFile = (location: string) => Promise<string | undefined>;
export type WriteFile = (location: string, content: Uint8Array) => Promise<void>;

export interface Workplace {
  readonly proxy: FaultyProxy;
  readonly token: string;
  readonly readFile: ReadFile;
  readonly writeFile: WriteFile;
  readonly ledger: Ledger;
}

const RESENDS = 5;
const COMMITS_PER_ALTER = 400;

function backOff(tries: number): Promise<void> {
  return sleep(Math.min(10 * 2 ** tries, 1_000) * (1 + Math.random() / 5));
}

/** Commits to one table, and never gives a commit up: a streaming job would restart and offer it again. */
export class Writer {
  private readonly user: string;
  private last: Commit | undefined;

  constructor(
    private readonly place: Workplace,
    private readonly table: TableLedger,
    private readonly habits: Habits,
  ) {
    this.user = `${habits.client}-${randomUUID()}`;
  }

  async run(stop: AbortSignal): Promise<void> {
    for (let identifier = 1; !stop.aborted; identifier++) {
      await this.commit(identifier);
      if (randomInt(COMMITS_PER_ALTER) === 0) await this.alter(`${this.user}.${identifier}`);
    }
    await this.writeManifestLists();
  }

  /** `doctor` wants those of the head, which is some writer's last commit. Writing them for all would slow the run. */
  private async writeManifestLists(): Promise<void> {
    for (const { text } of this.last?.attempts ?? []) {
      const { baseManifestList, deltaManifestList }: Snapshot = JSON.parse(text);
      for (const name of [baseManifestList, deltaManifestList])
        await this.place.writeFile(`${this.table.location}/manifest/${name}`, emptyManifestList());
    }
  }

  private async commit(identifier: number): Promise<void> {
    const { ledger } = this.place;
    const counts = { recordCount: randomInt(1, 1e3), fileSizeInBytes: randomInt(1, 1e6), fileCount: randomInt(1, 9) };
    const statistics = { spec: { dt: String(randomInt(4)) }, ...counts, lastFileCreationTime: Date.now() };
    const commit: Commit = { name: `${this.user}#${identifier}`, statistics, attempts: [] };
    this.table.commits.push(commit);
    this.last = commit;

    let inDoubt: Attempt[] = [];
    for (let tries = 0; ; await backOff(tries++)) {
      const head = await this.latest();
      if (head === undefined) continue;
      const headId = Number(head?.id ?? 0);
      if (await this.anyLanded(inDoubt.filter(({ snapshotId }) => snapshotId <= headId))) {
        ledger.foundOnStorage++;
        break;
      }
      inDoubt = inDoubt.filter(({ snapshotId }) => snapshotId > headId);

      const snapshot = this.snapshotAfter(head, identifier, counts.recordCount);
      const attempt: Attempt = { snapshotId: headId + 1, text: JSON.stringify(snapshot), answers: [] };
      commit.attempts.push(attempt);
      const base = this.habits.sendsUuids ? { baseSnapshotUuid: head?.uuid ?? null } : {};
      const reply = await this.offer(attempt, { tableId: this.table.id, ...base, snapshot, statistics: [statistics] });
      if (isAcknowledgement(reply)) break;
      if (!isRefusal(reply)) inDoubt.push(attempt);
    }
    ledger.finished++;
  }

  private async offer(attempt: Attempt, body: object): Promise<Reply | undefined> {
    const { table } = this;
    const sentAt = performance.now();
    const witness: Witness = (reply) => {
      attempt.answers.push(answerOf(reply));
      if (!isAcknowledgement(reply)) return;
      table.head = Math.max(table.head, attempt.snapshotId);
      table.lastCommit = Math.max(table.lastCommit, sentAt);
    };
    for (let resends = 0; ; resends++) {
      const reply = await this.call("/commit", body, witness);
      if (reply?.status !== 503 || !this.habits.resendsOn503 || resends === RESENDS) return reply;
      await sleep(Number(reply.headers["retry-after"]) * 1_000);
    }
  }

  /** Null for an empty table, and undefined if there was no answer. */
  private async latest(): Promise<Snapshot | null | undefined> {
    const vouchedFor = this.table.head;
    const reply = await this.call("/snapshot");
    if (reply?.status !== 200 && reply?.status !== 404) return undefined;
    const head: Snapshot | null = reply.status === 200 ? JSON.parse(reply.body).snapshot.snapshot : null;
    const id = Number(head?.id ?? 0);
    if (id < vouchedFor) this.violation(`the head went back from ${vouchedFor} to ${id}`);
    this.table.head = Math.max(this.table.head, id);
    return head;
  }

  private async anyLanded(attempts: readonly Attempt[]): Promise<boolean> {
    for (const { snapshotId, text } of attempts) {
      const file = await this.place.readFile(`${this.table.location}/snapshot/snapshot-${snapshotId}`);
      if (file === undefined) this.violation(`snapshot ${snapshotId} was reported, but has no file`);
      if (file === text) return true;
    }
    return false;
  }

  private snapshotAfter(head: Snapshot | null, identifier: number, records: number): Snapshot {
    const lists = `manifest-list-${randomUUID()}`;
    return {
      version: 3,
      ...(this.habits.sendsUuids && { uuid: randomUUID() }),
      id: Number(head?.id ?? 0) + 1,
      schemaId: 0,
      baseManifestList: `${lists}-0`,
      deltaManifestList: `${lists}-1`,
      commitUser: this.user,
      commitIdentifier: identifier,
      commitKind: "APPEND",
      timeMillis: Date.now(),
      totalRecordCount: Number(head?.totalRecordCount ?? 0) + records,
      deltaRecordCount: records,
    };
  }

  private async alter(key: string): Promise<void> {
    const reply = await this.call("", { changes: [{ action: "setOption", key, value: "set" }] });
    if (reply?.status === 200) this.table.options.push(key);
  }

  private async call(route: string, body?: object, witness?: Witness): Promise<Reply | undefined> {
    const { proxy, token, ledger } = this.place;
    const message = {
      method: body ? "POST" : "GET",
      path: `/v1/default/databases/default/tables/${this.table.name}${route}`,
      headers: { authorization: `Bearer ${token}` },
      body: body && JSON.stringify(body),
    };
    const reply = await proxy.send(message, witness);
    if (!reply || reply.status >= 500) ledger.failures++;
    else if (reply.status !== 200 && !reply.body.includes('"resourceType":"SNAPSHOT"')) {
      this.violation(`a sound request got ${reply.status}: ${reply.body}`);
    }
    return reply;
  }

  private violation(what: string): void {
    this.place.ledger.violations.push(`${this.table.name}: ${what}`);
  }
}
