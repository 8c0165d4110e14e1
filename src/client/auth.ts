import type { OperationId } from "../generated/operations.ts";

export interface OutgoingRequest {
  operationId: OperationId;
  method: string;
  /** With its port, as in the Host header. */
  host: string;
  /** Encoded as it is sent, without the base path of the server's address. */
  path: string;
  query: URLSearchParams;
  /** Empty if there is none. */
  body: string;
}

export type AuthHeaders = Record<string, string>;

/** Gives the headers that authenticate one request. */
export type Auth = (request: OutgoingRequest) => AuthHeaders | Promise<AuthHeaders>;

export function bearer(token: string): Auth {
  // Otherwise fetch would refuse the header with an error that quotes it.
  if (!/^[\x20-\x7e]+$/.test(token)) {
    throw new RangeError("A bearer token is one line of printable ASCII. Check that it was copied whole and alone.");
  }
  return () => ({ authorization: `Bearer ${token}` });
}
