// `winning-move bench --compare`, with and without --max-slowdown.

import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parseResults, serializeResults } from "../../bench/results/json";
import { createRun, getRecordedPath } from "../bench/runs";
import { writeFiles } from "../support/packed";
import { createBenchProject, GAME, WITHOUT_WASM } from "./bench-project";

const { project, launchBench, runBench, readText } = createBenchProject("bench-gate", {
  "typed.ts": `${GAME} export const winningMove = (n: number): number => game.winningMove(n);`,
});

test.each([
  ["busy", "1.3", 0, "Passed"],
  ["half-speed", "1.3", 3, "FAILED"],
  ["half-speed", "2.5", 0, "Passed"],
])("--from %s with --max-slowdown %s measures nothing, and ends with status %i", (name, limit, expected, verdict) => {
  const flags = ["--from", getRecordedPath(name), "--compare", getRecordedPath("quiet"), "--max-slowdown", limit];
  const { status, stdout, stderr } = runBench(...flags, "--filter", "table");
  expect(stdout).toMatch(new RegExp(`than tuned textbook JS.*${verdict}`, "s"));
  expect({ status, stderr }).toEqual({ status: expected, stderr: "" });
});

test("a run replaces its own saved run only if it passes, and is kept beside it if not", () => {
  const run = ["--filter", "count, 1000 single", "--json", "base.json"];
  expect(runBench(...run).status).toBe(0);
  const results = JSON.parse(readText("base.json"));
  const [game] = results.runs[0].measurements;
  game.roundsMs = game.roundsMs.map((ms) => ms / 1000);
  writeFileSync(join(project, "base.json"), JSON.stringify(results));

  expect(runBench(...run, "--compare", "./base.json", "--max-slowdown", "2").status).toBe(3);
  expect(readText("base.json")).toBe(JSON.stringify(results));
  expect(parseResults(readText("base.json.new")).runs[0].measurements[0].roundsMs).toHaveLength(18);
  expect(runBench(...run, "--compare", "./base.json", "--max-slowdown", "1000000").status).toBe(0);
  expect(parseResults(readText("base.json")).date).not.toBe(results.date);
  expect(readdirSync(project)).not.toContain("base.json.new");
});

describe("with no gate", () => {
  const [filter, rounds, against] = [
    ["--filter", "1000 single"],
    ["--rounds", "5"],
    ["--against", "calls.cjs"],
  ];
  const overwriteSavedRun = (flags, nodeFlags) =>
    launchBench(spawnSync, [...flags, "--json", "own.json", "--compare", "own.json"], nodeFlags)[0];
  beforeAll(() => expect(runBench(...filter, ...rounds, ...against, "--json", "own.json").status).toBe(0));

  test.each([
    ["is quick", [...filter, "--quick", ...against], [], "--quick was set"],
    ["has one round", [...filter, "--rounds", "1", ...against], [], "too few rounds"],
    ["lacks a scenario", ["--filter", "substring, 1000 single", ...rounds, ...against], [], 'lacks "count'],
    ["lacks a user's solver", [...filter, ...rounds], [], ': calls.cjs"'],
    ["has no WASM", [...filter, ...rounds, ...against], WITHOUT_WASM, ': WASM"'],
  ])("a run that %s is kept beside its saved run", (_, flags, nodeFlags, reason) => {
    const savedText = readText("own.json");
    const { status, stderr } = overwriteSavedRun(flags, nodeFlags);
    expect(stderr).toMatch(new RegExp(`own.json was not replaced, because .*${reason}.* own.json.new`));
    expect([status, readText("own.json")]).toEqual([0, savedText]);
    expect(parseResults(readText("own.json.new")).runs).toHaveLength(1);
  });

  // A disturbed run replaces nothing, and other tests run beside this one.
  test("a run that is as good replaces it", { retry: 2 }, () => {
    const savedText = readText("own.json");
    expect(overwriteSavedRun([...filter, ...rounds, ...against]).status).toBe(0);
    expect(readText("own.json")).not.toBe(savedText);
  });
});

test("a gate names a saved scenario that the run lacks, unless --filter leaves it out", () => {
  const run = createRun({ WASM: 1, "textbook JS": 60 });
  const more = { ...run, measurements: [...run.measurements, ...createRun({ WASM: 1 }, "retired").measurements] };
  writeFiles(project, { "less.json": serializeResults([run]), "more.json": serializeResults([more]) });
  const flags = ["--from", "less.json", "--compare", "more.json", "--max-slowdown", "1.3"];
  expect(runBench(...flags).stdout).toMatch(/not compared:\n- retired\n.*Passed/s);
  expect(runBench(...flags, "--filter", "table")).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining("retired"),
  });
});

test("a gate ends with status 1 where a median is over the limit, but too noisy to be sure of", () => {
  const files = [1, [1, 9, 3, 7, 1, 8, 3, 1, 6]].map((WASM) =>
    serializeResults([createRun({ WASM, "textbook JS": 60 })]),
  );
  writeFiles(project, { "stable.json": files[0], "noisy.json": files[1] });
  const { status, stdout, stderr } = runBench(
    "--from",
    "noisy.json",
    "--compare",
    "stable.json",
    "--max-slowdown",
    "2.5",
  );
  expect(stderr).toMatch(/WASM, 3× slower.*more rounds/);
  expect([status, stdout.includes("Passed"), stdout.includes("Change, against")]).toEqual([1, false, false]);
});

test("a gate fails where WASM has fallen back to JS, and says why", () => {
  const run = ["--filter", "substring, 1000 single", "--rounds", "6"];
  expect(runBench(...run, "--json", "wasm.json").status).toBe(0);
  const [result] = launchBench(spawnSync, [...run, "--compare", "wasm.json", "--max-slowdown", "100"], WITHOUT_WASM);
  expect(result.stdout).toContain("WASM does not run here: This runtime has no WebAssembly");
  expect(result.stderr).toMatch(/cannot be judged.*no WebAssembly.*: WASM is in the saved run/s);
  expect(result.status).toBe(1);
});

test("a gate ends with status 1 if the saved run lacks a TypeScript solver of this run, with --from too", () => {
  const run = ["--filter", "substring, 1000 single", "--rounds", "6"];
  expect(runBench(...run, "--json", "without.json").status).toBe(0);
  const gate = ["--compare", "without.json", "--max-slowdown", "100"];
  for (const flags of [
    [...run, "--against", "typed.ts", "--json", "with.json"],
    ["--from", "with.json"],
  ]) {
    const { status, stdout, stderr } = runBench(...flags, ...gate);
    expect(stderr).toContain("typed.ts is not in the saved run");
    expect([status, stdout.includes("Passed")]).toEqual([1, false]);
  }
});

test("a gate that compares nothing ends with status 1", () => {
  const flags = ["--compare", getRecordedPath("quiet"), "--max-slowdown", "2"];
  const { status, stderr } = runBench("--rounds", "6", "--filter", "count, 1000 single", ...flags);
  expect(stderr).toContain("nothing to judge");
  expect(status).toBe(1);
});
