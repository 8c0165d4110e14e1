// Generated from setup.yaml by `npm run generate`. Do not edit.

import type { ValidationError } from "../validators.js";
import type { Setup } from "./types.ts";

export interface SetupSchemaError extends ValidationError {
  propertyName?: string;
  parentSchema: { properties?: object; pattern?: string; $comment?: string; writeOnly?: boolean };
}

/** It turns text into numbers and booleans where the schema wants those. */
export declare const isSetup: ((data: unknown) => data is Setup) & { errors?: SetupSchemaError[] | null };
