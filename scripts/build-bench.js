// Bundles bench/ into dist/bench/, which is published. Run as a script, it writes build/bench/ for `npm run bench`.
// The library is external to the bundles, so the benchmark measures its published build.

import { readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

const STATISTICS_PACKAGE = "simple-statistics";

/** @type {(outdir: string, entries: string[], options?: import("esbuild").BuildOptions) => Promise<unknown>} */
const bundleEntries = (outdir, entries, options) =>
  build({
    entryPoints: entries.map((entry) => `bench/${entry}.ts`),
    entryNames: "[name]",
    outdir,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node26",
    // Other packages are bundled, because little of each is used and users then need not install them.
    external: [
      "winning-move",
      "@observablehq/plot",
      "@uwdata/flechette",
      "apache-arrow",
      "linkedom",
      "playwright",
      "vite",
    ],
    ...options,
  });

/** @type {() => Promise<void>} */
export async function buildBench() {
  await Promise.all([
    bundleEntries("dist/bench", ["node/main", "node/sampler-process", "node/cold-start-process", "node/launcher"]),
    bundleEntries("dist/bench", ["node/timed-process"], { format: "cjs", outExtension: { ".js": ".cjs" } }),
  ]);
}

/** @type {() => string} */
export function getBenchNotice() {
  return `The benchmark includes parts of ${STATISTICS_PACKAGE}.\n\n${readFileSync(`node_modules/${STATISTICS_PACKAGE}/LICENSE`, "utf8")}`;
}

if (import.meta.main) {
  rmSync("build/bench", { recursive: true, force: true });
  await bundleEntries("build/bench", ["clone/main", "stores/store-process"], { splitting: true });
}
