import { defineConfig } from "vitest/config";
import base from "../../../vitest.config.ts";

// The tests mostly wait for refreshes, so many of a file's run at once.
export default defineConfig({
  test: {
    ...base.test,
    include: ["test/engines/protected/*.test.ts"],
    exclude: [],
    globalSetup: "test/engines/protected/register-spark.ts",
    maxConcurrency: 16,
    testTimeout: 900_000,
    hookTimeout: 480_000,
  },
});
