import { STORAGE_DEADLINE_MS, StorageError, type Store } from "./store.ts";

const ROOM_BYTES = 64 * 1024 * 1024;
/** No read counts for more, so a huge file is read beside modest ones, but never beside another huge one. */
const LARGEST_SHARE = 48 * 1024 * 1024;

interface Room {
  free: number;
  /** Each starts its read if that fits now. */
  readonly waiting: Set<() => void>;
}

/** One for each store, so that slow storage keeps no other waiting. */
const rooms = new WeakMap<Store, Room>();

function take(room: Room, share: number, location: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      room.waiting.delete(enter);
      reject(new StorageError(`Cannot read ${location}: too many other large files are being read. Try again.`, "no"));
    }, STORAGE_DEADLINE_MS);
    function enter(): void {
      if (share > room.free) return;
      room.free -= share;
      room.waiting.delete(enter);
      clearTimeout(timer);
      resolve();
    }
    room.waiting.add(enter);
    enter();
  });
}

/** `store.read`, once the large reads that are under way leave room for `limit` bytes. */
export async function readWhenRoom(store: Store, location: string, limit: number): Promise<Uint8Array | undefined> {
  const room = rooms.get(store) ?? { free: ROOM_BYTES, waiting: new Set() };
  rooms.set(store, room);
  const share = Math.min(limit, LARGEST_SHARE);
  await take(room, share, location);
  try {
    return await store.read(location, limit);
  } finally {
    room.free += share;
    for (const enter of room.waiting) enter();
  }
}
