import { type ReactNode, useState } from "react";
import { type Contract, resolve, type Schema, shapesOf, typeName } from "./contract.ts";

/** Text in which backticks mark code. */
export function Prose({ text = "" }: { text: string | undefined }): ReactNode {
  return [...text.matchAll(/`([^`]+)`|[^`]+/g)].map(({ 0: plain, 1: code, index }) =>
    code ? <code key={index}>{code}</code> : plain,
  );
}

/** Renders its content only while it is open. */
export function Fold({
  summary,
  className,
  children,
}: {
  summary: ReactNode;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className={className} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}

export function Property({
  contract,
  name,
  schema,
  required,
}: {
  contract: Contract;
  name: string;
  schema: Schema;
  required: boolean;
}): ReactNode {
  const shapes = shapesOf(contract, schema);
  return (
    <li>
      <div className="row wrap">
        <code>
          <strong>{name}</strong>
        </code>
        <code className="muted">{typeName(contract, schema)}</code>
        {required && <small className="required">required</small>}
      </div>
      <p className="muted">
        <Prose text={resolve(contract, schema).description} />
      </p>
      {shapes.length > 0 && (
        <Fold summary={shapes.length > 1 ? `One of ${shapes.length} shapes` : "Properties"}>
          <Shape contract={contract} schema={schema} />
        </Fold>
      )}
    </li>
  );
}

export function Shape({ contract, schema }: { contract: Contract; schema: Schema }): ReactNode {
  const shapes = shapesOf(contract, schema);
  if (shapes.length === 0) return <p className="muted">An empty object.</p>;
  return shapes.map(({ properties = {}, required = [] }) => (
    <ul key={JSON.stringify(properties)} className="properties">
      {Object.entries(properties).map(([name, property]) => (
        <Property key={name} contract={contract} name={name} schema={property} required={required.includes(name)} />
      ))}
    </ul>
  ));
}
