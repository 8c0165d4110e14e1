import { type ComponentProps, type ReactNode, type SubmitEvent, useId, type WheelEvent } from "react";
import { visible } from "../../expression/visible.ts";

export interface FormValues {
  text(name: string): string;
  /** Undefined if it was left empty. */
  optional(name: string): string | undefined;
  all(name: string): string[];
  has(name: string): boolean;
  /** What the form calls this control, if it has it. */
  label(name: string): string | undefined;
}

export function submitted(handle: (form: FormValues) => void): (event: SubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    const text = (name: string): string => String(data.get(name) ?? "");
    handle({
      text,
      optional: (name) => text(name) || undefined,
      all: (name) => data.getAll(name).map(String),
      has: (name) => data.has(name),
      label: (name) =>
        form.querySelector<HTMLInputElement>(`[name="${CSS.escape(name)}"]`)?.labels?.[0]?.textContent ?? undefined,
    });
  };
}

interface Labelled {
  label: string;
  hint?: ReactNode;
}

function Field({
  label,
  hint,
  children,
}: Labelled & { children(control: { id: string; "aria-describedby"?: string }): ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** Scrolling over a focused number would change it unnoticed. */
function keepNumber({ currentTarget: input }: WheelEvent<HTMLInputElement>): void {
  if (input.type === "number") input.blur();
}

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input autoComplete="off" spellCheck={false} onWheel={keepNumber} {...control} {...input} />}
    </Field>
  );
}

/** The bounds keep it within what the API takes, in every time zone. */
export function TimeField(field: Labelled & ComponentProps<"input">): ReactNode {
  return <TextField type="datetime-local" min="1970-01-02T00:00" max="9999-12-30T00:00" {...field} />;
}

export function LinesField({ label, hint, ...area }: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <textarea rows={2} spellCheck={false} {...control} {...area} />}
    </Field>
  );
}

/** A value that is its own label, or a value and its label. */
export type Choice = string | readonly [value: string, label: string];

export function Choices({ of }: { of: readonly Choice[] }): ReactNode {
  return of
    .map((choice) => (typeof choice === "string" ? [choice, choice] : choice))
    .map(([value, label]) => (
      <option key={value} value={value}>
        {visible(label)}
      </option>
    ));
}

export function SelectField({
  label,
  hint,
  choices,
  ...select
}: Labelled & { choices: readonly Choice[] } & ComponentProps<"select">): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select {...control} {...select}>
          <Choices of={choices} />
        </select>
      )}
    </Field>
  );
}

/** Takes any text, and offers some. */
export function SuggestField({
  suggestions,
  ...field
}: Labelled & { suggestions: readonly string[] } & ComponentProps<"input">): ReactNode {
  const id = useId();
  return (
    <>
      <TextField list={id} {...field} />
      <datalist id={id}>
        <Choices of={suggestions} />
      </datalist>
    </>
  );
}

export function Check({ label, ...input }: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...input} />
      {visible(label)}
    </label>
  );
}
