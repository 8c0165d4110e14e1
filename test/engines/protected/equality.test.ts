// Only the tests of one file run at once.
import "./equality/partitions.ts";
import "./equality/types.ts";
import "./equality/histories.ts";
import { useLibrary } from "./library.ts";

useLibrary();
