import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CORE_SCENARIOS } from "../../bench/names/scenarios";
import { createCommandScenarios } from "../../bench/node/command-scenarios";
import { formatTargets, TARGETS } from "../../bench/report/targets";
import { chooseScenarios, omitWasm } from "../../bench/scenarios/choose";
import { createLibraryScenarios, WARM_SCENARIOS } from "../../bench/scenarios/library";
import { STORE_SCENARIOS } from "../../bench/stores/scenarios";
import { createRun } from "./runs";

const SCENARIOS = [
  ...createLibraryScenarios({ importEmptyPackage: () => {} }),
  ...createCommandScenarios({ directory: "" }),
  ...STORE_SCENARIOS,
];

const listNames = (entries) => entries.map(({ name }) => name);
const selectNames = (filter) => listNames(chooseScenarios(SCENARIOS, { filter }));

// Saved runs are matched by these names. Add a new name to names.json, but never change one.
test("every scenario and contender keeps its name", () => {
  const names = SCENARIOS.map(({ name, contenders }) => [name, listNames(contenders)]);
  expect(Object.fromEntries(names)).toEqual(JSON.parse(readFileSync(new URL("names.json", import.meta.url), "utf8")));
});

test("each warm contender identifies exactly one workload that its process can create", () => {
  const available = [...WARM_SCENARIOS, ...STORE_SCENARIOS].flatMap(({ contenders }) => contenders);
  for (const { workload } of SCENARIOS.flatMap(({ contenders }) => contenders.filter((entry) => !entry.takeSample))) {
    expect(available.filter((entry) => entry.workload === workload && entry.createWorkload)).toHaveLength(1);
  }
});

test("a run takes the core set, and a filter finds any scenario", () => {
  expect(selectNames(undefined)).toEqual(CORE_SCENARIOS);
  expect(selectNames("TO 100000")).toEqual(expect.arrayContaining(["table to 100,000", "table to 1,000,000"]));
  expect(selectNames("")).toEqual(listNames(SCENARIOS));
  expect(() => selectNames("chess")).toThrow("table to 1,000; table to 10,000");
});

test("without WASM, a run omits the contenders that need it, and fails if none is left", () => {
  const [{ name, contenders }] = chooseScenarios(SCENARIOS, { filter: "substring batch of 10" });
  const scenario = { name, contenders: [...contenders, { name: "WASM.mjs", userSolver: true }] };
  expect(listNames(omitWasm([scenario], "no SIMD")[0].contenders)).toEqual(["JS backend", "bare loop", "WASM.mjs"]);
  expect(() => omitWasm(chooseScenarios(SCENARIOS, { filter: "input, WASM" }), "no SIMD")).toThrow("no SIMD");
});

// A target that names no real scenario or contender would be omitted from the report with no error.
test("a run of all scenarios measures every target", () => {
  const measurements = SCENARIOS.flatMap(({ name, contenders }) =>
    contenders.map((contender) => ({ scenario: name, contender: contender.name, roundsMs: [1] })),
  );
  expect(formatTargets({ runtime: "Node", measurements }).split("\n").slice(2)).toHaveLength(TARGETS.length);
});

test.each([
  [60, "met"],
  [45, "unsure"],
  [30, "MISSED"],
])("against a control case of %i ms, a target is judged by its whole interval: %s", (ms, result) => {
  const run = createRun({ "JS backend": 2.25, "textbook JS": ms });
  expect(formatTargets(run)).toMatch(new RegExp(`0.05× textbook JS .* ${result} `));
  expect(formatTargets({ ...run, quick: true })).not.toContain(result);
});
