import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/{browser,consumers,demo,webkit}/**"],
    globalSetup: "test/support/keep-build.ts",
    maxWorkers: 2,
    testTimeout: 60_000,
  },
});
