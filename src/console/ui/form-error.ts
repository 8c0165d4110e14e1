import { userMessage } from "../../client/user-message.ts";

/** The controls that fill a field of a request, where they are not named like it. */
const CONTROLS = new Map([
  ["tagName", "name"],
  ["branch", "name"],
  ["catalog", "name"],
  ["owner", "principal"],
  ["allowedLocations", "locations"],
  ["nextSnapshotId", "next"],
]);

/** Why a form was refused, with the field at fault called by its label. */
export function formError(error: Error, labelOf: (control: string) => string | undefined): string {
  return userMessage(error, (field) => {
    if (field === "rowFilter.predicate") return "The conditions";
    if (field === "columnMask.transform") return "The mask";
    const label = labelOf(CONTROLS.get(field) ?? field);
    return label && `“${label}”`;
  });
}
