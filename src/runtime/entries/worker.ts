/** The entry point `lakeward/worker`. */
import type { Env, LakewardWorker } from "../worker/bindings.ts";
import { createWorker, type Release } from "../worker/worker.ts";

export type { Env };

/** Filled in by the build. */
declare const RELEASE: Release;

const worker: LakewardWorker = createWorker(RELEASE);
export default worker;
