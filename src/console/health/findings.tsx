import { ChevronDown, CircleHelp, OctagonAlert, Play, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { STATUS_TEXT } from "../../client/maintenance-text.ts";
import type { HealthFinding, TableHealth } from "../../generated/types.ts";
import type { RunRequest } from "../maintenance/run-now.tsx";
import { Code } from "../ui/code.tsx";
import { Prose, WithCode } from "../ui/values.tsx";

const ICONS = { critical: OctagonAlert, warning: TriangleAlert, unknown: CircleHelp };

function Finding({ of: { severity, title, detail, advice, sql } }: { of: HealthFinding }): ReactNode {
  const Icon = ICONS[severity];
  return (
    <details>
      <summary>
        <Icon size={16} className={severity} role="img" aria-label={STATUS_TEXT[severity]} />
        <span>
          <strong>{title}</strong>
          <WithCode>{detail}</WithCode>
        </span>
        <ChevronDown size={16} />
      </summary>
      <Prose>{advice}</Prose>
      {sql && <Code variants={{ Flink: sql.flink, Spark: sql.spark }} />}
    </details>
  );
}

/** Without `onRun`, no finding offers its task. */
export function Findings({ of, onRun }: { of: TableHealth; onRun?(request: RunRequest): void }): ReactNode {
  const { database, table, branch, findings } = of;
  return (
    <ul className="findings">
      {findings.map((finding) => {
        const { kind, detail, task, sql } = finding;
        return (
          <li key={`${kind} ${detail}`}>
            <Finding of={finding} />
            {task && onRun && (
              <button type="button" onClick={() => onRun({ database, table, branch, task, sql })}>
                <Play size={12} />
                Run now
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
