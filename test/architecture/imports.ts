import { posix } from "node:path";
import ts from "typescript";

/** Source text by path, relative to src/. */
export type Sources = Record<string, string>;

/** Every import of a file, type imports and dynamic ones included. `target` is a path, and undefined for a package. */
export function importsOf(file: string, source: string) {
  return ts.preProcessFile(source).importedFiles.map(({ fileName: specifier }) => ({
    specifier,
    target: specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : undefined,
  }));
}

/** The two entries of one folder that hold these files: `a/b` and `a/c.ts` for `a/b/x.ts` and `a/c.ts`. */
function siblings(file: string, target: string) {
  const [from, to] = [file.split("/"), target.split("/")];
  const depth = from.findIndex((part, at) => part !== to[at]) + 1 || from.length;
  return [from.slice(0, depth).join("/"), to.slice(0, depth).join("/")];
}

/**
 * Circles among the files and folders that lie side by side in a folder, each as the imports that close it.
 * That covers every circle of files too, since one shows in the deepest folder that holds all its files.
 */
export function circles(sources: Sources) {
  const edges = new Map<string, Map<string, string>>();
  for (const [file, source] of Object.entries(sources)) {
    for (const { target } of importsOf(file, source)) {
      if (!target) continue;
      const [from, to] = siblings(file, target);
      edges.set(from, (edges.get(from) ?? new Map()).set(to, `${file} imports ${target}`));
    }
  }

  const found: string[][] = [];
  const done = new Set<string>();
  function visit(node: string, nodes: string[], imports: string[]) {
    if (nodes.includes(node)) found.push(imports.slice(nodes.indexOf(node)));
    else if (!done.has(node)) {
      for (const [next, how] of edges.get(node) ?? []) visit(next, [...nodes, node], [...imports, how]);
      done.add(node);
    }
  }
  for (const node of edges.keys()) visit(node, [], []);
  return found;
}
