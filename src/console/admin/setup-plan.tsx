import { useMutation } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { FileFaults } from "../../client/setup/faults.ts";
import { readSetup } from "../../client/setup/file.ts";
import { hasDrift, type Plan, planSetup } from "../../client/setup/plan.ts";
import { firstOf, noteOf, remarksOf, summaryOf } from "../../client/setup/plan-text.ts";
import { userMessage } from "../../client/user-message.ts";
import { api } from "../data/api.ts";
import { DataTable } from "../ui/data-table.tsx";
import { Check, type FormValues, LinesField, submitted } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { Badge, WithCode } from "../ui/values.tsx";

const TONES = { add: "good", change: "warning", remove: "danger" } as const;

function Lines({ of }: { of: readonly string[] }): ReactNode {
  return (
    <ul>
      {firstOf(of).map((line) => (
        <li key={line}>
          <WithCode>{line}</WithCode>
        </li>
      ))}
    </ul>
  );
}

function Outcome({ plan }: { plan: Plan }): ReactNode {
  return (
    <>
      {hasDrift(plan) ? (
        <strong role="status">{summaryOf(plan)}</strong>
      ) : (
        <Empty icon={CircleCheck} title="The server has all that the file asks for" />
      )}
      <DataTable
        label="Changes"
        rows={plan.steps.map((step, index) => ({ ...step, index }))}
        keyOf={({ index }) => index}
        columns={[
          { head: "Action", kind: "tight", cell: ({ action }) => <Badge tone={TONES[action]}>{action}</Badge> },
          {
            head: "What",
            cell: (step) => (
              <div className="step">
                {step.text}
                <p className="muted">{noteOf(step)}</p>
              </div>
            ),
          },
        ]}
      />
      {remarksOf(plan).map(([heading, lines]) => (
        <Notice key={heading}>
          <strong>{heading}</strong>
          <Lines of={lines} />
        </Notice>
      ))}
    </>
  );
}

/** It only plans: the secrets are in the environment of whoever applies the file. */
export function SetupPlan(): ReactNode {
  const { mutate, reset, data, error, isPending } = useMutation({
    mutationFn: async (form: FormValues) =>
      planSetup(api.call, readSetup(form.text("file")), { prune: form.has("prune"), environment: {} }),
  });
  return (
    <Section
      title="Plan"
      about={
        <>
          What <code>lakeward apply</code> would do with a file. Nothing is changed here, and secrets are not compared.
        </>
      }
    >
      <form onChange={reset} onSubmit={submitted(mutate)}>
        <LinesField label="Set-up file" name="file" rows={10} wrap="off" required placeholder={"users:\n  ada: {}"} />
        <div className="row">
          <button type="submit" className="primary" disabled={isPending}>
            Show plan
          </button>
          <Check label="With --prune: remove what the file lacks" name="prune" />
        </div>
        {error && (
          <Notice tone="danger">
            {error instanceof FileFaults ? (
              <Lines of={error.faults.map(({ line, message }) => `Line ${line}: ${message}`)} />
            ) : (
              userMessage(error)
            )}
          </Notice>
        )}
        {data && <Outcome plan={data} />}
      </form>
    </Section>
  );
}
