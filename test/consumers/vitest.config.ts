import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: "../../node_modules/.vite",
  // This directory is a package of its own, so the library cannot be found by its name.
  resolve: { alias: { "winning-move": join(import.meta.dirname, "../../dist/index.js") } },
  test: {
    globalSetup: ["../support/keep-build.ts", "global-setup.ts"],
    testTimeout: 300_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
