import { invalid } from "../../paimon/errors.ts";
import { utf8 } from "../../paimon/json.ts";
import { quote } from "../../paimon/json-object.ts";
import { LIMITS } from "../../paimon/limits.ts";

export const MAIN = "main";

type Rule = readonly [isBroken: (name: string) => boolean, requirement: string];

/** Names that fail this can be neither stored nor looked up. */
export function isStorable(name: string): boolean {
  return !name.includes("\0") && name.isWellFormed();
}

const ANY_NAME: readonly Rule[] = [
  [(name) => name.trim() === "", "must not be blank"],
  [(name) => [...name].length > LIMITS.nameLength, `must be at most ${LIMITS.nameLength} characters long`],
  [(name) => /\p{Cc}/u.test(name) || !name.isWellFormed(), "must not hold control characters"],
];

const IN_URL: Rule = [(name) => name === "." || name === "..", "cannot be addressed in a URL"];
const NO_DOLLAR: Rule = [(name) => name.includes("$"), "must not hold $, which marks branches and system tables"];

/** The name becomes part of a file name, which disks limit to 255 bytes. */
function inFileName(prefix: string): Rule[] {
  const room = 255 - prefix.length;
  return [
    [(name) => /[/\\]/.test(name), "must not hold a slash or a backslash"],
    [(name) => utf8.encode(name).length > room, `must be at most ${room} bytes long`],
  ];
}

const PLAIN: Rule = [(name) => !/^[\w-]+$/.test(name), "may hold only ASCII letters, digits, _ and -"];

const RULES = {
  catalog: [PLAIN],
  engine: [PLAIN],
  webhook: [PLAIN],
  database: [IN_URL, [(name) => name === "sys", "is reserved for Paimon's system tables"]],
  table: [IN_URL, NO_DOLLAR],
  view: [IN_URL],
  "semantic view": [],
  function: [
    [(name) => !/^[\w.-]+$/.test(name), "may hold only ASCII letters, digits, ., _ and -"],
    [(name) => !/[a-z]/i.test(name), "must hold a letter"],
  ],
  branch: [
    IN_URL,
    NO_DOLLAR,
    ...inFileName("branch-"),
    [(name) => name.toLowerCase() === MAIN, "is that of the default branch"],
    [(name) => /^\d+$/.test(name), "cannot be pure numeric string"],
  ],
  tag: [IN_URL, ...inFileName("tag-")],
  consumer: inFileName("consumer-"),
} satisfies Record<string, readonly Rule[]>;

export type NameKind = keyof typeof RULES;

function brokenRule(kind: NameKind, name: string): Rule | undefined {
  return [...ANY_NAME, ...RULES[kind]].find(([isBroken]) => isBroken(name));
}

export function isValidName(kind: NameKind, name: string): boolean {
  return brokenRule(kind, name) === undefined;
}

export function checkName(kind: NameKind, name: string): void {
  const rule = brokenRule(kind, name);
  if (rule) throw invalid(`The ${kind} name ${quote(name)} ${rule[1]}.`);
}

/** A name as a safe, short part of a directory's name. It is there for people; the id beside it makes it unique. */
export function slug(name: string): string {
  return name.replaceAll(/[^\w-]+/g, "_").slice(0, 48);
}

export function isUuid(text: string): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(text);
}

/** How Paimon names a branch of a table in requests and replies. */
export function nameOnBranch(table: string, branch: string): string {
  return branch === MAIN ? table : `${table}$branch_${branch}`;
}
