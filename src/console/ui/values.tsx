import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { type Int64, isKnown, relative, timestamp, UNKNOWN } from "../../expression/quantities.ts";
import { visible, withEscapes } from "../../expression/visible.ts";
import { useNow } from "../data/clock.ts";

export function Badge({
  tone,
  children,
}: {
  tone?: "accent" | "warning" | "danger" | "good";
  children: ReactNode;
}): ReactNode {
  return <span className={`badge ${tone ?? ""}`}>{children}</span>;
}

export function Muted({ children }: { children: ReactNode }): ReactNode {
  return <span className="muted">{children}</span>;
}

/** A message from the server, which puts commands in backticks. */
export function WithCode({ children }: { children: string }): ReactNode {
  return [...children.matchAll(/`([^`]+)`|[^`]+|`/g)].map(({ 0: text, 1: command, index }) =>
    command ? <code key={index}>{command}</code> : withEscapes(text),
  );
}

export function Prose({ children }: { children: string }): ReactNode {
  return (
    <p className="muted">
      <WithCode>{children}</WithCode>
    </p>
  );
}

export function When({ time }: { time: Int64 | null | undefined }): ReactNode {
  const now = useNow();
  if (!isKnown(time)) return <Muted>{UNKNOWN}</Muted>;
  return <time title={timestamp(time)}>{relative(Number(time), now)}</time>;
}

export function NameLink({ to, icon: Icon, children }: { to: string; icon: LucideIcon; children: string }): ReactNode {
  return (
    <Link className="name" to={to}>
      <Icon size={15} />
      {visible(children)}
    </Link>
  );
}

export type Fact = readonly [name: string, value: ReactNode];

export function Facts({ of }: { of: readonly Fact[] }): ReactNode {
  return (
    <dl className="facts">
      {of.map(([name, value]) => (
        <div key={name}>
          <dt>{visible(name)}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface Provenance {
  owner: string;
  createdAt: number;
  createdBy: string;
  updatedAt: number;
  updatedBy: string;
}

export function provenance({ owner, createdAt, createdBy, updatedAt, updatedBy }: Provenance): Fact[] {
  return [
    ["Owner", visible(owner)],
    ["Created", `${timestamp(createdAt)} by ${visible(createdBy)}`],
    ["Changed", `${timestamp(updatedAt)} by ${visible(updatedBy)}`],
  ];
}

export function OptionList({ options }: { options: Record<string, string> }): ReactNode {
  const entries = Object.entries(options).sort(([a], [b]) => a.localeCompare(b));
  if (entries.length === 0) return <p className="blank">None are set.</p>;
  return (
    <div className="options">
      <Facts of={entries} />
    </div>
  );
}
