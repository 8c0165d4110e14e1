/** The embedded database's thread for a run from source. A thread does not inherit its parent's TypeScript loader. */
import { register } from "tsx/esm/api";

register();
await import("../src/runtime/entries/database-thread.ts");
