import type { Authenticate } from "../access/auth-request.ts";
import type { Context } from "../catalog/core/context.ts";
import { describeFailure, dropReadOnlyConnections } from "../catalog/core/failures.ts";
import { demandJobOperation } from "../catalog/core/job-rights.ts";
import { outageError } from "../catalog/core/outages.ts";
import { recordRefusal } from "../catalog/core/refusals.ts";
import type { Services } from "../catalog/core/services.ts";
import type { CachedTable } from "../catalog/state/cache.ts";
import { type ExpectedTable, prefetch } from "../catalog/state/prefetch.ts";
import { isUnstorableText, lostRace } from "../db/database.ts";
import { isConnectionLost, outageOf } from "../db/outages.ts";
import { CatalogError, CopyNotReady, invalid, unavailable } from "../paimon/errors.ts";
import { StorageError } from "../storage/store.ts";
import { createAdmission, Ticket } from "./admission/ticket.ts";
import type { Received } from "./request.ts";

/** One request, in any protocol. */
export interface Call {
  readonly operation: string;
  readonly readOnly: boolean;
  readonly request: Received;
  readonly table?: ExpectedTable | undefined;
  readonly authenticate: Authenticate;
  /** The catalog that the request has opened, for the audit entry of a refusal. */
  catalog?(): string | undefined;
  /** @param prefetched The expected table, if it was read together with the epoch. */
  run(context: Context, prefetched: CachedTable | undefined): Promise<Response>;
  onError(error: CatalogError, requestId: string): Response;
}

export type Serve = (call: Call) => Promise<Response>;

export interface ServeOptions {
  /** Beyond this many requests at once, callers who have their share are turned away before any work begins. */
  readonly maxInFlight?: number | undefined;
  readonly observe?: ((operation: string, status: number, milliseconds: number) => void) | undefined;
}

const DEFAULT_MAX_IN_FLIGHT = 1_024;

/** How much of a request can have been applied: nothing, whatever was last sent to the database, or a whole change. */
type Applied = "nothing" | "lastStatement" | "change";

function toCatalogError(error: unknown, applied: Applied, requestId: string): CatalogError {
  if (error instanceof CatalogError) return error;
  // A storage failure that may have changed something has already been turned into an unknown outcome.
  if (error instanceof StorageError)
    return error.isBadLocation ? invalid(error.message) : unavailable(error.message, error);
  if (isUnstorableText(error)) return invalid("A name in the request holds a NUL character or half a surrogate pair.");
  if (lostRace(error))
    return unavailable("The request collided with another change, and was not applied. Try again.", error);
  const offline = isConnectionLost(error);
  const outage = outageOf(error) ?? (offline && applied === "nothing" ? "unreachable" : undefined);
  if (outage && applied !== "change") return outageError(outage, error);
  const cause = offline || outage ? "The catalog lost its database" : "The server failed";
  const message = `${cause} during request ${requestId}, which may or may not have been applied. See its log.`;
  return new CatalogError("unknownOutcome", message, undefined, { cause: error });
}

/** What every request goes through: load shedding, authentication, one error type, the audit of refusals, the log. */
export function createServe(services: Services, { maxInFlight = DEFAULT_MAX_IN_FLIGHT, observe }: ServeOptions): Serve {
  const admission = createAdmission(services, maxInFlight);

  return async (call) => {
    const { operation, request } = call;
    const requestId = services.newId();
    const time = services.now();
    let context: Context | undefined;
    let applied: Applied = "nothing";
    let failure: CatalogError | undefined;
    let response: Response;

    const ticket = new Ticket(admission, request.header("authorization"), request.link);
    request.admit?.(ticket);
    try {
      ticket.enter();
      const { epoch, table } = await prefetch(services, call.table);
      const caller = await call.authenticate(services, epoch, request);
      ticket.prove(caller.user);
      const onChange = (): void => {
        if (!call.readOnly) applied = "change";
      };
      if (!call.readOnly) applied = "lastStatement";
      context = { services, epoch, caller, time, requestId, operation, onChange, link: request.link };
      demandJobOperation(context);
      response = await call.run(context, table);
    } catch (error) {
      dropReadOnlyConnections(services, error);
      failure = toCatalogError(error, applied, requestId);
      if (failure.kind === "unauthenticated") ticket.disprove();
      if (failure.kind === "forbidden" || failure.kind === "unauthenticated") {
        await recordRefusal(services, {
          operation,
          requestId,
          caller: context?.caller,
          request,
          error: failure,
          catalog: call.catalog?.(),
        });
      }
      response = call.onError(failure, requestId);
    } finally {
      ticket.answered();
    }

    const { status } = response;
    const milliseconds = services.now() - time;
    observe?.(operation, status, milliseconds);
    const line = { requestId, operation, status, milliseconds, user: context?.caller.user ?? ticket.user };
    if (status >= 500 && !(failure instanceof CopyNotReady))
      services.log.error({ ...line, ...describeFailure(failure) }, "request failed");
    else if (call.readOnly) services.log.debug(line, "request");
    else services.log.info(line, "request");
    return response;
  };
}
