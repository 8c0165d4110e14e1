import { Cpu, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { ENGINE_TEXT } from "../../client/maintenance-text.ts";
import { count } from "../../expression/quantities.ts";
import type { Engine } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { useEngines } from "../maintenance/engines.tsx";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { type FormValues, TextField } from "../ui/fields.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { EngineFields, saveEngine } from "./engine-form.tsx";

const TESTED = "It is saved only if it runs a statement that reaches this server.";
const TESTING = "Testing the engine. One that has just started can take a minute or two.";

function EngineActions({ engine }: { engine: Engine }): ReactNode {
  const { name } = engine;
  return (
    <>
      <Action
        label="Test"
        look="quiet"
        title={`Test the engine ${name}`}
        about="It runs a statement that reaches this server, and changes no table."
        pending={TESTING}
        done={`${name} works`}
        run={() => api.call("testEngine", { path: { name } })}
      />
      <Action
        label="Change"
        verb="Test and save"
        look="quiet"
        title={`Change the engine ${name}`}
        about={TESTED}
        pending={TESTING}
        done="Engine saved"
        run={(form) => saveEngine(name, form)}
      >
        <EngineFields engine={engine} />
      </Action>
      <Action
        label="Remove"
        look="quiet"
        destructive
        title={`Remove the engine ${name}?`}
        about="Only an engine that no policy or open job uses can be removed. The engine itself keeps running."
        done="Engine removed"
        run={() => api.call("deleteEngine", { path: { name } })}
      />
    </>
  );
}

function Register({ engines }: { engines: readonly Engine[] }): ReactNode {
  async function register(form: FormValues): Promise<Engine> {
    const name = form.text("name");
    // Saving under a name in use would replace that engine.
    if (engines.some((engine) => engine.name === name)) throw new Error(`The engine ${name} exists already.`);
    return saveEngine(name, form);
  }
  return (
    <Action
      label="Register engine"
      verb="Test and save"
      icon={Plus}
      look="primary"
      title="Register an engine"
      about={TESTED}
      pending={TESTING}
      done="Engine registered"
      run={register}
    >
      <TextField label="Name" name="name" required />
      <EngineFields />
    </Action>
  );
}

function Address({ text }: { text: string | undefined }): ReactNode {
  return <code className="explained muted">{text}</code>;
}

export function EnginesPage(): ReactNode {
  const query = useEngines();
  const { admin } = useCaller();
  return (
    <Page
      title="Engines"
      icon={Cpu}
      about="The Flink and Spark servers that run compaction, expiry and clean-up."
      actions={admin && query.data && <Register engines={query.data} />}
    >
      <Loaded query={query}>
        {(engines) => (
          <DataTable
            label="Engines"
            rows={engines}
            keyOf={({ name }) => name}
            empty={
              <Empty icon={Cpu} title="No engine is registered">
                Without a cluster, <code>lakeward engines local</code> starts and registers one that needs only Java.
              </Empty>
            }
            columns={[
              { head: "Name", cell: ({ name }) => <strong>{name}</strong> },
              { head: "Kind", kind: "tight", cell: ({ kind }) => ENGINE_TEXT[kind] },
              { head: "Engine address", kind: "roomy", cell: ({ url }) => <Address text={url} /> },
              { head: "Catalog address", kind: "roomy", cell: ({ catalogUri }) => <Address text={catalogUri} /> },
              { head: "Jobs at once", kind: "number", cell: ({ maxJobs }) => count(maxJobs) },
              { head: "Actions", kind: "actions", cell: (engine) => admin && <EngineActions engine={engine} /> },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
