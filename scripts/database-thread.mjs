/** The embedded database's thread for a run from source. A thread does not inherit its parent's TypeScript loader. */
import { require } from "tsx/cjs/api";

require("../src/runtime/entries/database-thread.ts", import.meta.url);
