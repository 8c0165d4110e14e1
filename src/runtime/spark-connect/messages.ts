import protobuf from "protobufjs";

/** The fields of Spark Connect's `base.proto`, and of gRPC's rich errors, that the driver uses. Others are skipped. */
const SCHEMA = `
  syntax = "proto3";
  message User { string id = 1; }
  message Pair { string key = 1; string value = 2; }
  message Ignored {}

  message Config {
    message Set { repeated Pair pairs = 1; }
    message Operation { Set set = 1; }
    string session = 1; User user = 2; Operation operation = 3;
  }
  message ExecutePlan {
    message Sql { string query = 1; }
    message Relation { Sql sql = 10; }
    message Plan { Relation root = 1; }
    message Reattach { bool reattachable = 1; }
    message Option { Reattach reattach = 1; }
    string session = 1; User user = 2; Plan plan = 3; repeated Option options = 5; string operation = 6;
  }
  message ReattachExecute { string session = 1; User user = 2; string operation = 3; }
  message Interrupt { string session = 1; User user = 2; int32 type = 4; }
  message ReleaseSession { string session = 1; User user = 2; }
  message FetchErrorDetails { string session = 1; User user = 2; string errorId = 3; }

  message Result {
    message ArrowBatch { bytes data = 2; }
    ArrowBatch arrowBatch = 2; Ignored complete = 14;
  }
  message ErrorDetails {
    message Error { repeated string classes = 1; string message = 2; }
    repeated Error errors = 2;
  }
  message Status {
    message ErrorInfo { map<string, string> metadata = 3; }
    message Any { ErrorInfo value = 2; }
    repeated Any details = 3;
  }
`;

/** By method, without the session and the user, which every request has. */
export interface Requests {
  Config: { operation: { set: { pairs: { key: string; value: string }[] } } };
  ExecutePlan: {
    plan: { root: { sql: { query: string } } };
    options: { reattach: { reattachable: boolean } }[];
    operation: string;
  };
  ReattachExecute: { operation: string };
  Interrupt: { type: number };
  ReleaseSession: Record<never, never>;
  FetchErrorDetails: { errorId: string };
}

export interface Replies {
  Result: { arrowBatch?: { data?: Uint8Array }; complete?: object };
  /** An exception, and then its causes in order. */
  ErrorDetails: { errors?: { classes?: string[]; message?: string }[] };
  Status: { details?: { value?: { metadata?: Record<string, string> } }[] };
}

const { root } = protobuf.parse(SCHEMA);

/** A session belongs to a user name, which Spark takes on trust and shows in its UI. */
const USER = { id: "lakeward" };

export function encode<Method extends keyof Requests>(
  method: Method,
  session: string,
  fields: Requests[Method],
): Buffer {
  return Buffer.from(
    root
      .lookupType(method)
      .encode({ ...fields, session, user: USER })
      .finish(),
  );
}

export function decode<Name extends keyof Replies>(name: Name, bytes: Uint8Array): Replies[Name] {
  const type = root.lookupType(name);
  return type.toObject(type.decode(bytes));
}
