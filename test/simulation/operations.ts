import { parseSnapshotFile } from "../../src/paimon/snapshot.ts";
import type { Call, Watch } from "./calls.ts";
import { checkConsumer } from "./consumer.ts";
import { schemaOf } from "./lifecycle.ts";
import { Branch, COLUMNS, type Table } from "./model.ts";
import type { Version } from "./snapshots.ts";
import type { Stage } from "./stage.ts";

// Every request but a commit, each with what it does to the model.

/** Undefined if the branch is in no state for it. `name` has not been used before. */
export type Operation = (stage: Stage, branch: Branch, name: string) => Call | undefined;
type Apply = (detail: Record<string, unknown>) => void;

/** Counts a request against the branch for as long as it may yet be applied. */
function pending(branch: Branch, counter: "rewinding" | "leaving", apply: Apply): Watch<unknown> {
  let open = 1;
  const close = (): void => {
    branch[counter] -= open;
    open = 0;
  };
  branch[counter]++;
  return {
    applied(detail) {
      apply(detail);
      close();
    },
    answered: ({ status }) => status !== 500 && close(),
  };
}

/** A request to the branch, after whose change the branch must be whole. */
function change(
  stage: Stage,
  branch: Branch,
  call: Omit<Call, "label" | "watch">,
  apply: Apply,
  rewinds = false,
): Call {
  const watch = (): Watch<unknown> => {
    const wasBehind = branch.isBehind;
    const applied: Apply = (detail) => {
      apply(detail);
      // A restored database that finishes an alter from its backup has yet to catch up with the commits since.
      if (rewinds || wasBehind || !branch.isBehind) stage.inspector.checkBranch(branch);
      checkConsumer(stage, branch);
    };
    return rewinds ? pending(branch, "rewinding", applied) : { applied };
  };
  return {
    ...call,
    path: { table: branch.address, ...call.path },
    label: `${branch.address} ${JSON.stringify({ ...call.path, ...call.body })}`,
    watch,
  };
}

function someTag({ world, storage }: Stage, branch: Branch): { name: string; version: Version } | undefined {
  const paths = storage.under(`${branch.root}/tag`).filter((path) => !path.includes("/tag-lakeward-pin-"));
  const name = paths.length > 0 ? world.random.pick(paths).replace(/^.*\/tag-/, "") : "";
  const version = branch.table.tags.get(name);
  return version && { name, version };
}

function someSide({ world }: Stage, table: Table, except?: Branch): Branch | undefined {
  const sides = [...table.branches.values()].filter((branch) => branch !== table.main && branch !== except);
  return sides.length > 0 ? world.random.pick(sides) : undefined;
}

export function rollback(stage: Stage, branch: Branch, instant: object, tagged?: Version): Call {
  const { world, inspector } = stage;
  const fromSnapshot = world.random.chance(0.5) ? branch.head?.id : undefined;
  const call = { operation: "rollbackTable", body: { instant, fromSnapshot }, repeatable: true } as const;
  const apply: Apply = ({ to }) => {
    const target = inspector.stored(branch, Number(to));
    const expected = tagged ? [tagged] : [branch.history.get(Number(to)), ...branch.table.tags.values()];
    world.check(target !== undefined && expected.includes(target), "whole history", `Rolled back to a false ${to}.`);
    const isCurrent = fromSnapshot === undefined || fromSnapshot === branch.head?.id;
    world.check(isCurrent, "exactly once", `A rollback from ${fromSnapshot} erased ${branch.head?.id}.`);
    if (!target) return;
    branch.replaceFrom(target.id, [target]);
    branch.expired.delete(target.text);
    branch.moveTo(target);
  };
  return change(stage, branch, call, apply, true);
}

