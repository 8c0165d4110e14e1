import type { Branch, Table } from "../model.ts";
import type { DataFile, Version } from "../snapshots.ts";
import type { SimulatedStorage } from "../storage.ts";
import type { World } from "../world.ts";

// Only a maintained table has its data files on storage.

export function locationOf({ root }: Table, { name }: DataFile): string {
  return `${root}/bucket-0/${name}`;
}

/** What a snapshot's file holds, or a tag's. */
export function versionAt(storage: SimulatedStorage, table: Table, location: string): Version | undefined {
  const { deltaManifestList } = JSON.parse(storage.files.get(location) ?? "{}");
  return [...table.versions.values()].find(({ snapshot }) => snapshot.deltaManifestList === deltaManifestList);
}

/** Pins too, in ascending order. */
export function taggedOn(storage: SimulatedStorage, table: Table, root: string): Version[] {
  const tagged = storage.under(`${root}/tag`).flatMap((location) => versionAt(storage, table, location) ?? []);
  return tagged.sort((a, b) => a.id - b.id);
}

/** Holds whenever a branch has changed or an engine has deleted a file: its head and its tags can be read. */
export function checkDataFiles(world: World, storage: SimulatedStorage, branch: Branch): void {
  const { table, head, root } = branch;
  if (!table.isMaintained || table.state === "purged" || table.figuresAreVoid) return;
  for (const version of [...(head ? [head] : []), ...taggedOn(storage, table, root)]) {
    const lost = version.files.find((file) => !storage.files.has(locationOf(table, file)));
    const what = `${version === head ? "head" : "tagged snapshot"} ${version.id} of ${branch.address}`;
    world.check(!lost, "no data lost", `The ${what} lacks its file ${lost?.name}.`);
  }
}
