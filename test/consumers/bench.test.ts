import { expect, test } from "vitest";
import { parseResults } from "../../bench/results/json";
import { getRecordedPath } from "../bench/runs";
import { runProgram } from "../support/packed";
import { CLI_PATH, createBenchProject } from "./bench-project";
import { getToolPath } from "./consumer";

const { project, runBench, readText, readMeasurements } = createBenchProject("bench");

test.each([
  ["Bun", "bun", ["run", "--no-install"]],
  ["Deno", "deno", ["run", "--allow-all"]],
])("a run on %s records that runtime", (name, program, flags) => {
  const args = [CLI_PATH, "bench", "--quick", "--filter", "count, 1000 single", "--json", "out.json"];
  runProgram(project, getToolPath(program), ...flags, ...args);
  expect(parseResults(readText("out.json")).runs[0].runtime).toMatch(new RegExp(`^${name} \\d`));
});

test.each([
  ["first table", ["WASM", "JS backend", "ramp-skip JS"], []],
  ["n = 999999", ["WASM", "JS backend"], ["textbook JS", "empty package"]],
  ["command, 1000000 lines", ["plain lines", "quoted CSV"], ["empty script", "textbook JS"]],
])("it starts new processes for %s, and marks the yardsticks", (filter, contenders, yardsticks) => {
  const { status, stdout } = runBench("--quick", "--filter", filter, "--json", "out.json");
  expect(status).toBe(0);
  expect(stdout.includes("yardstick: one textbook fill")).toBe(yardsticks.length > 0);
  expect(readMeasurements().map(({ contender, yardstick }) => [contender, yardstick])).toEqual([
    ...contenders.map((name) => [name, undefined]),
    ...yardsticks.map((name) => [name, true]),
  ]);
});

test.each([
  [["--fast"], 2, "--fast"],
  [["table"], 2, "table"],
  [["--json"], 2, "--json"],
  [["--filter", "chess"], 2, "table to 1,000;"],
  [["--filter", "reach", "--against", "my table.mjs"], 2, "joins: table to 1,000,000"],
  [["--rounds", "0"], 2, "--rounds must be a positive integer"],
  [["--max-slowdown", "1.3"], 2, "needs --compare"],
  [["--compare", "a.json", "--max-slowdown", "30%"], 2, "must be a factor"],
  [["--from", "a.json", "--against", "calls.cjs"], 2, "takes no --against"],
  [["--from", getRecordedPath("quiet"), "--filter", "reach"], 2, "They are: table to 1,000,000"],
  [["--from", "absent.json"], 1, "Cannot report absent.json"],
  [["--json", "no/such/directory.json"], 1, "Cannot write"],
  [["--json", "new-directory/"], 1, "Cannot write"],
  [["--json", "package.json/out.json"], 1, "Cannot write"],
  [["--filter", "a", "--filter", "b"], 2, "--filter is given twice"],
  [["--compare", "a.json", "--max-slowdown", "2", "--quick"], 2, "needs 6 rounds"],
  [["--compare", "a.json", "--max-slowdown", "2", "--rounds", "5"], 2, "needs 6 rounds"],
  [["--chart", "a.svg"], 2, "--chart needs a clone"],
  [["--browser"], 2, "--browser needs a clone"],
  [["--compare", "package.json"], 1, "invalid results file: version"],
])("%j ends with status %i", (args, expected, cause) => {
  const { status, stdout, stderr } = runBench(...args);
  expect(stderr).toContain(cause);
  expect({ status, stdout }).toEqual({ status: expected, stdout: "" });
});

test("--help lists the flags", () => {
  const { status, stdout } = runBench("--help");
  expect(stdout.match(/^ +--[\w-]+/gm).join("")).toBe(
    "  --filter  --against  --rounds  --json  --from  --compare  --max-slowdown  --quick",
  );
  expect(status).toBe(0);
});
