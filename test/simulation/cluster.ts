import type { Presented } from "../../src/access/authenticate.ts";
import { trashHandlers } from "../../src/api/admin/trash.ts";
import { branchHandlers } from "../../src/api/paimon/branches.ts";
import { historyHandlers } from "../../src/api/paimon/history.ts";
import { tableHandlers } from "../../src/api/paimon/tables.ts";
import { errorReply } from "../../src/api/reply.ts";
import { createServe, type Serve } from "../../src/api/serve.ts";
import { DEFAULT_CATALOG } from "../../src/catalog/catalog-settings.ts";
import { inCatalog } from "../../src/catalog/context.ts";
import { attempt } from "../../src/catalog/failures.ts";
import { pinDueTables } from "../../src/catalog/history/pin-upkeep.ts";
import { pruneReceipts } from "../../src/catalog/history/prune.ts";
import { settleTables } from "../../src/catalog/intents/upkeep.ts";
import { createServices, type Services } from "../../src/catalog/services.ts";
import { tableRef } from "../../src/catalog/tables/ref.ts";
import { purgeDue } from "../../src/catalog/trash/purge.ts";
import { tendWarehouses } from "../../src/catalog/warehouses/heartbeat.ts";
import type { Database } from "../../src/db/database.ts";
import type { Logger } from "../../src/db/replica.ts";
import { parseStored, stringifyJson } from "../../src/paimon/json.ts";
import type { Store } from "../../src/storage/store.ts";
import { type Entry, takeEntries } from "./audit.ts";
import type { SimulatedDatabase } from "./database.ts";
import type { Faults, Process } from "./faults.ts";
import { readManifest } from "./snapshots.ts";
import type { SimulatedStorage } from "./storage.ts";
import type { World } from "./world.ts";

const HANDLERS = { ...tableHandlers, ...historyHandlers, ...branchHandlers, ...trashHandlers };
const ADMIN_TOKEN = "admin-token-for-the-simulation";
const LARGEST_SKEW_MS = 120_000;
const LONGEST_TRANSIT_MS = 20_000;

/** Status 0: no reply came. */
export interface Reply<Body = unknown> {
  readonly status: number;
  readonly body?: Body;
  readonly resourceType?: string | undefined;
}

/** How the model follows one copy of a request. */
export interface Watch<Body> {
  /** The database has just recorded its change. */
  applied?(detail: Record<string, unknown>): void;
  /** The replica has answered, whether or not the client will hear. */
  answered?(reply: Reply<Body>): void;
}

export interface Call<Body = unknown> {
  readonly operation: keyof typeof HANDLERS;
  readonly path?: Record<string, string>;
  readonly body?: object;
  /** For the trace. */
  readonly label: string;
  /** The network may deliver it twice. */
  readonly repeatable?: boolean;
  /** Called as each copy arrives at a replica. */
  watch?(): Watch<Body>;
}

interface Delivery {
  readonly label: string;
  readonly watch: Watch<never>;
  applied: boolean;
  status?: number;
}

interface Replica extends Process {
  readonly services: Services;
  readonly serve: Serve;
  readonly connections: Set<() => void>;
}

const REQUEST: Presented = {
  method: "POST",
  rawPath: "/",
  rawQuery: "",
  header: (name) => (name === "authorization" ? `Bearer ${ADMIN_TOKEN}` : undefined),
  headers: () => ({}),
  body: async () => new Uint8Array(),
};

export function servicesOf(world: World, db: Database, disk?: Store, skew = 0): Services {
  const logged: Logger["warn"] = ({ error, stack }, message) => {
    world.note(`log: ${message}${error ? `: ${error}` : ""}`);
    if (!error) world.count(message);
    world.check(!/^(Type|Range|Reference|Syntax)Error/.test(String(stack)), "no defect", String(stack));
  };
  return createServices({
    db,
    disk,
    log: { debug() {}, info() {}, warn: logged, error: logged },
    now: () => world.now + skew,
    sleep: (milliseconds) => world.sleep(milliseconds),
    newId: () => world.random.uuid(),
    defer: (task) => world.after(0, task),
    adminToken: ADMIN_TOKEN,
    warehouse: "file:///warehouse",
    readAvro: readManifest,
  });
}

/** Replicas of the real server, from `serve` down, and the network in front of them. */
export class Cluster {
  /** Told the id of a head that a replica has taken from storage. Only a direct writer gives cause for that. */
  onAdoption: ((snapshotId: number) => void) | undefined;
  readonly readers: ((entry: Entry) => void)[] = [];
  private readonly replicas: Replica[] = [];
  private readonly deliveries = new Map<string, Delivery>();
  private started = 0;

  constructor(
    private readonly world: World,
    private readonly faults: Faults,
    private readonly database: SimulatedDatabase,
    private readonly storage: SimulatedStorage,
    size: number,
  ) {
    for (let slot = 0; slot < size; slot++) this.start(slot);
    database.onAudit = () => this.readAudit();
  }

