import { snapshot } from "../../support/tables.ts";
import { all, READ_TABLE } from "./needs.ts";
import { onTable } from "./stages.ts";
import { SET_COMMENT } from "./tables.ts";

/** A table with two snapshots, the tag `v1` on the first, and the branch `b` from that tag. */
async function onHistory(server) {
  const scene = await onTable(server);
  const { admin } = scene;
  await admin.commit();
  await admin.commit();
  await admin.call("createTag", { body: { tagName: "v1", snapshotId: 1 } });
  await admin.call("createBranch", { body: { branch: "b", fromTag: "v1" } });
  return scene;
}

const UPDATE = all("TABLE:UPDATE");
const ALTER = all("TABLE:ALTER");
const BOTH = all("TABLE:ALTER", "TABLE:UPDATE");
const reading = { on: onHistory, needs: READ_TABLE };

const holder = ({ admin }) => ({ tableId: admin.id, commitUser: "writer" });
/** A commit lock lasts seconds and changes nothing in the catalog, so it leaves no entry. */
const leasing = {
  on: onTable,
  needs: UPDATE,
  prepare: ({ admin }) => admin.alter({ action: "setOption", key: "rest.commit.lock-enabled", value: "true" }),
  body: holder,
  audited: false,
};

export const historyRules = {
  commitTable: { on: onTable, needs: UPDATE, body: () => ({ snapshot: snapshot(1), statistics: [] }) },
  getLatestSnapshot: reading,
  getSnapshot: { ...reading, path: { version: "1" } },
  listSnapshots: reading,
  rollbackTable: { on: onHistory, needs: UPDATE, body: { instant: { type: "snapshot", snapshotId: 1 } } },
  previewRollback: { ...reading, query: { snapshotId: 1 } },
  acquireCommitLock: leasing,
  renewCommitLock: leasing,
  releaseCommitLock: leasing,

  listSchemas: reading,
  getSchema: { ...reading, path: { version: "0" } },
  rollbackSchema: {
    on: onTable,
    needs: ALTER,
    prepare: ({ admin }) => admin.call("alterTable", { body: SET_COMMENT }),
    body: { schemaId: 0 },
  },

  listBranches: reading,
  createBranch: { on: onTable, needs: ALTER, body: { branch: "b" } },
  renameBranch: { on: onHistory, needs: ALTER, path: { branch: "b" }, body: { toBranch: "c" } },
  dropBranch: { on: onHistory, needs: BOTH, path: { branch: "b" } },
  forwardBranch: { on: onHistory, needs: BOTH, path: { branch: "b" }, body: {} },
  previewForward: { ...reading, path: { branch: "b" } },

  listTags: reading,
  listTaggedSnapshots: reading,
  getTag: { ...reading, path: { tag: "v1" } },
  createTag: { on: onHistory, needs: UPDATE, body: { tagName: "v2" } },
  deleteTag: { on: onHistory, needs: UPDATE, path: { tag: "v1" } },

  listConsumers: reading,
  resetConsumer: { on: onHistory, needs: UPDATE, body: { consumerId: "job", nextSnapshotId: 1 } },
};
