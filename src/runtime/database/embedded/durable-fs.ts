import fs from "node:fs";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { syncPath } from "../../durable-files.ts";

interface Stream {
  readonly node: unknown;
  /** The host's descriptor. A directory has none. */
  readonly nfd?: number;
}

/** The internals of Emscripten's file system that are used here. They are why PGlite's version is pinned. */
interface HostFileSystem {
  readonly stream_ops: {
    fsync?(stream: Stream): number;
    write(stream: Stream, ...rest: unknown[]): number;
  };
  realPath(node: unknown): string;
  /** Turns Node's errors into the errno that Postgres expects. */
  tryFSOperation(operation: () => void): void;
}

function isHostFileSystem(value: object): value is HostFileSystem {
  return ["stream_ops", "realPath", "tryFSOperation"].every((member) => member in value);
}

/** PGlite's disk file system drops every fsync. This one passes them on, and reports how much is written. */
export class DurableFS extends NodeFS {
  constructor(
    directory: string,
    private readonly onWrite: (bytes: number) => void,
  ) {
    super(directory);
  }

  override async init(...parameters: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...parameters);
    emscriptenOpts.preRun = [...(emscriptenOpts.preRun ?? []), (module) => this.hook(module.NODEFS)];
    return { emscriptenOpts };
  }

  private hook(host: object): void {
    if (!isHostFileSystem(host)) throw new Error("This release of PGlite cannot be made to sync its files.");
    const { write } = host.stream_ops;
    host.stream_ops.write = (...parameters) => {
      const bytes = write(...parameters);
      this.onWrite(bytes);
      return bytes;
    };
    host.stream_ops.fsync = ({ nfd, node }) => {
      host.tryFSOperation(() => (nfd === undefined ? syncPath(host.realPath(node)) : fs.fsyncSync(nfd)));
      return 0;
    };
  }
}
