import { hashToken } from "../../../src/access/authenticate.ts";
import { type EngineDriver, EngineError, type Progress, type Statement } from "../../../src/engines/driver.ts";
import type { Process } from "../faults.ts";
import type { Stage } from "../stage.ts";
import { PROCEDURES } from "./procedures.ts";

const LONGEST_CALL_MS = 16_000;
const LONGEST_STALL_MS = 30_000;

interface Run {
  /** Of the job whose token it has. Undefined if that was revoked before it arrived. */
  readonly tableId: string | undefined;
  progress: Progress;
  /** It takes no step until then. */
  frozenUntil?: number;
}

/** The engine. It knows a table by its name, and reaches the server with the statement's token alone. */
export class Gateway {
  private readonly sessions = new Map<string, Run | undefined>();
  private opened = 0;
  private silentUntil = 0;

  constructor(private readonly stage: () => Stage) {}

  private get runs(): Run[] {
    return [...this.sessions.values()].flatMap((run) => (run?.progress.state === "running" ? [run] : []));
  }

  get isBusy(): boolean {
    return this.runs.length > 0;
  }

  /** Every run stops between two of its steps, and is forgotten. */
  crash(): void {
    const { world } = this.stage();
    world.note("the engine restarts");
    world.count(`fault: engine restart${this.isBusy ? " in a run" : ""}`);
    this.sessions.clear();
  }

  /** The engine answers nobody for so long that its runs are given up. They wake up shortly before it answers again. */
  freeze(milliseconds: number): void {
    const { world } = this.stage();
    world.note("the engine freezes");
    world.count("fault: engine frozen");
    this.silentUntil = world.now + milliseconds + LONGEST_STALL_MS;
    for (const run of this.runs) run.frozenUntil = world.now + milliseconds;
  }

  private async execute(session: string, run: Run, { sql, catalogOptions: { token = "" } }: Statement): Promise<void> {
    const stage = this.stage();
    const { world, faults, cluster, inspector } = stage;
    const pause = async (): Promise<void> => {
      await world.sleep(faults.draw(true) ? world.random.between(1, LONGEST_STALL_MS) : world.random.between(1, 2_000));
      await world.sleep(Math.max(0, (run.frozenUntil ?? 0) - world.now));
      if (this.sessions.get(session) !== run) throw new Error("It was stopped.");
    };
    const [, procedure = "", address = "", name = "main"] =
      /sys\.(\w+)\(.*?'default\.(\w+(?:\$branch_(\w+))?)'/s.exec(sql) ?? [];
    await pause();
    const call = { operation: "getTable", path: { table: address }, label: address, token } as const;
    const { status, body } = await cluster.send<{ id: string }>(call);
    const branch = inspector.tables.find(({ id }) => id === body?.id)?.branches.get(name);
    if (!branch) throw new Error(`The table was answered ${status}.`);
    world.check(body?.id === run.tableId, "one job, one table", `A job of another table has opened ${address}.`);
    await PROCEDURES[procedure]?.({ stage, branch, root: branch.root, token, sql, pause });
    world.count(`runs of ${procedure}`);
  }

  private submit(by: Process, session: string, statement: Statement): void {
    const { world, database, inspector } = this.stage();
    if (!this.sessions.has(session)) throw new EngineError("The session does not exist.");
    world.note(`${by.name} submits ${statement.sql.replaceAll(/\s+/g, " ")}`);
    world.check(!by.isGuest && inspector.custody.isOwner, "only the owner", `${by.name} started a job.`);
    const [job] = database.rows<{ tableId: string }>(
      'select table_id as "tableId" from job_tokens join jobs on jobs.id = job_id where hash = $1',
      hashToken(statement.catalogOptions.token ?? ""),
    );
    const isAlone = !job || this.runs.every(({ tableId, frozenUntil }) => tableId !== job.tableId || frozenUntil);
    world.check(isAlone, "one job, one table", "A table has two runs at once.");
    const run: Run = { tableId: job?.tableId, progress: { state: "running" } };
    this.sessions.set(session, run);
    this.execute(session, run, statement).then(
      () => Object.assign(run, { progress: { state: "succeeded", rows: [] } }),
      (error: Error) => {
        world.check(error.constructor === Error, "no defect", String(error.stack));
        world.note(`the run of ${session} fails: ${error.message}`);
        run.progress = { state: "failed", cause: error.message };
      },
    );
  }

  private cancel(by: Process, session: string): void {
    const { world } = this.stage();
    const isRunning = this.sessions.get(session)?.progress.state === "running";
    world.check(!isRunning || !by.isGuest, "only the owner", `${by.name} stopped the owner's run.`);
    if (isRunning) world.count("runs stopped by the server");
    this.sessions.delete(session);
  }

  connect(by: Process): EngineDriver {
    const error = (): Error => new EngineError("simulated: the engine did not answer.");
    const call = <Reply>(name: string, act: () => Reply): Promise<Reply> =>
      this.stage().faults.perform(by, {
        kind: `engine ${name}`,
        changes: true,
        longest: LONGEST_CALL_MS,
        act: () => (this.stage().world.now < this.silentUntil ? Promise.reject(error()) : act()),
        error,
      });
    return {
      open: () =>
        call("open", () => {
          const session = `session${++this.opened}`;
          this.sessions.set(session, undefined);
          return { session };
        }),
      submit: (_, { session = "" }, statement) =>
        call("submit", () => this.submit(by, session, statement)).then(() => ({ session })),
      poll: (_, { session = "" }) => call("poll", () => this.sessions.get(session)?.progress ?? { state: "lost" }),
      cancel: (_, { session = "" }) => call("cancel", () => this.cancel(by, session)),
    };
  }
}
