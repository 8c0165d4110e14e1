import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { OPERATORS } from "../../expression/operators.ts";
import { api } from "../data/api.ts";
import type { TablePath } from "../data/table.ts";
import { Action } from "../ui/action.tsx";
import { Choices, type FormValues, SelectField } from "../ui/fields.tsx";
import { PrincipalField } from "./principal-field.tsx";
import { isText, predicateJson } from "./rule-json.ts";

export interface RuleTarget {
  path: TablePath;
  /** The SQL type of each top-level column, by name. */
  types: ReadonlyMap<string, string>;
}

const EXAMPLES = [
  [/^BOOLEAN/, "true or false"],
  [/^DATE/, "2026-01-31"],
  [/^TIMESTAMP.*ZONE/, "2026-01-31T23:59:00Z"],
  [/^TIMESTAMP/, "2026-01-31 23:59:00"],
  [/^TIME/, "23:59:00"],
] as const;

function ConditionRow({ types, remove }: { types: RuleTarget["types"]; remove: (() => void) | undefined }): ReactNode {
  const [column, setColumn] = useState([...types.keys()][0] ?? "");
  const [chosen, setChosen] = useState("EQUAL");
  const type = types.get(column) ?? "";
  const operators = [...OPERATORS].filter(([, { textOnly }]) => !textOnly || isText(type));
  const operator = operators.some(([name]) => name === chosen) ? chosen : "EQUAL";
  const values = OPERATORS.get(operator)?.values;
  const example =
    values === "list" ? "Separated by commas" : (EXAMPLES.find(([pattern]) => pattern.test(type))?.[1] ?? type);
  return (
    <div className="condition">
      <select name="column" aria-label="Column" value={column} onChange={(event) => setColumn(event.target.value)}>
        <Choices of={[...types.keys()]} />
      </select>
      <select
        name="operator"
        aria-label="Operator"
        value={operator}
        onChange={(event) => setChosen(event.target.value)}
      >
        <Choices of={operators.map(([name, { sql }]) => [name, sql.toLowerCase()] as const)} />
      </select>
      <input
        name="value"
        aria-label="Value"
        autoComplete="off"
        placeholder={example}
        required={values !== "none"}
        className={values === "none" ? "unused" : undefined}
      />
      <button type="button" className="quiet icon" aria-label="Remove condition" disabled={!remove} onClick={remove}>
        <X size={14} />
      </button>
    </div>
  );
}

function Conditions({ types }: Pick<RuleTarget, "types">): ReactNode {
  const [ids, setIds] = useState([0]);
  return (
    <>
      <fieldset>
        <legend>Sees the rows where</legend>
        {ids.map((id) => (
          <ConditionRow
            key={id}
            types={types}
            remove={ids.length > 1 ? () => setIds(ids.filter((other) => other !== id)) : undefined}
          />
        ))}
        <button type="button" className="quiet" onClick={() => setIds([...ids, Math.max(...ids) + 1])}>
          <Plus size={14} />
          Add condition
        </button>
      </fieldset>
      {ids.length > 1 && (
        <SelectField
          label="A row must meet"
          name="join"
          choices={[
            ["AND", "All of the conditions"],
            ["OR", "Any of the conditions"],
          ]}
        />
      )}
    </>
  );
}

export function NewFilter({ path, types }: RuleTarget): ReactNode {
  function create(form: FormValues): Promise<unknown> {
    const [operators, values] = [form.all("operator"), form.all("value")];
    const conditions = form.all("column").map((column, at) => ({
      column,
      type: types.get(column) ?? "",
      operator: operators[at] ?? "",
      value: values[at] ?? "",
    }));
    const predicate = predicateJson(conditions, form.text("join") === "OR" ? "OR" : "AND");
    return api.call("createPolicy", { path, body: { principal: form.text("principal"), rowFilter: { predicate } } });
  }
  return (
    <Action label="Add filter" icon={Plus} wide title="Add a row filter" done="Filter added" run={create}>
      <PrincipalField />
      <Conditions types={types} />
    </Action>
  );
}
