import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { OPERATORS } from "../../expression/operators.ts";
import { parseFilter } from "../../expression/sql.ts";
import { visible } from "../../expression/visible.ts";
import type { RowFilter } from "../../generated/types.ts";
import { Choices, SelectField } from "../ui/fields.tsx";
import { type FilterDraft, filterDraft } from "./rule-drafts.ts";
import { AddRule, EditRule, RuleAsText, RulePreview, type RuleTarget } from "./rule-form.tsx";
import { type Condition, isText, predicateJson } from "./rule-json.ts";

type Types = RuleTarget["types"];

const EXAMPLES = [
  [/^BOOLEAN/, "true or false"],
  [/^DATE/, "2026-01-31"],
  [/^TIMESTAMP.*ZONE/, "2026-01-31T23:59:00Z"],
  [/^TIMESTAMP/, "2026-01-31 23:59:00"],
  [/^TIME/, "23:59:00"],
] as const;

interface RowProps {
  types: Types;
  condition: Condition;
  change(next: Condition): void;
  remove: (() => void) | undefined;
}

function ConditionRow({ types, condition, change, remove }: RowProps): ReactNode {
  const { column, type, operator, value } = condition;
  const operators = [...OPERATORS].filter(([, { textOnly }]) => !textOnly || isText(type));
  const values = OPERATORS.get(operator)?.values;
  const example =
    values === "list" ? "Separated by commas" : (EXAMPLES.find(([pattern]) => pattern.test(type))?.[1] ?? type);

  function choose(name: string): void {
    const chosen = types.get(name) ?? "";
    const fits = isText(chosen) || !OPERATORS.get(operator)?.textOnly;
    change({ column: name, type: chosen, operator: fits ? operator : "EQUAL", value });
  }

  return (
    <div className="condition">
      <select aria-label="Column" value={column} onChange={(event) => choose(event.target.value)}>
        <Choices of={[...types.keys()]} />
      </select>
      <select
        aria-label="Operator"
        value={operator}
        onChange={(event) => change({ ...condition, operator: event.target.value })}
      >
        <Choices of={operators.map(([name, { sql }]) => [name, sql.toLowerCase()] as const)} />
      </select>
      <input
        aria-label="Value"
        autoComplete="off"
        placeholder={example}
        required={values !== "none"}
        className={values === "none" ? "unused" : undefined}
        value={value}
        onChange={(event) => change({ ...condition, value: event.target.value })}
      />
      <button type="button" className="quiet icon" aria-label="Remove condition" disabled={!remove} onClick={remove}>
        <X size={14} />
      </button>
    </div>
  );
}

function Conditions({ types, initial }: { types: Types; initial?: FilterDraft }): ReactNode {
  const [column = "", type = ""] = [...types][0] ?? [];
  const blank = { column, type, operator: "EQUAL", value: "" };
  const [connective, setConnective] = useState(initial?.connective ?? "AND");
  const [rows, setRows] = useState((initial?.conditions ?? [blank]).map((condition, id) => ({ id, condition })));
  const conditions = rows.map(({ condition }) => condition);
  return (
    <>
      <fieldset>
        <legend>Sees the rows where</legend>
        {rows.map(({ id, condition }, at) => (
          <ConditionRow
            key={id}
            types={types}
            condition={condition}
            change={(next) => setRows(rows.with(at, { id, condition: next }))}
            remove={rows.length > 1 ? () => setRows(rows.toSpliced(at, 1)) : undefined}
          />
        ))}
        <button
          type="button"
          className="quiet"
          onClick={() => setRows([...rows, { id: (rows.at(-1)?.id ?? 0) + 1, condition: blank }])}
        >
          <Plus size={14} />
          Add condition
        </button>
      </fieldset>
      {rows.length > 1 && (
        <SelectField
          label="A row must meet"
          value={connective}
          onChange={(event) => setConnective(event.target.value === "OR" ? "OR" : "AND")}
          choices={[
            ["AND", "All of the conditions"],
            ["OR", "Any of the conditions"],
          ]}
        />
      )}
      <RulePreview build={() => predicateJson(conditions, connective)} />
    </>
  );
}

export function NewFilter({ path, types }: RuleTarget): ReactNode {
  return (
    <AddRule path={path} kind="Filter" title="Add a row filter">
      <Conditions types={types} />
    </AddRule>
  );
}

export function EditFilter({
  path,
  types,
  principal,
  predicate,
}: RuleTarget & RowFilter & { principal: string }): ReactNode {
  function fields(json: string): ReactNode {
    const draft = filterDraft(json, types);
    return draft ? <Conditions types={types} initial={draft} /> : <RuleAsText json={json} read={parseFilter} />;
  }
  const title = `Edit the row filter of ${visible(principal)}`;
  return <EditRule path={path} kind="Filter" title={title} principal={principal} json={predicate} fields={fields} />;
}
