// `winning-move bench --against`.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { getRecordedPath } from "../bench/runs";
import { writeFiles } from "../support/packed";
import { createBenchProject, GAME } from "./bench-project";

const { project, launchBench, runBench, readMeasurements } = createBenchProject("bench-solver", {
  "other/calls.cjs": 'module.exports = require("../calls.cjs");',
  "solver.wasm": "\0asm\x01\0\0\0",
  "enum.ts": "export enum Move { None = -1 }",
  "misspelt.ts": "export function tabel(out: Int32Array): void {}",
  "neither.mjs": "export const table = [], solve = () => 1;",
  "imports-syntax.ts": 'export * from "./syntax.mts";',
  "syntax.mts": "\nexport const table = 1 +* 2;",
  "syntax.mjs": "export function (",
  "needs.mjs": 'import "./absent.mjs";',
  "throws-on-load.mjs": 'throw new Error("first line\\nsecond line");',
  "throws.mjs": 'export function table() { throw "no table today"; }',
  "throws-at.mjs": `${GAME} export const winningMove = (n) => n === 77 ? null.move : game.winningMove(n);`,
  "exits.mjs": "export const table = () => process.exit(0);",
  "crashes.mjs": 'export const table = () => process.kill(process.pid, "SIGKILL");',
  "hangs.mjs": "export function table() { console.error(String(process.pid)); for (;;); }",
  "async.mjs": 'export async function table() { throw new Error("late"); }',
  "wrong-table.mjs": `${GAME} export const table = (out) => { game.table(out)[134] = 3; };`,
  "returns-table.mjs": `${GAME} export const table = () => game.table();`,
  "wrong-last.mjs": `${GAME} export const winningMove = (n) => n === 1e6 ? 1 : game.winningMove(n);`,
  "strings.mjs": `${GAME} export const winningMove = (n) => String(game.winningMove(n));`,
  "wrong-later.mjs": `${GAME} let calls = 0; export const table = (out) => { game.table(out)[239] += calls++ && 1; };`,
  "parent.mjs": `${GAME} import { spawn } from "node:child_process";
    const script = "setInterval(() => process.stderr.write('.'), 100)";
    spawn(process.execPath, ["-e", script], { stdio: "inherit" });
    export const winningMove = (n) => game.winningMove(n);`,
  "verbose.mjs": `export function table() {
    for (let line = 1; line <= 200; line++) console[line % 2 ? "log" : "error"](String(line));
    throw new Error("no table");
  }`,
});

test("it times a user's table, saves the results and compares them with a file of the first release", () => {
  const stored = getRecordedPath("first-release");
  const flags = ["--against", "my table.mjs", "--json", "out.json", "--compare", stored];
  const { status, stdout, stderr } = runBench("--quick", "--filter", "table to 1000000", ...flags);
  expect(stderr).toContain("[1/1] table to 1,000,000\n");
  expect(status).toBe(0);
  expect(stdout).toMatch(/\| my table\.mjs +\| [\d.]+ [µm]s/);
  expect(stdout).toContain("of 5 shared measurements");
  expect(stdout).not.toMatch(/chatter|Target/);
  expect(readMeasurements().map(({ contender }) => contender)).toEqual(
    expect.arrayContaining(["WASM", "ramp-skip JS", "my table.mjs"]),
  );
});

test("it times two CommonJS modules of one name, for the rounds that are asked for", () => {
  const flags = ["--against", "./calls.cjs", "--against", "other/calls.cjs", "--rounds", "3", "--json", "out.json"];
  expect(runBench("--filter", "substring, 1000 single", ...flags).status).toBe(0);
  const contenders = ["WASM", "JS backend", "bare loop", "calls.cjs", join("other", "calls.cjs")];
  expect(readMeasurements().map(({ contender, roundsMs }) => [contender, roundsMs.length])).toEqual(
    contenders.map((name) => [name, 3]),
  );
});

