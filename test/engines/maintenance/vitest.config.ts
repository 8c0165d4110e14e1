import { defineConfig } from "vitest/config";
import base from "../../../vitest.config.ts";

// The tests mostly wait for the server's sweep, so all of a file's run at once.
export default defineConfig({
  test: {
    ...base.test,
    include: ["test/engines/maintenance/*.test.ts"],
    exclude: [],
    maxConcurrency: 100,
    testTimeout: 480_000,
    hookTimeout: 240_000,
  },
});
