// A project in which `winning-move bench` runs from the tarball, with none of the development dependencies.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parseResults } from "../../bench/results/json";
import { INSTALLED, writeConsumer } from "./consumer";

export const GAME = 'import { TakeSubstringGame } from "winning-move"; const game = new TakeSubstringGame();';
export const WITHOUT_WASM = ["--import", "data:text/javascript,delete globalThis.WebAssembly"];
export const CLI_PATH = join(INSTALLED, "dist/cli.cjs");

const COMMON_FILES = {
  "package.json": "{}",
  "my table.mjs": `${GAME} console.log("chatter"); export const table = (out) => game.table(out);`,
  "calls.cjs": 'module.exports = new (require("winning-move").TakeSubstringGame)();',
};

export function createBenchProject(name, files = {}) {
  const project = writeConsumer(name, { ...COMMON_FILES, ...files });

  /** Returns the result of `start`, and a function that lists the run's temporary files. */
  function launchBench(start, args, nodeFlags = []) {
    const temporary = mkdtempSync(join(project, "tmp-"));
    // Windows reads TEMP, and the others TMPDIR.
    const env = { ...process.env, TMPDIR: temporary, TEMP: temporary };
    const options = { cwd: project, env, encoding: "utf8", timeout: 240_000 };
    const result = start(process.execPath, [...nodeFlags, CLI_PATH, "bench", ...args], options);
    return [result, () => readdirSync(temporary, { recursive: true })];
  }

  function runBench(...args) {
    const [result, listTemporaryFiles] = launchBench(spawnSync, args);
    expect(listTemporaryFiles()).toEqual([]);
    return result;
  }

  const readText = (path) => readFileSync(join(project, path), "utf8");
  const readMeasurements = () => parseResults(readText("out.json")).runs[0].measurements;
  return { project, launchBench, runBench, readText, readMeasurements };
}
