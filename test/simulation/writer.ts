import type { Snapshot } from "../../src/generated/types.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import type { Reply } from "./calls.ts";
import type { Cluster } from "./cluster.ts";
import { commitCall, isHead, latestCall, versionIn } from "./commits.ts";
import { locationOf } from "./maintenance/data-files.ts";
import type { Attempt, Branch } from "./model.ts";
import { type Contents, deltasBetween, manifestsOf, nextContents, statisticsOf, type Version } from "./snapshots.ts";
import type { Stage } from "./stage.ts";

const RETRIES = 5;
const RESENDS = 3;
const AGE_MS = 3 * 24 * 3_600_000;

/** Commits as Paimon's clients do. An old one sends no uuids, and deletes its manifests when it is told `false`. */
export class Writer {
  private commits = 0;

  constructor(
    private readonly stage: Stage,
    private readonly user: string,
    private readonly isOld: boolean,
  ) {}

  /** Writes the files of a commit, which appends unless `contents` says otherwise. */
  prepare(
    branch: Branch,
    parent: Version | undefined,
    begunAt: number,
    contents?: (name: string) => Contents,
  ): Attempt {
    const { world, inspector, storage } = this.stage;
    const { table } = branch;
    const id = (parent?.id ?? 0) + 1;
    const name = `${this.user}-${table.attempts.length}`;
    const before = parent?.files ?? [];
    const names = Array.from({ length: table.isAgeing ? 4 : 1 }, (_, at) => `${name}-${at}`);
    const { kind, files } = contents?.(name) ?? nextContents(world.random, table.partitioned, before, names);
    const snapshot: Snapshot = {
      version: 3,
      ...(!this.isOld && { uuid: world.random.uuid() }),
      id,
      schemaId: inspector.ids(branch, "schema").at(-1) ?? 0,
      baseManifestList: `${name}-base`,
      deltaManifestList: name,
      commitUser: this.user,
      commitIdentifier: this.commits,
      commitKind: kind,
      timeMillis: world.now - (table.isAgeing ? AGE_MS : 0),
      totalRecordCount: statisticsOf(files).recordCount,
    };
    const base = this.isOld ? {} : { baseSnapshotUuid: parent?.snapshot.uuid ?? null };
    const request = { tableId: table.id, ...base, snapshot, statistics: deltasBetween(before, files) };
    const version = { id, snapshot, text: stringifyJson(snapshot), parent, files };
    const attempt: Attempt = { ...version, request, branch, begunAt, state: "open", busyUntil: 0 };
    table.attempts.push(attempt);
    table.versions.set(attempt.text, attempt);
    if (table.state === "purged") return attempt;
    for (const [file, text] of manifestsOf(attempt)) storage.files.set(`${table.root}/manifest/${file}`, text);
    for (const file of table.isMaintained ? files : [])
      if (!before.includes(file)) storage.files.set(locationOf(table, file), "x".repeat(file.bytes));
    return attempt;
  }

  private async send(attempt: Attempt, address: string): Promise<Reply<{ success: boolean }>> {
    const { cluster, world, storage } = this.stage;
    for (let sent = 1; ; sent++) {
      const reply = await cluster.send(commitCall(this.stage, attempt, address));
      if (this.isOld && reply.body?.success === false) {
        for (const [file] of manifestsOf(attempt))
          storage.files.delete(`${attempt.branch.table.root}/manifest/${file}`);
      }
      if (reply.status !== 503 || sent === RESENDS) return reply;
      await world.sleep(1_000);
    }
  }

  /** Before a retry, the files tell whether an earlier attempt has landed. A missing one makes the writer give up. */
  private mayRetry(branch: Branch, last: Attempt, head: Version | undefined): boolean {
    for (let id = last.id; id <= (head?.id ?? 0); id++) {
      const found = this.stage.inspector.stored(branch, id)?.snapshot;
      if (!found || (found.commitUser === this.user && found.commitIdentifier === this.commits)) return false;
    }
    return true;
  }

  /** Holds a commit back until its base has been replaced by another snapshot of the same id, if that happens soon. */
  private async lurk({ branch, parent }: Attempt, longest: number): Promise<void> {
    const { world } = this.stage;
    const earliest = branch.heads.length + world.random.pick([0, 0, 0, 3]);
    const isReplaced = (): boolean => branch.head !== parent && branch.head?.id === parent?.id;
    const until = world.now + longest;
    while (world.now < until && !(isReplaced() && branch.heads.length > earliest))
      await world.sleep(Math.ceil(longest / 200));
  }

  /** Commits past the server, as an engine with a filesystem catalog does. */
  commitDirectly(branch: Branch): void {
    const { world, inspector, storage } = this.stage;
    this.commits++;
    const version = this.prepare(branch, inspector.stored(branch, inspector.ids(branch).at(-1) ?? 0), world.now);
    world.note(`${this.user} writes snapshot ${version.id} directly`);
    storage.files.set(`${branch.root}/snapshot/snapshot-${version.id}`, version.text);
    storage.files.set(`${branch.root}/snapshot/LATEST`, String(version.id));
    branch.unadopted.push(version);
  }

  /** Commits through another deployment, whose answer must hold as well as the owner's. */
  async commitThrough(guest: Cluster, branch: Branch): Promise<void> {
    const { world, inspector } = this.stage;
    this.commits++;
    const attempt = this.prepare(branch, inspector.stored(branch, inspector.ids(branch).at(-1) ?? 0), world.now);
    const { body } = await guest.send<{ success: boolean }>({
      ...commitCall(this.stage, attempt, branch.address),
      watch: undefined,
    });
    if (!body) return;
    const isThere = inspector.text(branch, attempt.id) === attempt.text;
    world.check(body.success === isThere, "true answers", `A guest answered ${body.success} to commit ${attempt.id}.`);
    attempt.answer = body.success;
  }

  /** True if the server acknowledged it. */
  async commit(branch: Branch, thinkFor = 0, lurkFor = 0): Promise<boolean> {
    const { cluster, world } = this.stage;
    const { address } = branch;
    this.commits++;
    let last: Attempt | undefined;
    for (let retry = 0; retry <= RETRIES && branch.address === address; retry++) {
      if (retry > 0) await world.sleep(10 * 3 ** retry);
      const begunAt = world.now;
      const latest = await cluster.send(latestCall(this.stage, branch));
      if (!isHead(latest) && latest.status === 404) return false;
      if (!isHead(latest)) continue;
      const head = versionIn(branch, latest);
      if (last && !this.mayRetry(branch, last, head)) return false;
      last = this.prepare(branch, head, begunAt);
      await world.sleep(world.random.between(0, thinkFor));
      if (retry === 0 && head && lurkFor > 0) await this.lurk(last, lurkFor);
      if ((await this.send(last, address)).body?.success) return true;
    }
    return false;
  }
}
