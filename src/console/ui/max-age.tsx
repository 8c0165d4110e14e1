import type { ReactNode } from "react";
import { MAX_AGE_DAYS } from "../../client/iceberg-text.ts";
import { DurationFields, durationOf } from "./duration.tsx";
import type { FormValues } from "./fields.tsx";

export function MaxAgeFields({ seconds }: { seconds: number }): ReactNode {
  return <DurationFields label="Maximum age" required seconds={seconds} />;
}

/** In seconds. */
export function maxAgeOf(form: FormValues): number {
  const seconds = durationOf(form);
  if (seconds > MAX_AGE_DAYS * 86_400) throw new Error(`The maximum age must be at most ${MAX_AGE_DAYS} days.`);
  return seconds;
}