  private start(slot: number): void {
    const { world } = this;
    const connections = new Set<() => void>();
    const process: Process = {
      name: `replica${++this.started}`,
      alive: true,
      crash: () => {
        if (!process.alive) return;
        process.alive = false;
        for (const reset of connections) world.after(1, reset);
        world.after(world.random.duration(3_000), () => this.start(slot));
      },
    };
    const skew = world.random.pick([-1, 0, 1]) * world.random.duration(LARGEST_SKEW_MS);
    const services = servicesOf(world, this.database.connect(process), this.storage.connect(process), skew);
    this.replicas[slot] = Object.assign(process, { services, serve: createServe(services, {}), connections });
  }

  /** The audit log is written with each change, so it tells the model in which order the server claims they happened. */
  private readAudit(): void {
    for (const entry of takeEntries(this.database)) {
      const { requestId, operation, detail } = entry;
      for (const reader of this.readers) reader(entry);
      if (operation === "adoptFromStorage" && this.onAdoption) {
        this.onAdoption(Number(detail.snapshotId));
        continue;
      }
      if (entry.isOwn && ["deleteTableFiles", "undoLateWrites", "pinBranches"].includes(operation)) continue;
      const delivery = this.deliveries.get(requestId);
      this.world.check(
        delivery !== undefined,
        "exactly once",
        `Nobody asked for ${operation} ${stringifyJson(detail)}.`,
      );
      if (!delivery) return;
      this.world.note(`applied ${delivery.label}`);
      this.world.count(`applied: ${operation}`);
      this.world.check(!delivery.applied, "exactly once", `${delivery.label} was applied twice.`);
      delivery.applied = true;
      this.checkStatus(delivery);
      delivery.watch.applied?.(detail);
    }
  }

  private checkStatus({ label, status = 500, applied }: Delivery): void {
    const honest = !applied || status === 200 || status === 500;
    this.world.check(honest, "honest statuses", `${label} was answered ${status}, and applied.`);
  }

  private async deliver<Body>(replica: Replica, call: Call<Body>): Promise<Reply<Body>> {
    const { operation } = call;
    const readOnly = operation === "getLatestSnapshot";
    const changing = operation === "commitTable";
    const path = { database: "default", table: "", ...call.path };
    const watch = call.watch?.() ?? {};
    const delivery: Delivery = { label: `${operation} ${call.label}`, watch, applied: false };
    this.world.note(`${replica.name} receives ${delivery.label}`);
    let content: Omit<Reply<Body>, "status"> = {};
    const { status } = await replica.serve({
      operation,
      readOnly,
      table: readOnly || changing ? { catalog: DEFAULT_CATALOG, ref: tableRef(path), changing } : undefined,
      request: REQUEST,
      run: async (server) => {
        this.deliveries.set(server.requestId, delivery);
        const catalog = await inCatalog(server, DEFAULT_CATALOG);
        const input = { catalog, path, query: {}, body: call.body ?? {} };
        const result: unknown = await Reflect.apply(HANDLERS[operation], undefined, [input]);
        content = { body: parseStored(stringifyJson(result ?? {})) };
        return new Response();
      },
      onError(error, requestId) {
        content = { resourceType: error.resource?.type };
        return new Response(null, { status: errorReply(error, requestId).status });
      },
    });
    delivery.status = status;
    if (!replica.alive) return { status: 0 };
    this.world.count(`answered: ${status}`);
    this.world.note(`${replica.name} answers ${status} to ${delivery.label}`);
    this.checkStatus(delivery);
    if (status === 200 && watch.applied && operation !== "commitTable") {
      this.world.check(delivery.applied, "exactly once", `${delivery.label} was acknowledged, but not applied.`);
    }
    watch.answered?.({ status, ...content });
    return { status, ...content };
  }

  private transmit<Body>(call: Call<Body>, transit: number): Promise<Reply<Body>> {
    return new Promise((resolve) =>
      this.world.after(transit, async () => {
        const replica = this.world.random.pick(this.replicas);
        const reset = (): void => resolve({ status: 0 });
        if (!replica.alive) return reset();
        replica.connections.add(reset);
        resolve(await this.deliver(replica, call));
        replica.connections.delete(reset);
      }),
    );
  }

  async send<Body>(call: Call<Body>): Promise<Reply<Body>> {
    const { world, faults } = this;
    const delay = (): number => world.random.duration(LONGEST_TRANSIT_MS);
    if (call.repeatable && faults.draw(true)) {
      world.count("fault: duplicate at network");
      void this.transmit(call, delay());
    }
    const fault = faults.draw(call.repeatable ?? false);
    const isLost = fault === "lost" || fault === "late";
    const isSlow = fault === "slow" || fault === "late";
    if (isLost || isSlow) world.count(`fault: ${fault} at network`);
    const reply = this.transmit(call, isSlow ? delay() : 1);
    if (fault !== "late") await reply;
    return isLost ? { status: 0 } : reply;
  }

  /** The jobs of the sweep that touch tables. */
  async sweep(): Promise<void> {
    const { services } = this.world.random.pick(this.replicas);
    const jobs = [tendWarehouses, settleTables, pinDueTables, pruneReceipts, purgeDue];
    await Promise.all(jobs.map((job) => attempt(services, "sweep", () => job(services))));
  }
}
