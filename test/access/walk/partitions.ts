import { added } from "../../support/tables.ts";
import { anyOf, READ_TABLE } from "./needs.ts";
import { onFormatTable, onTable } from "./stages.ts";

const specs = [{ dt: "2030-01-01" }];
const needs = anyOf("TABLE:UPDATE", "TABLE:ALTER");
const reading = { on: onTable, needs: READ_TABLE, reads: true };
const create = ({ admin }) => admin.call("createPartitions", { body: { partitionSpecs: specs } });

export const partitionRules = {
  listPartitions: reading,
  listPartitionsByNames: { ...reading, body: { specs } },
  listPartitionsByFilter: { ...reading, body: {} },
  createPartitions: { on: onFormatTable, needs, body: { partitionSpecs: specs } },
  dropPartitions: { on: onFormatTable, needs, prepare: create, body: { partitionSpecs: specs } },
  markPartitionsDone: {
    on: onTable,
    needs,
    prepare: ({ admin }) => admin.commit(specs.map((spec) => added(spec))),
    body: { specs },
  },
};