test.each([
  ["absent.mjs", "there is no such file"],
  ["other", "it cannot be loaded"],
  ["neither.mjs", "exports neither table(out) nor winningMove(n)"],
  ["solver.wasm", 'JavaScript wrapper. See "Your own solver"'],
  ["enum.ts", "enum is not supported"],
  ["misspelt.ts", "exports neither table(out) nor winningMove(n); its named exports are: tabel"],
  ["imports-syntax.ts", "Expression expected (at syntax.mts:2)"],
  ["syntax.mjs", "it cannot be loaded"],
  ["needs.mjs", "absent.mjs"],
  ["throws-on-load.mjs", "first line second line"],
  ["throws.mjs", "table(out) threw: no table today"],
  ["throws-at.mjs", "reading 'move') (at throws-at.mjs:1)"],
  ["exits.mjs", "its process ended with status 0"],
  ["crashes.mjs", "its process ended with"],
  ["async.mjs", "must be synchronous"],
  ["wrong-table.mjs", "position 134 is 1, but it gave 3"],
  ["returns-table.mjs", "position 0 is -1, but it gave none"],
  ["wrong-last.mjs", "position 1000000 is 100000, but it gave 1"],
  ["strings.mjs", "position 1 is -1, but it gave '-1'"],
])("--against %s fails before the run, in one line", (file, cause) => {
  const { status, stdout, stderr } = runBench("--against", file);
  expect(stderr.split("\n")).toEqual([expect.stringContaining(`winning-move bench: ${file}: `), ""]);
  expect(stderr).toContain(cause);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
});

test("a module that goes wrong once it is warm gets no time", () => {
  const { status, stdout, stderr } = runBench(
    "--quick",
    "--filter",
    "table to 1000000",
    "--against",
    "wrong-later.mjs",
  );
  expect(stderr).toContain("wrong-later.mjs: the answer for position 239 is 9, but it gave 10");
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
});

test("a solver that hangs does not outlive the benchmark", async () => {
  const [child] = launchBench(spawn, ["--against", "hangs.mjs"]);
  const pid = Number(await once(child.stderr, "data"));
  expect(pid).not.toBe(child.pid);
  child.kill("SIGKILL");
  const isRunning = () =>
    /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
  await expect.poll(isRunning, { timeout: 10_000 }).toBe(false);
});

test("all that a solver prints before it throws is shown, in order", () => {
  const lines = Array.from({ length: 200 }, (_, index) => `${index + 1}\n`).join("");
  for (let attempt = 0; attempt < 3; attempt++) {
    const { stderr } = runBench("--quick", "--against", "verbose.mjs");
    expect(stderr).toBe(`${lines}winning-move bench: verbose.mjs: table(out) threw: no table (at verbose.mjs:3)\n`);
  }
});

test("a process that a solver starts, and that holds its output open, does not block the run", () => {
  const { status, stdout } = runBench("--quick", "--filter", "substring, 1000 single", "--against", "parent.mjs");
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining("parent.mjs takes") });
});

const createPrintingSolver = (text) => `${GAME} console.error("${text}");
  export const winningMove = (n) => game.winningMove(n);`;

test("node --watch times a solver, and again when it is saved", async () => {
  writeFiles(project, { "mine.mjs": createPrintingSolver("first draft") });
  const flags = ["--quick", "--filter", "substring, 1000 single", "--against", "mine.mjs"];
  const [child] = launchBench(spawn, flags, ["--watch"]);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  try {
    await expect.poll(() => output, { timeout: 25_000 }).toMatch(/first draft.*Your solver.*Completed running/s);
    writeFiles(project, { "mine.mjs": createPrintingSolver("second draft") });
    await expect.poll(() => output, { timeout: 25_000 }).toMatch(/second draft.*Your solver.*Completed running/s);
  } finally {
    child.kill();
    await once(child, "exit");
  }
});
