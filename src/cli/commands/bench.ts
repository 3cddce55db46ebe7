import { createRequire } from "node:module";

interface Benchmark {
  main(args: string[]): Promise<number>;
}

/** Runs the benchmark, which is a separate bundle and parses its own flags. Returns the exit status. */
export async function runBench(args: string[]): Promise<number> {
  const require = createRequire(import.meta.url);
  const { pathToFileURL } = require("node:url") as typeof import("node:url");
  const { main } = (await import(pathToFileURL(require.resolve("./bench/main.js")).href)) as Benchmark;
  return main(args);
}
