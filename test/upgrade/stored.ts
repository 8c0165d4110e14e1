import { diskStore } from "../../src/runtime/disk-store.ts";

/** Stored rows hold absolute locations, so a data set lives at a place that no machine has. */
export const ROOT = "file:///lakeward-data-set";

/** The disk, with `ROOT` standing for a real directory. */
export function diskAt(directory) {
  const real = (target) => (Array.isArray(target) ? target.map(real) : target.replace(ROOT, `file://${directory}`));
  const moved = Object.entries(diskStore()).map(([name, call]) => [
    name,
    (target, ...rest) => call(real(target), ...rest),
  ]);
  return { ...Object.fromEntries(moved), resolve: async (location) => location };
}

export const platformAt = (directory) => ({
  storage: undefined,
  warehouse: `${ROOT}/warehouse`,
  dataDirectory: undefined,
  disk: diskAt(directory),
});
