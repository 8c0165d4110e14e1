import type { ComponentProps, ReactNode } from "react";
import { wholeUnits } from "../../client/iceberg-text.ts";
import { type FormValues, SelectField, TextField } from "./fields.tsx";

const UNITS = [
  ["1", "seconds"],
  ["60", "minutes"],
  ["3600", "hours"],
  ["86400", "days"],
] as const;

/** A number and its unit, so that neither is guessed. Without `seconds` it starts empty, in days. */
export function DurationFields({
  seconds,
  ...field
}: { seconds?: number } & ComponentProps<typeof TextField>): ReactNode {
  const { amount, unitSeconds } = wholeUnits(seconds ?? 0);
  return (
    <>
      <TextField name="amount" type="number" min={1} defaultValue={amount || undefined} {...field} />
      <SelectField label="Unit" name="unit" choices={UNITS} defaultValue={unitSeconds} />
    </>
  );
}

/** In seconds, and 0 if it was left empty. */
export function durationOf(form: FormValues): number {
  return Number(form.text("amount")) * Number(form.text("unit"));
}
