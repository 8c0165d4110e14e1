import { CircleAlert, Inbox, Info, LoaderCircle, Lock, type LucideIcon, SearchX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "../../client/errors.ts";
import { userMessage } from "../../client/user-message.ts";
import { withEscapes } from "../../expression/visible.ts";

const FAILURES = new Map([
  [403, { icon: Lock, title: "You do not have access" }],
  [404, { icon: SearchX, title: "Not found" }],
  [501, { icon: Info, title: "The catalog does not keep this" }],
]);

export function Empty({
  icon: Icon = Inbox,
  title,
  children,
}: {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="state">
      <Icon size={20} />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry(): unknown }): ReactNode {
  const expected = error instanceof ApiError ? FAILURES.get(error.status) : undefined;
  const { icon: Icon, title } = expected ?? { icon: TriangleAlert, title: "This could not be loaded" };
  return (
    <div className="state" role="alert">
      <Icon size={20} />
      <strong>{title}</strong>
      <p>{withEscapes(userMessage(error))}</p>
      {!expected && error instanceof ApiError && error.requestId && <code>Request {error.requestId}</code>}
      {!expected && (
        <button type="button" onClick={() => retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
      <i />
    </div>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle size={14} className="spinner" />;
}

export function Notice({ tone, children }: { tone?: "danger" | "warning"; children: ReactNode }): ReactNode {
  return (
    <div className={`notice ${tone ?? ""}`} role={tone === "danger" ? "alert" : undefined}>
      {tone ? <CircleAlert size={16} /> : <Info size={16} />}
      <div>{children}</div>
    </div>
  );
}

export interface Fetched<Data> {
  readonly data: Data | undefined;
  readonly error: Error | null;
  refetch(): unknown;
}

/** Shows a query's data, or why there is none. Stale data outlasts a lost connection, but not a refusal or a drop. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Fetched<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  const { data, error, refetch } = query;
  if (error && (data === undefined || (error instanceof ApiError && FAILURES.has(error.status)))) {
    return <Failure error={error} retry={refetch} />;
  }
  return data === undefined ? <Loading /> : children(data);
}
