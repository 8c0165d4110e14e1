import type { AuthRequest } from "../../src/access/auth-request.ts";
import { authenticate } from "../../src/access/authenticate.ts";
import { errorReply } from "../../src/api/reply.ts";
import { createServe, type Serve } from "../../src/api/serve.ts";
import { recoverTables } from "../../src/catalog/changes/recovery-sweep.ts";
import { pruneReceipts } from "../../src/catalog/commits/prune-receipts.ts";
import { DEFAULT_CATALOG } from "../../src/catalog/core/catalog-settings.ts";
import { inCatalog } from "../../src/catalog/core/context.ts";
import { attempt } from "../../src/catalog/core/failures.ts";
import type { Services } from "../../src/catalog/core/services.ts";
import { maintainHealth } from "../../src/catalog/health/sweep.ts";
import { runJobsBriefly } from "../../src/catalog/jobs/run.ts";
import { scheduleJobs } from "../../src/catalog/maintenance/scheduler.ts";
import { pinDueTables } from "../../src/catalog/pins/upkeep.ts";
import { tableRef } from "../../src/catalog/state/ref.ts";
import { purgeDue } from "../../src/catalog/trash/purge.ts";
import { maintainWarehouses } from "../../src/catalog/warehouses/heartbeat.ts";
import { pushEvents } from "../../src/catalog/webhooks/push.ts";
import { parseStored, stringifyJson } from "../../src/paimon/json.ts";
import { type Call, HANDLERS, type Reply } from "./calls.ts";
import type { SimulatedDatabase } from "./database.ts";
import { Deliveries, type Delivery } from "./deliveries.ts";
import type { Faults, Process } from "./faults.ts";
import type { Gateway } from "./maintenance/gateway.ts";
import { ADMIN_TOKEN, servicesOf } from "./services.ts";
import type { SimulatedStorage } from "./storage.ts";
import type { World } from "./world.ts";

const LARGEST_SKEW_MS = 120_000;
const DAY_MS = 24 * 3_600_000;
const LONGEST_TRANSIT_MS = 20_000;

export interface Setup {
  readonly size: number;
  /** Some replicas' clocks are days off. */
  readonly wrongClocks?: boolean | undefined;
  /** Its one replica has the database to itself, as with the embedded one. */
  readonly isOnlyClient?: boolean | undefined;
  /** It is the second deployment on the storage. */
  readonly isGuest?: boolean;
  /** With an engine, the sweep also checks health, and queues and runs jobs. */
  readonly gateway?: Gateway | undefined;
}

interface Replica extends Process {
  readonly services: Services;
  readonly serve: Serve;
  readonly connections: Set<() => void>;
}

function requestWith(token: string): AuthRequest {
  return {
    method: "POST",
    rawPath: "/",
    rawQuery: "",
    header: (name) => (name === "authorization" ? `Bearer ${token}` : undefined),
    headers: () => ({}),
    body: async () => new Uint8Array(),
  };
}

/** Replicas of the real server, from `serve` down, and the network in front of them. */
export class Cluster {
  readonly deliveries: Deliveries;
  private readonly replicas: Replica[] = [];
  private started = 0;

  constructor(
    private readonly world: World,
    private readonly faults: Faults,
    private readonly database: SimulatedDatabase,
    private readonly storage: SimulatedStorage,
    readonly setup: Setup,
  ) {
    this.deliveries = new Deliveries(world);
    for (let slot = 0; slot < setup.size; slot++) this.start(slot);
  }

  /** Every replica stops, and a new one takes its place. */
  restart(): void {
    for (const [slot, replica] of this.replicas.entries()) {
      replica.alive = false;
      this.start(slot);
    }
  }

  private start(slot: number): void {
    const { world } = this;
    const { isGuest = false, wrongClocks, gateway, isOnlyClient } = this.setup;
    const connections = new Set<() => void>();
    const process: Process = {
      name: `${isGuest ? "guest" : "replica"}${++this.started}`,
      isGuest,
      alive: true,
      crash: () => {
        if (!process.alive) return;
        process.alive = false;
        for (const reset of connections) world.after(1, reset);
        world.after(world.random.duration(3_000), () => this.start(slot));
      },
    };
    const off = wrongClocks ? world.random.between(DAY_MS, 30 * DAY_MS) : world.random.duration(LARGEST_SKEW_MS);
    const skew = world.random.pick([-1, 0, 1]) * off;
    const { database, storage } = this;
    const services: Services = {
      ...servicesOf(world, database.connect(process), storage.connect(process), skew, gateway?.connect(process)),
      writesFinished: isOnlyClient ? () => database.writes : undefined,
    };
    this.replicas[slot] = Object.assign(process, { services, serve: createServe(services, {}), connections });
  }

  private async deliver<Body>(replica: Replica, call: Call<Body>): Promise<Reply<Body>> {
    const { operation } = call;
    const readOnly = operation === "getLatestSnapshot" || operation === "getTable";
    const prefetches = readOnly || operation === "commitTable";
    const path = { database: "default", table: "", ...call.path };
    const watch = call.watch?.() ?? {};
    const delivery: Delivery = { label: `${operation} ${call.label}`, watch, applied: false };
    this.world.note(`${replica.name} receives ${delivery.label}`);
    let content: Omit<Reply<Body>, "status"> = {};
    const { status } = await replica.serve({
      operation,
      readOnly,
      table: prefetches ? { catalog: DEFAULT_CATALOG, ref: tableRef(path) } : undefined,
      request: requestWith(call.token ?? ADMIN_TOKEN),
      authenticate,
      run: async (server, prefetched) => {
        this.deliveries.byRequestId.set(server.requestId, delivery);
        const catalog = await inCatalog(server, DEFAULT_CATALOG);
        const input = { server, catalog, table: tableRef(path, prefetched), path, query: {}, body: call.body ?? {} };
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
    this.deliveries.checkStatus(delivery);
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

  async push(): Promise<void> {
    await Promise.all(await pushEvents(this.world.random.pick(this.replicas).services));
  }

  /** The jobs of the sweep that touch tables. */
  async sweep(): Promise<void> {
    const { services } = this.world.random.pick(this.replicas);
    const jobs = [maintainWarehouses, recoverTables, pinDueTables, pruneReceipts, purgeDue];
    if (this.setup.gateway) jobs.push(maintainHealth, scheduleJobs, runJobsBriefly);
    await Promise.all(jobs.map((job) => attempt(services, "sweep", () => job(services))));
  }
}
