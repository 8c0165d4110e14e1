import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { type FormValues, SelectField, TextField } from "../ui/fields.tsx";
import type { RuleTarget } from "./filter-form.tsx";
import { PrincipalField } from "./principal-field.tsx";
import { isText, MASKS } from "./rule-json.ts";

function MaskFields({ types }: Pick<RuleTarget, "types">): ReactNode {
  const columns = [...types.keys()];
  const [column, setColumn] = useState(columns[0] ?? "");
  const [chosen, setChosen] = useState("null");
  const masks = [...MASKS].filter(([, { textOnly }]) => !textOnly || isText(types.get(column) ?? ""));
  const kind = masks.some(([name]) => name === chosen) ? chosen : "null";
  const parameter = MASKS.get(kind)?.parameter;
  return (
    <>
      <SelectField
        label="Column"
        name="column"
        choices={columns}
        value={column}
        onChange={(event) => setColumn(event.target.value)}
      />
      <SelectField
        label="Sees instead"
        name="mask"
        choices={masks.map(([name, { label }]) => [name, label] as const)}
        value={kind}
        onChange={(event) => setChosen(event.target.value)}
      />
      {parameter?.type === "column" && (
        <SelectField label={parameter.label} name="parameter" choices={columns.filter((other) => other !== column)} />
      )}
      {parameter && parameter.type !== "column" && (
        <TextField
          key={kind}
          label={parameter.label}
          name="parameter"
          type={parameter.type}
          min={1}
          required
          defaultValue={parameter.initial}
        />
      )}
    </>
  );
}

export function NewMask({ path, types }: RuleTarget): ReactNode {
  function create(form: FormValues): Promise<unknown> {
    const onColumn = form.text("column");
    const transform = JSON.stringify(MASKS.get(form.text("mask"))?.transform(onColumn, form.text("parameter")));
    return api.call("createPolicy", {
      path,
      body: { principal: form.text("principal"), columnMask: { onColumn, transform } },
    });
  }
  return (
    <Action label="Add mask" icon={Plus} title="Mask a column" done="Mask added" run={create}>
      <PrincipalField />
      <MaskFields types={types} />
    </Action>
  );
}
