import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // A browser keeps about one core busy.
    maxWorkers: 2,
    projects: ["chromium", "firefox", "webkit"].map((browser) => ({
      test: {
        name: browser,
        tags: [{ name: "cross-browser", description: "Runs in Firefox as well as in Chromium." }],
        provide: { browser },
        include: [browser === "webkit" ? "test/webkit/*.test.ts" : "test/demo/*.test.ts"],
        testTimeout: 120_000,
        hookTimeout: 120_000,
        expect: { poll: { timeout: 30_000 } },
      },
    })),
  },
});
