import { isBuiltin } from "node:module";
import type { Metafile } from "esbuild";

export function packageOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/**
 * Where the Node entries and `dependencies` disagree. A user can audit and patch only what is declared and loaded from
 * `node_modules`, and a checkout hides an undeclared import, since it has the development packages too.
 */
export function dependencyFaults({ inputs, outputs }: Metafile, declared: readonly string[]): string[] {
  const bundled = new Set(Object.keys(inputs).flatMap((path) => path.split("node_modules/").slice(1).map(packageOf)));
  const imported = new Set(
    Object.values(outputs)
      .flatMap(({ imports }) => imports)
      .filter(({ external, path }) => external && !isBuiltin(path))
      .map(({ path }) => packageOf(path)),
  );
  const undeclared = [...imported].filter((name) => !declared.includes(name));
  const unused = declared.filter((name) => !imported.has(name));
  return [
    ...[...bundled].map((name) => `${name} is bundled into a Node entry. Import it by its name.`),
    ...undeclared.map((name) => `${name} is imported by a Node entry. Add it to "dependencies".`),
    ...unused.map((name) => `${name} is imported by no Node entry. Remove it from "dependencies".`),
  ];
}
