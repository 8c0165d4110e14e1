import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These need more than Node, and each has a script of its own.
    exclude: ["test/{engines,s3,edge,console/browser,chaos}/**"],
    maxWorkers: 2,
    // Files share a worker's modules, so the server is loaded and Postgres's WebAssembly compiled once per worker.
    isolate: false,
    experimental: { fsModuleCache: true },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
