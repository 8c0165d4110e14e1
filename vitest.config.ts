import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Without timings Vitest starts with the largest files. The simulation's is small, and would end the run alone on one core. */
class SimulationFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (moduleId.includes("/test/simulation/") ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These need more than Node, and each has a script of its own.
    exclude: ["test/{engines,s3,edge,console/browser,chaos}/**"],
    maxWorkers: 2,
    sequence: { sequencer: SimulationFirst },
    // Files share a worker's modules, so the server is loaded and Postgres's WebAssembly compiled once per worker.
    isolate: false,
    experimental: { fsModuleCache: true },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
