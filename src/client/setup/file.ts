import { bytes } from "../../expression/quantities.ts";
import type { Setup } from "../../generated/setup/types.ts";
import { isSetup, type SetupSchemaError } from "../../generated/setup/validator.js";
import { didYouMean, type Fault, FileFaults, type Path } from "./faults.ts";
import { NOT_A_REFERENCE } from "./secrets.ts";
import { keyText, readYaml } from "./yaml.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;

export interface SetupFile {
  readonly setup: Setup;
  lineOf(path: Path): number;
}

const TYPES = new Map([
  ["object", "a mapping of keys to values, or {} for none"],
  ["array", "a list, such as [a, b], or [] for none"],
  ["boolean", "true or false"],
  ["integer", "a whole number"],
]);

function pathOf({ instancePath, params }: SetupSchemaError): string[] {
  const path = instancePath
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return typeof params.additionalProperty === "string" ? [...path, params.additionalProperty] : path;
}

const LISTS = /\/(grants|grantsInside|members|privileges|access|tasks|columns|exceptColumns|allowedLocations)\/\d+$/;

function subjectOf(error: SetupSchemaError): string {
  const [, list] = LISTS.exec(error.instancePath) ?? [];
  if (list) return error.keyword === "enum" ? list : `An entry of ${list}`;
  return keyText(pathOf({ ...error, params: {} }).at(-1) ?? "") || "The file";
}

/** No value is ever quoted: a secret may stand anywhere by mistake. */
function explain(error: SetupSchemaError): string {
  const { keyword, params, parentSchema, message } = error;
  if (parentSchema.writeOnly) return NOT_A_REFERENCE;
  if (keyword === "additionalProperties") {
    const [key, known] = [keyText(String(params.additionalProperty)), Object.keys(parentSchema.properties ?? {})];
    return `The key ${key} is unknown.${didYouMean(key, known) || ` Use ${known.join(", ")}.`}`;
  }
  const subject = subjectOf(error);
  if (keyword === "required") return `${subject} needs the key ${params.missingProperty}.`;
  if (keyword === "anyOf") return `${subject} must be text, or a reference to the environment: { env: NAME }.`;
  if (parentSchema.$comment) return `${subject} must be ${parentSchema.$comment}.`;
  if (keyword === "type") return `${subject} must be ${TYPES.get(String(params.type)) ?? "text"}.`;
  if (Array.isArray(params.allowedValues)) return `${subject} takes only ${params.allowedValues.join(", ")}.`;
  if (keyword === "uniqueItems") return `${subject} names something twice.`;
  if (keyword.startsWith("min") && keyword !== "minimum") return `${subject} must not be empty.`;
  return `${subject} ${message.replace("NOT", "not")}.`;
}

/** A union fails once for each of its variants, and a wrong tag twice. */
function withoutEchoes(errors: readonly SetupSchemaError[]): SetupSchemaError[] {
  const unions = new Set(errors.flatMap(({ keyword, instancePath }) => (keyword === "anyOf" ? instancePath : [])));
  const isVariant = ({ instancePath }: SetupSchemaError): boolean =>
    unions.has(instancePath) || unions.has(instancePath.replace(/\/env$/, ""));
  return errors.filter(
    (error) => error.keyword === "anyOf" || (error.keyword !== "discriminator" && !isVariant(error)),
  );
}

export function checkFileSize(size: number): void {
  if (size > MAX_FILE_BYTES)
    throw new FileFaults([{ line: 1, message: `The file is over the limit of ${bytes(MAX_FILE_BYTES)}.` }]);
}

/** Throws `FileFaults` unless the text fits the published schema. */
export function readSetup(text: string): SetupFile {
  checkFileSize(text.length);
  const { value, lineOf } = readYaml(text);
  if (!value || Object.keys(value).length === 0)
    throw new FileFaults([{ line: 1, message: "The file is empty. Start from what `lakeward export` prints." }]);
  if (isSetup(value)) return { setup: value, lineOf };
  const faults = withoutEchoes(isSetup.errors ?? [])
    .slice(0, 1_000)
    .map(
      (error): Fault => ({
        line: lineOf(error.parentSchema.writeOnly ? pathOf({ ...error, params: {} }) : pathOf(error)),
        message: explain(error),
      }),
    );
  throw new FileFaults(faults);
}
