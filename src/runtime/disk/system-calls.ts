/**
 * All that the disk store asks of the file system. Each call uses one thread at a time and leaves no descriptor open,
 * and its arguments and result can be cloned, so that it can run in this process or in the spare one.
 */
import fs from "node:fs";
import { promisify } from "node:util";

// Plain descriptors cost about half of what the FileHandles of node:fs/promises do.
const open = promisify(fs.open);
const close = promisify(fs.close);
const fstat = promisify(fs.fstat);
const fsync = promisify(fs.fsync);
const pread = promisify(fs.read);
const stat = promisify(fs.stat);
const writeFile = promisify(fs.writeFile);

/** Opening a named pipe would otherwise take a thread for good. */
const READING = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;
/** With O_DSYNC the write itself is durable, which saves a round trip to the thread pool. */
const STAGING = fs.constants.O_WRONLY | fs.constants.O_CREAT | fs.constants.O_EXCL | fs.constants.O_DSYNC;
/** Hints, snapshots, tags and most schemas are shorter, and are read without asking for their size. */
const FIRST_READ_BYTES = 8 * 1024;

export type Kind = "file" | "directory" | "link" | "other";

export interface Entry {
  readonly name: string;
  readonly kind: Kind;
}

function kindOf(entry: fs.Dirent | fs.Stats): Kind {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "directory";
  return entry.isSymbolicLink() ? "link" : "other";
}

function entryOf(entry: fs.Dirent): Entry {
  return { name: entry.name, kind: kindOf(entry) };
}

async function withDescriptor<T>(path: string, flags: number, work: (descriptor: number) => Promise<T>): Promise<T> {
  const descriptor = await open(path, flags);
  try {
    return await work(descriptor);
  } finally {
    await close(descriptor);
  }
}

async function readUpTo(descriptor: number, offset: number, length: number): Promise<Uint8Array> {
  const content = new Uint8Array(length);
  let filled = 0;
  while (filled < length) {
    const { bytesRead } = await pread(descriptor, content, filled, length - filled, offset + filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return content.subarray(0, filled);
}

/** Of a file that is over the limit, it gives the size. */
async function readWhole(descriptor: number, limit: number): Promise<Uint8Array | number | undefined> {
  const first = Buffer.allocUnsafeSlow(Math.min(limit + 1, FIRST_READ_BYTES));
  const { bytesRead } = await pread(descriptor, first, 0, first.length, 0);
  // A regular file gives fewer bytes than were asked for only at its end.
  if (bytesRead > 0 && bytesRead < first.length) return new Uint8Array(first.subarray(0, bytesRead));
  const status = await fstat(descriptor);
  if (!status.isFile()) return undefined;
  return status.size > limit ? status.size : readUpTo(descriptor, 0, status.size);
}

const calls = {
  read: (path: string, limit: number) => withDescriptor(path, READING, (descriptor) => readWhole(descriptor, limit)),
  readRange: (path: string, offset: number, length: number) =>
    withDescriptor(path, READING, async (descriptor) => {
      const status = await fstat(descriptor);
      if (!status.isFile()) return undefined;
      return readUpTo(descriptor, offset, Math.max(0, Math.min(length, status.size - offset)));
    }),
  stage: (path: string, content: Uint8Array) =>
    withDescriptor(path, STAGING, (descriptor) => writeFile(descriptor, content)),
  async syncDirectory(path: string) {
    const descriptor = await open(path, fs.constants.O_RDONLY | fs.constants.O_DIRECTORY);
    // Closing a file may wait for its storage, but closing a directory does not, and so needs no thread.
    await fsync(descriptor).finally(() => fs.closeSync(descriptor));
  },
  async stat(path: string) {
    const status = await stat(path);
    return { kind: kindOf(status), size: status.size };
  },
  kindOfLink: async (path: string) => kindOf(await fs.promises.lstat(path)),
  entries: async (path: string) => (await fs.promises.readdir(path, { withFileTypes: true })).map(entryOf),
  async firstEntries(path: string, most: number) {
    const entries: Entry[] = [];
    for await (const entry of await fs.promises.opendir(path)) if (entries.push(entryOf(entry)) >= most) break;
    return entries;
  },
  /** Gives the outermost directory that it made. */
  makeDirectories: (path: string) => fs.promises.mkdir(path, { recursive: true }),
  link: promisify<string, string, void>(fs.link),
  rename: promisify<string, string, void>(fs.rename),
  unlink: promisify<string, void>(fs.unlink),
  rmdir: (path: string) => fs.promises.rmdir(path),
  realpath: (path: string) => fs.promises.realpath(path),
  readlink: (path: string) => fs.promises.readlink(path),
};

export type CallName = keyof typeof calls;
export type Arguments<Name extends CallName> = Parameters<(typeof calls)[Name]>;
export type Result<Name extends CallName> = Awaited<ReturnType<(typeof calls)[Name]>>;

const CALLS: { [Name in CallName]: (...args: Arguments<Name>) => Promise<Result<Name>> } = calls;

/** Makes a call, in this process or in another. */
export type Invoke = <Name extends CallName>(name: Name, args: Arguments<Name>) => Promise<Result<Name>>;

export const invokeHere: Invoke = (name, args) => CALLS[name](...args);
