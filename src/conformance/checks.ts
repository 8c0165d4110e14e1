import { type Check, familyOf } from "./check.ts";
import { authenticationChecks } from "./families/authentication.ts";
import { branchChecks } from "./families/branches.ts";
import { commitChecks } from "./families/commits.ts";
import { configChecks, handshake } from "./families/config.ts";
import { consumerChecks } from "./families/consumers.ts";
import { dataAccessChecks } from "./families/data-access.ts";
import { databaseChecks } from "./families/databases.ts";
import { encodingChecks } from "./families/encoding.ts";
import { errorChecks } from "./families/errors.ts";
import { functionChecks } from "./families/functions.ts";
import { labelChecks } from "./families/labels.ts";
import { leaseChecks } from "./families/leases.ts";
import { numberChecks } from "./families/numbers.ts";
import { pagingChecks } from "./families/paging.ts";
import { partitionChecks } from "./families/partitions.ts";
import { permissionChecks } from "./families/permissions.ts";
import { policyChecks } from "./families/policies.ts";
import { schemaChecks } from "./families/schemas.ts";
import { semanticViewChecks } from "./families/semantic-views.ts";
import { snapshotChecks } from "./families/snapshots.ts";
import { tableChecks } from "./families/tables.ts";
import { tagChecks } from "./families/tags.ts";
import { viewChecks } from "./families/views.ts";

export const CHECKS: readonly Check[] = [
  ...configChecks,
  ...authenticationChecks,
  ...databaseChecks,
  ...tableChecks,
  ...schemaChecks,
  ...commitChecks,
  ...snapshotChecks,
  ...numberChecks,
  ...encodingChecks,
  ...errorChecks,
  ...pagingChecks,
  ...tagChecks,
  ...branchChecks,
  ...consumerChecks,
  ...partitionChecks,
  ...viewChecks,
  ...functionChecks,
  ...semanticViewChecks,
  ...labelChecks,
  ...permissionChecks,
  ...policyChecks,
  ...dataAccessChecks,
  ...leaseChecks,
];

export const FAMILIES: readonly string[] = [...new Set(CHECKS.map(familyOf))];

/** Each name is a family, a check's id, or a level. */
export interface Selection {
  readonly only?: readonly string[];
  readonly skip?: readonly string[];
}

function isNamed(check: Check, names: readonly string[]): boolean {
  return [check.id, familyOf(check), check.level].some((name) => names.includes(name));
}

/** The handshake is always among them. A name that fits nothing is refused, since a run of nothing would pass. */
export function selectChecks({ only, skip = [] }: Selection): Check[] {
  const unknown = [...(only ?? []), ...skip].find((name) => !CHECKS.some((check) => isNamed(check, [name])));
  if (unknown !== undefined) {
    throw new RangeError(`"${unknown}" is neither a check nor a family. The families are ${FAMILIES.join(", ")}.`);
  }
  const chosen = CHECKS.filter((check) => (!only || isNamed(check, only)) && !isNamed(check, skip));
  if (chosen.length === 0) throw new RangeError("Every chosen check is also left out, so there is nothing to run.");
  return [...new Set([handshake, ...chosen])];
}
