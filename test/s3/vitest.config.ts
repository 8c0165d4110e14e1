import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

const WITHOUT_FILES = ["audit*", "databases", "functions", "identities", "secret-key", "semantic-views", "views"];

export default defineConfig({
  test: {
    ...base.test,
    include: ["test/{s3,catalog}/**/*.test.ts"],
    exclude: WITHOUT_FILES.map((name) => `test/catalog/${name}.test.ts`),
  },
});
