// These run on a server with the default settings. They print their figures, and assert no time.
import "./measure/delay.ts";
import "./measure/cost.ts";
import { useLibrary } from "./library.ts";

useLibrary();
