/** The memory that pages of very wide tables take. */
import type { ListTableDetailsResponse } from "../../src/generated/types.ts";
import { copyTable } from "./copies.ts";
import { clientOf, createDatabase, tableName } from "./dataset.ts";
import { type Stage, TABLES } from "./stage.ts";
import { residentMb } from "./usage.ts";
import { readText } from "./workloads.ts";

const COLUMNS = 3_000;
const CLIENTS = 6;

/** On a new server, six clients at once ask for the first default page of details. Then one reads all the pages. */
export async function widePages(stage: Stage): Promise<Record<string, number>> {
  const { admin, user, db, pids } = await stage.startOnPostgres("wide_pages");
  const peakMb = (): number => residentMb(pids[0] ?? 0, "VmHWM");
  const [database, name] = ["wide", tableName(0)];
  await createDatabase(admin, database);
  const { call } = clientOf(admin);
  const path = { prefix: admin.prefix, database };
  const fields = Array.from({ length: COLUMNS }, (_, id) => ({ id, name: `column_number_${id}`, type: "STRING" }));
  await call("createTable", { path, body: { identifier: { database, object: name }, schema: { fields } } });
  const { id } = await call("getTable", { path: { ...path, table: name } });
  await copyTable(db, { database, name, id }, TABLES);

  const read = (pageToken: string): Promise<string> =>
    readText(user, `/v1/${user.prefix}/databases/${database}/table-details?${new URLSearchParams({ pageToken })}`);
  const peakBeforeMb = peakMb();
  await Promise.all(Array.from({ length: CLIENTS }, () => read("")));
  const peakAfterSixPagesMb = peakMb();
  let [pages, tables] = [0, 0];
  for (let token: string | null | undefined = ""; typeof token === "string"; pages++) {
    const page: ListTableDetailsResponse = JSON.parse(await read(token));
    tables += page.tableDetails.length;
    token = page.nextPageToken;
  }
  if (tables !== TABLES) throw new Error(`The pages held ${tables} tables, not ${TABLES}.`);
  return { peakBeforeMb, peakAfterSixPagesMb, pages, peakAfterAllPagesMb: peakMb() };
}
