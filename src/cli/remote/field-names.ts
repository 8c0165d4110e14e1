import type { Command } from "commander";

/** The flags and arguments that can fill a field of a request, where they are not simply named like it. */
const SOURCES = new Map([
  ["name", ["--name", "<name>", "<database>", "<role>", "<user>"]],
  ["catalog", ["<name>", "--catalog"]],
  ["prefix", ["--catalog"]],
  ["database", ["--database", "--table", "<database>", "<table>", "<resource>", "<database.table>"]],
  ["table", ["--table", "<table>", "<resource>", "<database.table>"]],
  ["view", ["<resource>"]],
  ["function", ["<resource>"]],
  ["identifier", ["<table>"]],
  ["source", ["<table>"]],
  ["destination", ["<new-name>"]],
  ["path", ["<location>"]],
  ["tagName", ["--tag", "<tag>"]],
  ["fromTag", ["--from-tag"]],
  ["owner", ["<principal>"]],
  ["tokenId", ["<id>"]],
  ["accessKeyId", ["<id>"]],
  ["columnNames", ["--column"]],
  ["excludedColumnNames", ["--except-column"]],
  ["predicate", ["<condition>"]],
  ["onColumn", ["<column>"]],
  ["transform", ["<expression>"]],
  ["catalogUri", ["--catalog-uri"]],
  ["token", ["--engine-token", "--receiver-token"]],
  ["types", ["--type"]],
  ["databases", ["--database"]],
  ["tables", ["--table"]],
  ["allowedLocations", ["--allow-location"]],
]);

const FILES = new Map([
  ["storage", "--storage"],
  ["storageChange", "--storage-change"],
]);

/** The flag or argument of this command that a request's field came from, as its help shows it. */
export function sourceOf(command: Command, field: string): string | undefined {
  const parts = field.split(".");
  const file = FILES.get(parts[0] ?? "");
  if (file) return parts.length > 1 ? `${parts.slice(1).join(".")} in the ${file} file` : `The ${file} file`;
  const own = [
    ...command.options
      .filter((option) => command.getOptionValue(option.attributeName()) !== undefined)
      .map(({ long }) => long),
    ...command.registeredArguments.map((argument) => `<${argument.name()}>`),
  ];
  return parts.flatMap((part) => SOURCES.get(part) ?? [`--${part}`, `<${part}>`]).find((name) => own.includes(name));
}
