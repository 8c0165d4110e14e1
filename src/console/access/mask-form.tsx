import { type ReactNode, useState } from "react";
import { parseMask } from "../../expression/sql.ts";
import { visible } from "../../expression/visible.ts";
import type { ColumnMask } from "../../generated/types.ts";
import { SelectField, TextField } from "../ui/fields.tsx";
import { type MaskDraft, maskDraft } from "./rule-drafts.ts";
import { AddRule, EditRule, RuleAsText, RulePreview, type RuleTarget } from "./rule-form.tsx";
import { isText, MASKS, maskJson } from "./rule-json.ts";

type Types = Pick<RuleTarget, "types">;

function Replacement({ types, column, initial }: Types & { column: string; initial: MaskDraft }): ReactNode {
  const [{ kind, parameter }, setDraft] = useState(initial);
  const others = [...types.keys()].filter((other) => other !== column);
  const masks = [...MASKS].filter(([, { textOnly }]) => !textOnly || isText(types.get(column) ?? ""));
  const asked = MASKS.get(kind)?.parameter;
  const control = {
    value: parameter,
    onChange: (event: { target: { value: string } }) => setDraft({ kind, parameter: event.target.value }),
  };
  return (
    <>
      <SelectField
        label="Sees instead"
        choices={masks.map(([name, { label }]) => [name, label] as const)}
        value={kind}
        onChange={({ target: { value } }) =>
          setDraft({ kind: value, parameter: MASKS.get(value)?.parameter?.initial ?? others[0] ?? "" })
        }
      />
      {asked?.type === "column" && <SelectField label={asked.label} choices={others} {...control} />}
      {asked && asked.type !== "column" && (
        <TextField label={asked.label} type={asked.type} min={1} required {...control} />
      )}
      <RulePreview build={() => maskJson(kind, column, parameter)} />
    </>
  );
}

function MaskFields({ types }: Types): ReactNode {
  const [column, setColumn] = useState([...types.keys()][0] ?? "");
  return (
    <>
      <SelectField
        label="Column"
        name="onColumn"
        choices={[...types.keys()]}
        value={column}
        onChange={(event) => setColumn(event.target.value)}
      />
      <Replacement key={column} types={types} column={column} initial={{ kind: "null", parameter: "" }} />
    </>
  );
}

export function NewMask({ path, types }: RuleTarget): ReactNode {
  return (
    <AddRule path={path} kind="Mask" title="Mask a column">
      <MaskFields types={types} />
    </AddRule>
  );
}

export function EditMask({
  path,
  types,
  principal,
  onColumn,
  transform,
}: RuleTarget & ColumnMask & { principal: string }): ReactNode {
  function fields(json: string): ReactNode {
    const draft = maskDraft(json, onColumn);
    return (
      <>
        <input type="hidden" name="onColumn" value={onColumn} />
        {draft ? (
          <Replacement types={types} column={onColumn} initial={draft} />
        ) : (
          <RuleAsText json={json} read={parseMask} />
        )}
      </>
    );
  }
  const title = `Edit the mask of ${visible(principal)} on ${visible(onColumn)}`;
  return <EditRule path={path} kind="Mask" title={title} principal={principal} json={transform} fields={fields} />;
}
