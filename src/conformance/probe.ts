import type { Input, Reply } from "../client/client.ts";
import { type OperationId, operations } from "../generated/operations.ts";
import type { operations as Contract, Identifier } from "../generated/types.ts";
import { type Exchange, errorOf, jsonOf, type Line, send, succeeded } from "./exchange.ts";
import { type Mismatch, mismatch } from "./pattern.ts";
import type { Target } from "./target.ts";

/** Only Lakeward answers these with a body. Paimon's clients read none, so no server is held to it. */
const OWN_REPLIES: ReadonlySet<OperationId> = new Set(["rollbackTable", "forwardBranch"]);

/** The path parameters that a probe already stands at may be left out. */
export type Call<Id extends OperationId> = Omit<Input<Id>, "path"> & {
  path?: Partial<Contract[Id]["parameters"]["path"]>;
};

export interface Refusal {
  readonly code: unknown;
  readonly resourceType?: unknown;
  readonly resourceName?: string;
  readonly message?: unknown;
}

/** The server did not do what a check expects. */
export class Unmet extends Error {
  constructor(
    readonly exchange: Exchange | undefined,
    readonly subject: string,
    readonly mismatch: Mismatch,
  ) {
    super(`${subject} is not ${mismatch.expected}`);
  }
}

/** The check cannot be made with this server or these options. The message says why. */
export class Skipped extends Error {}

/** What one run of one check has to work with, and what it has done so far. */
export interface Trial {
  readonly target: Target;
  readonly signal?: AbortSignal;
  readonly newName: () => string;
  readonly exchanges: Exchange[];
  /** The databases that may exist because of this check. */
  readonly databases: Set<string>;
}

interface Place {
  readonly prefix: string;
  readonly database: string;
  readonly table: string;
}

/** A check's view of the server: requests from one place in the catalog, which throw `Unmet` on a wrong reply. */
export class Probe {
  constructor(
    private readonly trial: Trial,
    private readonly line: Line,
    private readonly place: Place,
  ) {}

  get target(): Target {
    return this.trial.target;
  }

  get database(): string {
    return this.place.database;
  }

  get table(): string {
    return this.place.table;
  }

  get principal(): string {
    if (this.target.principal) return this.target.principal;
    throw new Skipped("It needs --principal, since the protocol has no way to ask who the caller is.");
  }

  get lastStatus(): number | undefined {
    return this.trial.exchanges.at(-1)?.reply?.status;
  }

  identifier(object = this.table): Identifier {
    return { database: this.database, object };
  }

  at(place: Partial<Place>): Probe {
    return new Probe(this.trial, this.line, { ...this.place, ...place });
  }

  speaking(manner: Partial<Line>): Probe {
    return new Probe(this.trial, { ...this.line, ...manner }, this.place);
  }

  /** A name that nothing in the catalog has. */
  newName(): string {
    return this.trial.newName();
  }

  /** Stands at a database name that nothing has. */
  nowhere(): Probe {
    return this.at({ database: this.newName() });
  }

  /** Creates a database that is dropped when the check ends. */
  async newDatabase(options: Record<string, string> | null = {}, name = this.newName()): Promise<Probe> {
    this.trial.signal?.throwIfAborted();
    // Noted first, because a request whose reply is lost may still have been applied.
    this.trial.databases.add(name);
    const exchange = await this.send("createDatabase", { body: { name, options } });
    if (exchange.reply && exchange.reply.status >= 400 && exchange.reply.status < 500)
      this.trial.databases.delete(name);
    this.accept("createDatabase", exchange);
    return this.at({ database: name });
  }

  /** Expects nothing of the reply. A request in flight is never cancelled, so none can land after the clean-up. */
  async send<Id extends OperationId>(operation: Id, call: Call<Id>): Promise<Exchange> {
    this.trial.signal?.throwIfAborted();
    // A parameter that is still missing is refused when the path is filled.
    const input = { ...call, path: { ...this.place, ...call.path } } as Input<Id>;
    const exchange = await send(this.line, operation, input);
    this.trial.exchanges.push(exchange);
    return exchange;
  }

  /** Expects success, and a reply that fits the pattern if one is given. */
  async call<Id extends OperationId>(operation: Id, call: Call<Id>, pattern?: unknown): Promise<Reply<Id>> {
    return this.accept(operation, await this.send(operation, call), pattern);
  }

  accept<Id extends OperationId>(operation: Id, exchange: Exchange, pattern: unknown = {}): Reply<Id> {
    const { reply } = exchange;
    if (!reply || !succeeded(exchange)) {
      throw new Unmet(exchange, "the status", { path: [], expected: "a success", actual: reply?.status });
    }
    const json = jsonOf(reply.body);
    if (operations[operation].hasReply && !OWN_REPLIES.has(operation))
      this.expect("the reply", json, pattern, exchange);
    // This is where a reply's JSON gets its type. A check that trips over a wrong one fails with that reply.
    return json as Reply<Id>;
  }

  /** Expects an error. */
  async refuse<Id extends OperationId>(operation: Id, call: Call<Id>, refusal?: Refusal): Promise<void> {
    const exchange = await this.send(operation, call);
    const error = errorOf(exchange);
    if (!error)
      throw new Unmet(exchange, "the status", { path: [], expected: "an error", actual: exchange.reply?.status });
    this.expect("the error", error, refusal ?? {}, exchange);
    if (!refusal && exchange.reply?.status === 501) {
      throw new Unmet(exchange, "the status", { path: [], expected: "a refusal", actual: 501 });
    }
  }

  expect(subject: string, actual: unknown, pattern: unknown, exchange = this.trial.exchanges.at(-1)): void {
    const found = mismatch(actual, pattern);
    if (found) throw new Unmet(exchange, subject, found);
  }
}
