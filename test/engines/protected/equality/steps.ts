import { qualified } from "../../../../src/expression/quoting.ts";
import { stringifyJson } from "../../../../src/paimon/json.ts";
import { uniqueName } from "../../../support/tables.ts";
import { library, write } from "../library.ts";
import { runSql } from "../sql.ts";
import { randomRoleRules, randomRow, randomUserRules } from "./designs.ts";
import { describeRules } from "./rules.ts";

export const IDS = 24;

const someRows = ({ random, design }, most = 3) => {
  const ids = new Set(Array.from({ length: random.between(1, most) }, () => random.between(0, IDS - 1)));
  return [...ids].map((id) => randomRow(random, design, id));
};
/** A write can leave a partition's files as they were, as when a first-row table has its keys already. */
function commit({ table, design, touched }, rows, how = {}) {
  for (const row of rows) touched.add(stringifyJson(design.partitionKeys.map((name) => row[name])));
  return write(table, rows, how);
}
const alter = ({ table }, change) => table.call("alterTable", { body: { changes: [change] } });
const nameOf = ({ table }) => qualified(table.path.database, table.path.table);
/** Spark cannot otherwise plan a delete by vectors on a table that has a CHAR or VARCHAR. */
const spark = ({ table }, statement) =>
  runSql("spark", table, "SET spark.sql.legacy.charVarcharAsString=true", statement);

/** These change rows or files only, so the refresh must be incremental. Each gives the detail for the story. */
export const COMMITS = {
  async write(history) {
    const rows = someRows(history);
    await commit(history, rows);
    return rows;
  },
  async overwrite(history) {
    const rows = someRows(history, 6);
    await commit(history, rows, { overwrite: true });
    return rows;
  },
  async delete(history) {
    const rows = someRows(history, 4);
    const ids = rows.map(({ id }) => id);
    if (history.keyed) await commit(history, rows, { delete: true });
    else await spark(history, `DELETE FROM ${nameOf(history)} WHERE id IN (${ids})`);
    return ids;
  },
  async compact(history) {
    const full = history.random.chance(0.6);
    if (history.keyed) await library("compact", history.table, { full });
    else await spark(history, `CALL sys.compact(table => '${nameOf(history)}')`);
    return { full };
  },
  async dropPartition({ table, random }) {
    const { partitions } = await table.call("listPartitions");
    const specs = partitions.map(({ spec }) => JSON.stringify(spec)).sort();
    const spec = JSON.parse(random.pick(specs));
    await library("dropPartition", table, { spec });
    return spec;
  },
};

/** After these, the whole copy may be written anew. */
export const UPHEAVALS = {
  async changeRules({ subject, random, design }) {
    const holder = subject.isMember && random.chance(0.5) ? "role" : "user";
    await subject.setRules(holder, holder === "role" ? randomRoleRules(random) : randomUserRules(random, design));
    return `${holder}: ${describeRules(subject.rules[holder])}`;
  },
  async changeMembership({ subject }) {
    await subject.toggleMembership();
    return subject.isMember ? "joins" : "leaves";
  },
  async addColumn(history) {
    const flat = history.design.types.filter(({ type }) => !type.fields);
    const column = { name: `added ${history.story.length}`, ...history.random.pick(flat) };
    await alter(history, { action: "addColumn", fieldNames: [column.name], dataType: column.type });
    history.design.extras.push(column);
    return [column.name, column.type];
  },
  async widenColumn(history) {
    await alter(history, { action: "updateColumnType", fieldNames: ["n"], newDataType: "BIGINT" });
  },
  async renameColumn(history) {
    const column = history.random.pick(history.design.extras);
    const names = [column.name, `renamed ${history.story.length}`];
    await alter(history, { action: "renameColumn", fieldNames: [names[0]], newName: names[1] });
    column.name = names[1];
    return names;
  },
  async dropColumn(history) {
    const { name } = history.design.extras.shift();
    await alter(history, { action: "dropColumn", fieldNames: [name] });
    return name;
  },
  /** To before what the copy has, while a refresh may be under way. Later writes take the same ids again. */
  async rollBack(history) {
    const { table, random } = history;
    const { snapshots } = await table.call("listSnapshots");
    const { id } = random.pick(snapshots.slice(0, 3));
    await COMMITS.write(history);
    await history.check();
    await COMMITS.write(history);
    await table.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: id } } });
    return id;
  },
  async fastForward(history) {
    const { table } = history;
    const branch = uniqueName("b");
    // A branch starts with its tag's schema, which this write makes the current one.
    await COMMITS.write(history);
    await table.call("createTag", { body: { tagName: branch } });
    await table.call("createBranch", { body: { branch, fromTag: branch } });
    await COMMITS.write(history);
    await history.check();
    const rows = await COMMITS.write({
      ...history,
      table: table.at({ table: `${table.path.table}$branch_${branch}` }),
    });
    await table.call("forwardBranch", { path: { branch }, body: {} });
    return rows;
  },
};

export function isPossible(step: string, { deletes, isPartitioned, design }) {
  if (step === "delete") return deletes;
  if (step === "dropPartition") return isPartitioned;
  return !["renameColumn", "dropColumn"].includes(step) || design.extras.length > 0;
}
