import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, realpath, rename, rm, symlink } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { codeOf } from "../setup-error.ts";

export interface DirectoryLock {
  release(): Promise<void>;
}

const ATTEMPTS = 8;
/** A socket's whole path must fit in 104 bytes on macOS, and a longer one is cut short without an error. */
const LONGEST_SOCKET_DIRECTORY = 75;

/**
 * Takes a directory for this process alone, or gives undefined if another has it.
 *
 * The lock is a listening socket, so the kernel ends it with its process, and it holds between containers that share
 * a volume. It does not hold between machines that share a network file system.
 */
export async function lockDirectory(directory: string): Promise<DirectoryLock | undefined> {
  if (process.platform === "win32") return lockByPipe(directory);
  const claims = join(directory, "lock");
  await mkdir(claims, { recursive: true });
  return withShortPath(claims, async (shortPath) => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const lock = await claim(claims, shortPath);
      if (lock) return lock;
      await setTimeout(Math.random() * 100);
    }
    return undefined;
  });
}

/**
 * Everyone publishes a claim and only then looks for others, so of two contenders at least one sees the other and
 * withdraws. A claim is published already listening, under a name never used again, so one that refuses a connection
 * is dead for good and safe to delete.
 */
async function claim(claims: string, shortPath: string): Promise<DirectoryLock | undefined> {
  const id = randomBytes(8).toString("hex");
  const own = `${id}.held`;
  const server = await listen(join(shortPath, `${id}.new`));
  const release = async (): Promise<void> => {
    await rm(join(claims, own), { force: true });
    await once(server.close(), "close");
  };
  await rename(join(claims, `${id}.new`), join(claims, own));
  for (const other of await readdir(claims)) {
    if (other === own || !other.endsWith(".held")) continue;
    if (await isAlive(join(shortPath, other))) {
      await release();
      return undefined;
    }
    await rm(join(claims, other), { force: true });
  }
  return { release };
}

async function lockByPipe(directory: string): Promise<DirectoryLock | undefined> {
  const name = createHash("sha256")
    .update(await realpath(directory))
    .digest("hex");
  try {
    const server = await listen(`\\\\.\\pipe\\lakeward-${name}`);
    return { release: async () => void (await once(server.close(), "close")) };
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE") return undefined;
    throw error;
  }
}

async function listen(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen({ path, writableAll: true }), "listening");
  return server;
}

async function isAlive(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    return !["ECONNREFUSED", "ENOENT", "ENOTSOCK"].includes(codeOf(error) ?? "");
  } finally {
    socket.destroy();
  }
}

async function withShortPath<T>(directory: string, use: (path: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(directory) <= LONGEST_SOCKET_DIRECTORY) return use(directory);
  const parent = await mkdtemp(join(Buffer.byteLength(tmpdir()) < 60 ? tmpdir() : "/tmp", "lw-"));
  try {
    await symlink(await realpath(directory), join(parent, "l"));
    return await use(join(parent, "l"));
  } finally {
    await rm(parent, { recursive: true });
  }
}
