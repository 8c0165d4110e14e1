import type { ReactNode } from "react";
import { ageText, COPY_STATES, copyRules, readerNames, readersOf } from "../../client/copies-text.ts";
import { bytes, counted, timestamp } from "../../expression/quantities.ts";
import type { ProtectedCopy } from "../../generated/types.ts";
import type { TableColumn } from "../ui/data-table.tsx";
import { Spinner } from "../ui/states.tsx";
import { Badge, Muted, Prose } from "../ui/values.tsx";

const NAMED_READERS = 5;

const TONES = {
  planned: undefined,
  building: "accent",
  failing: "danger",
  current: "good",
  behind: "good",
  tooOld: "danger",
  overLimit: "danger",
  impossible: "danger",
} as const;

export function copyKey({ id, principals, filters, masks, hiddenColumns }: ProtectedCopy): string {
  return id ?? JSON.stringify([principals, filters, masks, hiddenColumns]);
}

function Readers(copy: ProtectedCopy): ReactNode {
  const names = readerNames(copy, NAMED_READERS);
  return (
    <>
      <strong>{copy.principals.join(", ")}</strong>
      <div className="muted" title={readerNames(copy)}>
        {readersOf([copy])}
        {names && `: ${names}`}
      </div>
    </>
  );
}

function Rules(copy: ProtectedCopy): ReactNode {
  return (
    <div className="explained">
      {[...copyRules(copy).entries()].map(([at, { kind, text }]) => (
        <div key={at}>
          <Badge>{kind}</Badge> <code>{text}</code>
        </div>
      ))}
    </div>
  );
}

function State({ state, cause }: ProtectedCopy): ReactNode {
  return (
    <div className="explained">
      <div className="row">
        <Badge tone={TONES[state]}>{COPY_STATES[state]}</Badge>
        {state === "building" && <Spinner />}
      </div>
      {cause && <Prose>{cause}</Prose>}
    </div>
  );
}

function Age(copy: ProtectedCopy): ReactNode {
  const { refreshedAt } = copy;
  if (refreshedAt === undefined) return <Muted>–</Muted>;
  return <span title={`Refreshed at ${timestamp(refreshedAt)}`}>{ageText(copy)}</span>;
}

function Size({ recordCount, fileSizeInBytes }: ProtectedCopy): ReactNode {
  if (recordCount === undefined) return <Muted>–</Muted>;
  return (
    <>
      <div>{bytes(fileSizeInBytes)}</div>
      <Muted>{counted(recordCount, "row")}</Muted>
    </>
  );
}

const READERS: TableColumn<ProtectedCopy> = { head: "Readers", cell: (copy) => <Readers {...copy} /> };
const RULES: TableColumn<ProtectedCopy> = { head: "Rules", cell: (copy) => <Rules {...copy} /> };

/** All that is known of a copy while copies are off. */
export const PLAN_COLUMNS = [READERS, RULES];

export const COPY_COLUMNS: TableColumn<ProtectedCopy>[] = [
  READERS,
  { head: "State", kind: "roomy", cell: (copy) => <State {...copy} /> },
  { ...RULES, kind: "roomy" },
  { head: "Age", kind: "tight", cell: (copy) => <Age {...copy} /> },
  { head: "Size", kind: "number", cell: (copy) => <Size {...copy} /> },
];
