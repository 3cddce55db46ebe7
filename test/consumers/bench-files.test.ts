// The files that `winning-move bench` writes and removes.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseResults } from "../../bench/results/json";
import { writeFiles } from "../support/packed";
import { createBenchProject } from "./bench-project";

const { project, launchBench, runBench, readText, readMeasurements } = createBenchProject("bench-files", {
  "busy-directory.cjs": `const fs = require("node:fs"), { rmSync } = fs;
    fs.rmSync = (path, options) => { if (options?.recursive) throw new Error("ENOTEMPTY"); rmSync(path, options); };
    require("node:module").syncBuiltinESMExports();`,
  "busy-file.cjs": `require("node:fs").renameSync = (from, to) => { throw new Error("EBUSY: rename " + from + " -> " + to); };
    require("node:module").syncBuiltinESMExports();`,
});

describe("a run is not lost", () => {
  const QUICK = ["--quick", "--filter", "1000 single"];

  test("if the temporary directory cannot be removed", () => {
    writeFiles(project, { "out.json": "" });
    const [result, listTemporaryFiles] = launchBench(
      spawnSync,
      [...QUICK, "--json", "out.json"],
      ["--require", "./busy-directory.cjs"],
    );
    expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("| CountGame") });
    expect(result.stderr).toContain(`${listTemporaryFiles()[0]} is left behind`);
    expect(readMeasurements()).toHaveLength(5);
  });

  test("nor the old one, if the disk is full", () => {
    const directory = writeFiles(join(project, "full"), { "old.json": "the old run" });
    // No file can grow past one block.
    const onFullDisk = (node, args, options) =>
      spawnSync("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", node, ...args], options);
    const [result] = launchBench(onFullDisk, [...QUICK, "--json", "full/old.json"]);
    expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("| CountGame") });
    expect(result.stderr).toContain("Cannot write full/old.json");
    expect([readdirSync(directory), readText("full/old.json")]).toEqual([["old.json"], "the old run"]);
  });

  test("if --json is a link, which stays one, to a file that keeps its mode", () => {
    chmodSync(join(writeFiles(project, { "private.json": "" }), "private.json"), 0o660);
    symlinkSync("private.json", join(project, "link.json"));
    expect(runBench(...QUICK, "--json", "link.json").status).toBe(0);
    expect(parseResults(readText("private.json")).runs).toHaveLength(1);
    expect(lstatSync(join(project, "link.json")).isSymbolicLink()).toBe(true);
    expect(statSync(join(project, "private.json")).mode & 0o777).toBe(0o660);
  });

  test("if the old file is held open", () => {
    const [result] = launchBench(spawnSync, [...QUICK, "--json", "held.json"], ["--require", "./busy-file.cjs"]);
    expect(result.status).toBe(1);
    expect(parseResults(readFileSync(result.stderr.match(/rename (.*) ->/)[1], "utf8")).runs).toHaveLength(1);
  });

  test("nor its report, if --json names the file that that goes to", () => {
    const intoFile = (node, args, options) => spawnSync("sh", ["-c", '"$@" > both.txt', "sh", node, ...args], options);
    const [{ status, stderr }] = launchBench(intoFile, [...QUICK, "--json", "/dev/stdout"]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^[^\n]*the report goes to that file\n$/)]);
  });

  test("if --json is a pipe", () => {
    const intoPipe = (node, args, options) => spawnSync("sh", ["-c", '"$@" | cat', "sh", node, ...args], options);
    expect(launchBench(intoPipe, [...QUICK, "--json", "/dev/stdout"])[0].stdout).toMatch(/^\{\n +"version": 1/);
  });
});

test.for(["SIGINT", "SIGTERM"])("%s leaves no temporary file", async (signal, { skip }) => {
  skip(process.platform === "win32", "on Windows, kill ends a process without running its handlers");
  const [child, listTemporaryFiles] = launchBench(spawn, ["--filter", "command, 10000000 lines"]);
  await expect.poll(() => listTemporaryFiles().length, { timeout: 30_000 }).toBeGreaterThan(1);
  child.kill(signal);
  // The pipes close only when the launcher, which shares them, has gone too.
  child.stdout.resume();
  child.stderr.resume();
  expect(await once(child, "close")).toEqual([null, signal]);
  expect(listTemporaryFiles()).toEqual([]);
});
