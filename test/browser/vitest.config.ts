import { join } from "node:path";
import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";
import { getLaunchOptions } from "../../scripts/browsers.js";
import { ROOT } from "../support/command.ts";
import { installPacked } from "../support/packed.ts";

const instances = (["chromium", "firefox"] as const).map((browser) => ({
  browser,
  provider: playwright({ launchOptions: getLaunchOptions(browser) }),
}));

// vitest loads this file once for each browser, and one installation serves them all.
process.env.PACKED_PROJECT ??= installPacked().project;
const project = process.env.PACKED_PROJECT;

export default defineConfig({
  root: ROOT,
  resolve: { alias: { "winning-move": join(project, "node_modules/winning-move/dist/index.js") } },
  server: { fs: { allow: [ROOT, project] } },
  optimizeDeps: { include: ["fast-check"], exclude: ["winning-move"] },
  test: {
    include: ["test/index.test.ts", "test/{batch,browser,count,substring,sum}/*.test.ts"],
    testTimeout: 120_000,
    fileParallelism: false,
    browser: { enabled: true, headless: true, screenshotFailures: false, provider: playwright(), instances },
  },
});
