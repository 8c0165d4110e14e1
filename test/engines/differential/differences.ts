import { fieldIds } from "../../../src/paimon/types/field-ids.ts";
import { parseFields } from "../../../src/paimon/types/parse-type.ts";
import { alterRequest, createRequest } from "../../paimon/schema/random/requests.ts";

// The deliberate differences from Java, each with an example. docs/development/testing.md gives the reasons.

const PAIR = {
  type: "ROW",
  fields: [
    { id: 8, name: "x", type: "INT" },
    { id: 9, name: "y", type: "INT" },
  ],
};
const FIELDS = [
  { id: 0, name: "k", type: "INT" },
  { id: 1, name: "n", type: "INT" },
  { id: 2, name: "r", type: PAIR, defaultValue: "{1, 2}" },
];

const create = (options, fields = FIELDS) => createRequest({ fields, partitionKeys: [], primaryKeys: ["k"], options });
const alter = (options, ...changes) => alterRequest(create(options).accepted, changes, true);
const rename = (path, newName) => ({ action: "renameColumn", fieldNames: path.split("."), newName });
const set = (key, value) => ({ action: "setOption", key, value });
const only = (changes = [], ...actions) => changes.filter(({ action }) => actions.includes(action));

/** We refuse, with such a message, what Java may accept. */
const STRICTER = [
  { name: "malformed option", message: /^Could not parse value/, example: () => create({ "commit.timeout": "soon" }) },
  {
    name: "stored scan.version",
    message: /^'scan.version'/,
    example: () => create({ "scan.version": "1", "scan.snapshot-id": "1" }),
  },
  { name: "new path", message: /^Change path/, example: () => alter({}, set("path", "/elsewhere")) },
  {
    name: "path to no field",
    message: /has no fields\.$|the content of an ARRAY or MAP|the keys of a MAP are fixed/,
    example: () => alter({}, { action: "addColumn", fieldNames: ["n", "x"], dataType: "INT" }),
  },
  {
    name: "column in two sequence groups",
    message: /defined repeatedly by multiple groups/,
    example: () =>
      create({ "merge-engine": "partial-update", "fields.n.sequence-group": "r", "fields.r.sequence-group": "e" }, [
        ...FIELDS,
        { id: 3, name: "e", type: "INT" },
      ]),
  },
  {
    name: "stranded default",
    message: /^Unsupported default value/,
    applies: ({ changes }) => changes?.some(({ fieldNames }) => fieldNames?.length > 1),
    example: () => alter({}, { action: "dropColumn", fieldNames: ["r", "x"] }),
  },
];

/** For such a request either side may refuse, or the schemas may differ. Java must still load ours. */
const OTHERWISE = [
  {
    name: "colliding field ids",
    applies: ({ schema, accepted }) => {
      const ids = schema && accepted ? fieldIds(parseFields(schema.fields)) : [];
      return new Set(ids).size < ids.length;
    },
    example: () =>
      create(
        {},
        FIELDS.map((field) => ({ ...field, id: 0 })),
      ),
  },
  {
    name: "option changed and changed back",
    applies: ({ before, changes }) =>
      only(changes, "setOption", "removeOption").some(
        ({ action, key, value }, at, all) =>
          action === "setOption" &&
          value === before.options[key] &&
          all.slice(0, at).some((earlier) => earlier.key === key),
      ),
    example: () => alter({ note: "a" }, { action: "removeOption", key: "note" }, set("note", "a")),
  },
  {
    name: "default that does not outlast the request",
    applies: ({ changes = [], accepted }) =>
      accepted &&
      changes.some(
        ({ newDefaultValue, fieldNames }, at) =>
          newDefaultValue != null && changes.slice(at + 1).some((later) => later.fieldNames?.[0] === fieldNames[0]),
      ),
    example: () =>
      alter(
        {},
        ...["junk", null].map((newDefaultValue) => ({
          action: "updateColumnDefaultValue",
          fieldNames: ["r"],
          newDefaultValue,
        })),
      ),
  },
  {
    name: "rename inside a column",
    applies: ({ before, changes }) =>
      only(changes, "renameColumn").some(({ fieldNames: [column, inner] }, _at, all) => {
        const mentioned = JSON.stringify([before.options, only(changes, "setOption")])
          .split(/\W/)
          .includes(column);
        return (
          inner !== undefined && (mentioned || all.filter(({ fieldNames }) => fieldNames[0] === column).length > 1)
        );
      }),
    example: () => alter({}, rename("r.x", "u"), rename("r.y", "v")),
  },
  {
    name: "rename that nested-key shadows",
    applies: ({ before, changes }) =>
      only(changes, "renameColumn").some(({ fieldNames }) =>
        [...Object.entries(before.options), ...only(changes, "setOption").map(({ key, value }) => [key, value])].some(
          ([key, value]) => key.endsWith(".nested-key") && value === fieldNames[0],
        ),
      ),
    example: () => alter({ "fields.r.nested-key": "n" }, rename("n", "m")),
  },
  {
    name: "name used again after a rename",
    applies: ({ changes = [] }) =>
      changes.some(
        ({ action, fieldNames, newName }, at) =>
          action === "renameColumn" &&
          fieldNames.length === 1 &&
          changes.slice(at + 1).some((later) => [fieldNames[0], newName].includes(later.fieldNames?.[0])),
      ),
    example: () =>
      alter({}, rename("k", "j"), {
        action: "updateColumnType",
        fieldNames: ["j"],
        newDataType: "STRING",
        keepNullability: true,
      }),
  },
];

export function differenceOf(request): string | undefined {
  const stricter = STRICTER.find(
    ({ message, applies = () => true }) => message.test(request.refused?.message ?? "") && applies(request),
  );
  return (stricter ?? OTHERWISE.find(({ applies }) => applies(request)))?.name;
}

export function differenceExamples() {
  return [...STRICTER, ...OTHERWISE].map(({ name, example }) => ({ name, ...example() }));
}
