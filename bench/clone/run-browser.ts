import { build, type InlineConfig, preview } from "vite";
import { type BrowserName, launchBrowser } from "../../scripts/browsers.js";
import type { runInWorkers } from "../browser/run.js";
import type { Measured } from "../results/run.js";
import type { RunOptions } from "../scenarios/choose.js";
import type { RunObserver } from "../timing/runner.js";

const VITE_CONFIG: InlineConfig = {
  root: "bench/browser",
  logLevel: "error",
  worker: { format: "es" },
  build: { outDir: "../../build/bench-site", emptyOutDir: true },
  preview: {
    host: "127.0.0.1",
    port: 0,
    // Cross-origin isolation raises the resolution of performance.now().
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
};

/** The page's globals: index.html defines `runInWorkers`, and `runInBrowser` exposes the observer. */
declare const window: RunObserver & { runInWorkers: typeof runInWorkers };

export async function runInBrowser(
  name: string,
  options: RunOptions,
  observer: RunObserver,
): Promise<Measured & { runtime: string }> {
  await using cleanUp = new AsyncDisposableStack();
  await build(VITE_CONFIG);
  const server = cleanUp.adopt(await preview(VITE_CONFIG), (resource) => resource.close());
  const browser = cleanUp.use(await launchBrowser(name.toLowerCase() as BrowserName));
  const page = await browser.newPage();
  for (const [method, callback] of Object.entries(observer)) await page.exposeFunction(method, callback);
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  const measured = await page.evaluate((runOptions) => window.runInWorkers(runOptions, window), options);
  return { runtime: `${name} ${browser.version()}`, ...measured };
}
