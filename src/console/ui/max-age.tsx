import type { ReactNode } from "react";
import { MAX_AGE_DAYS, wholeUnits } from "../../client/iceberg-text.ts";
import { type FormValues, SelectField, TextField } from "./fields.tsx";

const UNITS = [
  ["1", "seconds"],
  ["60", "minutes"],
  ["3600", "hours"],
  ["86400", "days"],
] as const;

export function MaxAgeFields({ seconds }: { seconds: number }): ReactNode {
  const { amount, unitSeconds } = wholeUnits(seconds);
  return (
    <>
      <TextField label="Maximum age" name="amount" type="number" min={1} required defaultValue={amount} />
      <SelectField label="Unit" name="unit" choices={UNITS} defaultValue={unitSeconds} />
    </>
  );
}

/** In seconds. */
export function maxAgeOf(form: FormValues): number {
  const seconds = Number(form.text("amount")) * Number(form.text("unit"));
  if (seconds > MAX_AGE_DAYS * 86_400) throw new Error(`The maximum age must be at most ${MAX_AGE_DAYS} days.`);
  return seconds;
}
