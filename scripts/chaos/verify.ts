import type { Client } from "../../src/client/client.ts";
import type { PartitionStatistics } from "../../src/generated/types.ts";
import type { Attempt, Commit, TableLedger } from "./ledger.ts";
import type { ReadFile } from "./writer.ts";

type Figures = Pick<PartitionStatistics, "recordCount" | "fileSizeInBytes" | "fileCount">;

function sum(figures: readonly Figures[]): string {
  const total = (key: keyof Figures): number => figures.reduce((sofar, one) => sofar + Number(one[key]), 0);
  return `${total("recordCount")} records, ${total("fileSizeInBytes")} bytes, ${total("fileCount")} files`;
}

function brokenPromise({ answers }: Attempt, landed: boolean): string | undefined {
  if (!landed) return answers.includes("acknowledged") ? "was acknowledged, but is not on storage" : undefined;
  if (answers.includes("refused")) return "was refused, but is on storage";
  return answers.every((answer) => answer === "notApplied") ? "got only 503, but is on storage" : undefined;
}

/** @param files The text of `snapshot-1`, `snapshot-2` and so on, up to the first that is missing. */
export function checkHistory(commits: readonly Commit[], files: readonly string[]): string[] {
  const violations: string[] = [];
  const hasLanded = ({ snapshotId, text }: Attempt): boolean => files[snapshotId - 1] === text;
  for (const { name, attempts } of commits) {
    const times = attempts.filter(hasLanded).length;
    if (times !== 1) violations.push(`commit ${name} is on storage ${times} times`);
    for (const attempt of attempts) {
      const problem = brokenPromise(attempt, hasLanded(attempt));
      if (problem) violations.push(`snapshot ${attempt.snapshotId} of commit ${name} ${problem}`);
    }
  }
  if (files.length !== commits.length) violations.push(`${commits.length} commits left ${files.length} snapshots`);
  return violations;
}

async function snapshotFiles(readFile: ReadFile, { location }: TableLedger): Promise<string[]> {
  const files: string[] = [];
  for (;;) {
    const text = await readFile(`${location}/snapshot/snapshot-${files.length + 1}`);
    if (text === undefined) return files;
    files.push(text);
  }
}

/** Compares what the writers were told with storage, and with what the catalog says now. */
export async function verifyTable(client: Client, readFile: ReadFile, table: TableLedger): Promise<string[]> {
  const path = { prefix: "default", database: "default", table: table.name };
  const files = await snapshotFiles(readFile, table);
  const violations = checkHistory(table.commits, files);
  const expect = (what: string, found: unknown, wanted: unknown): void => {
    if (found !== wanted) violations.push(`${what} is ${found}, and should be ${wanted}`);
  };

  const { snapshot: head } = await client.call("getLatestSnapshot", { path });
  const written = table.commits.map(({ statistics }) => statistics);
  expect("the head", JSON.stringify(head.snapshot), files.at(-1));
  expect("the LATEST hint", await readFile(`${table.location}/snapshot/LATEST`), String(files.length));
  expect("the table's size", sum([head]), sum(written));

  const { partitions } = await client.call("listPartitions", { path });
  for (const dt of new Set([...written, ...partitions].map(({ spec }) => spec.dt))) {
    const [found, wanted] = [partitions, written].map((all) => sum(all.filter(({ spec }) => spec.dt === dt)));
    expect(`partition ${dt}`, found, wanted);
  }

  const { schema } = await client.call("getTable", { path });
  for (const key of table.options) expect(`the acknowledged option ${key}`, schema.options[key], "set");
  return violations.map((violation) => `${table.name}: ${violation}`);
}

export async function doctorFindings(client: Client, pageToken?: string): Promise<string[]> {
  const { findings, nextPageToken } = await client.call("runDoctor", { body: { pageToken } });
  const rest = nextPageToken ? await doctorFindings(client, nextPageToken) : [];
  return [...findings.map(({ subject, detail }) => `doctor, on ${subject}: ${detail}`), ...rest];
}