function forward(stage: Stage, target: Branch, source: Branch): Call {
  const { world, inspector } = stage;
  // Clients may expire the source's earliest snapshot before or after the server reads it, so the server must say which.
  const apply: Apply = (detail) => {
    const firstId = Number(detail.replacedFrom);
    const isEarliest = source.history.has(firstId) && firstId <= inspector.earliest(source);
    world.check(isEarliest, "whole history", `A fast-forward began at ${firstId}, not at its source's earliest.`);
    const replacement = [...source.history.values()].filter(({ id }) => id >= firstId);
    target.replaceFrom(firstId, replacement);
    for (const { text } of replacement) target.expired.delete(text);
    target.schemas = [...source.schemas];
    if (source.head) target.moveTo(source.head);
  };
  return change(
    stage,
    target,
    { operation: "forwardBranch", path: { branch: source.name }, repeatable: true },
    apply,
    true,
  );
}

export const OPERATIONS = {
  alter(stage, branch, name) {
    const body = { changes: [{ action: "addColumn", fieldNames: [name], dataType: "INT" }] };
    return change(stage, branch, { operation: "alterTable", body, repeatable: true }, () => {
      branch.schemas.push([...(branch.schemas.at(-1) ?? []), name]);
    });
  },

  rollBackSchema(stage, branch) {
    const schemaId = branch.schemas.length - 2;
    if (schemaId < 0) return undefined;
    return change(stage, branch, { operation: "rollbackSchema", body: { schemaId } }, () => {
      branch.schemas.length = schemaId + 1;
    });
  },

  replace: (stage, branch) =>
    change(stage, branch, { operation: "replaceTable", body: { schema: schemaOf(branch.table) } }, () => {
      branch.schemas.push(COLUMNS);
      const parent = branch.head;
      const text = parent && stage.inspector.text(branch, parent.id + 1);
      if (!parent || !text) return;
      const version = { id: parent.id + 1, snapshot: parseSnapshotFile(text), text, parent, files: [] };
      branch.table.versions.set(text, version);
      branch.moveTo(version);
    }),

  tag: (stage, branch, tagName) =>
    branch.head &&
    change(stage, branch, { operation: "createTag", body: { tagName } }, () => {
      if (branch.head) branch.table.tags.set(tagName, branch.head);
    }),

  rollBack(stage, branch) {
    const snapshotId = (branch.head?.id ?? 0) - stage.world.random.pick([1, 1, 1, 2, 3]);
    return snapshotId > 0 ? rollback(stage, branch, { type: "snapshot", snapshotId }) : undefined;
  },

  rollBackToTag(stage, branch) {
    const tag = someTag(stage, branch);
    return tag && rollback(stage, branch, { type: "tag", tagName: tag.name }, tag.version);
  },

  branch(stage, source, name) {
    const tag = stage.world.random.chance(0.8) ? someTag(stage, source) : undefined;
    return change(stage, source, { operation: "createBranch", body: { branch: name, fromTag: tag?.name } }, () => {
      const schemas = source.schemas.slice(0, tag ? Number(tag.version.snapshot.schemaId) + 1 : undefined);
      const branch = new Branch(source.table, name, schemas);
      if (tag) branch.moveTo(tag.version);
      source.table.branches.set(name, branch);
      stage.inspector.checkBranch(branch);
    });
  },

  forward(stage, target) {
    const source = someSide(stage, target.table, target);
    return source?.head && forward(stage, target, source);
  },

  renameBranch(stage, { table }, toBranch) {
    const branch = someSide(stage, table);
    if (!branch) return undefined;
    const path = { table: table.name, branch: branch.name };
    const watch = (): Watch<unknown> =>
      pending(branch, "leaving", () => {
        table.branches.delete(branch.name);
        branch.name = toBranch;
        table.branches.set(toBranch, branch);
        // A rename moves the files as they are, and does not make a restored database catch up with them.
        if (!branch.isBehind) stage.inspector.checkBranch(branch);
      });
    return { operation: "renameBranch", path, body: { toBranch }, label: `${branch.address} ${toBranch}`, watch };
  },

  dropBranch(stage, { table }) {
    const branch = someSide(stage, table);
    if (!branch) return undefined;
    const watch = (): Watch<unknown> => pending(branch, "leaving", () => table.branches.delete(branch.name));
    const path = { table: table.name, branch: branch.name };
    return { operation: "dropBranch", path, label: branch.address, repeatable: true, watch };
  },
} satisfies Record<string, Operation>;
