// --against: users' own solvers as further contenders.

import { existsSync } from "node:fs";
import { basename, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { getErrorMessage } from "../../src/validation/errors.js";
import { CONTROL_CASES } from "../names/contenders.js";
import { BATCH_SIZES, getBatchName, getCallsName, getTableName, SINGLE_CALLS } from "../names/scenarios.js";
import { UsageError } from "../scenarios/choose.js";
import type { Contender, Scenario, WorkloadSpec } from "../scenarios/scenario.js";
import type { Sampler } from "../timing/sampler.js";
import { startSampler, watchModule } from "./child.js";
import { SAMPLER_SCRIPT } from "./paths.js";
import type { listExports } from "./sampler-process.js";
import { printLine } from "./terminal.js";

/** For each export, the scenarios that it joins, and the number of calls in each. */
const SCENARIOS_BY_EXPORT: Record<"table" | "winningMove", [scenario: string, rowCount?: number][]> = {
  table: [[getTableName(1e6)]],
  winningMove: [
    ...SINGLE_CALLS.map((count): [string, number] => [getCallsName("substring", count), count]),
    ...BATCH_SIZES.map((count): [string, number] => [getBatchName("substring", count), count]),
  ],
};

export interface UserSolver {
  path: string;
  /** From the name of each scenario that it joins to its workload there. */
  workloads: Map<string, WorkloadSpec>;
}

/** Loads the module at `path` and checks every answer, so that a fault is reported before the run. */
export async function validateUserSolver(path: string): Promise<UserSolver> {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file`);
  const wasmHint = `See "Your own solver" in the package's docs/benchmark.md`;
  if (/\.wasm$/i.test(path)) throw new Error(`${path}: a .wasm file needs a JavaScript wrapper. ${wasmHint}`);
  const url = pathToFileURL(path).href;
  watchModule(url);
  const sampler = startSampler<Sampler & { listExports: typeof listExports }>(SAMPLER_SCRIPT);
  const timer = setTimeout(() => void printLine(`Still waiting for the answers of ${path}`, process.stderr), 15_000);
  try {
    const exported = (await sampler.call("listExports", url)).map((name) => SCENARIOS_BY_EXPORT[name]);
    for (const scenarios of exported) {
      await sampler.call("setUp", { url, rowCount: scenarios[0]?.[1] });
      await sampler.call("check");
    }
    return { path, workloads: new Map(exported.flat().map(([scenario, rowCount]) => [scenario, { url, rowCount }])) };
  } catch (error) {
    throw new Error(`${path}: ${getErrorMessage(error)}`);
  } finally {
    clearTimeout(timer);
    await sampler.close();
  }
}

/** A solver has its file's name; its path, if two files have one name; and a number too, if that is taken. */
function chooseNames(solvers: UserSolver[], builtIn: Contender[]): string[] {
  const usedNames = new Set([...CONTROL_CASES, ...builtIn.map(({ name }) => name)]);
  return solvers.map(({ path }) => {
    const isBasenameShared = solvers.filter((other) => basename(other.path) === basename(path)).length > 1;
    const stem = isBasenameShared ? relative(".", path) : basename(path);
    let name = stem;
    for (let copy = 2; usedNames.has(name); copy++) name = `${stem} (${copy})`;
    usedNames.add(name);
    return name;
  });
}

export function addUserSolvers(scenarios: Scenario[], solvers: UserSolver[]): Scenario[] {
  for (const { path, workloads } of solvers) {
    if (scenarios.some(({ name }) => workloads.has(name))) continue;
    throw new UsageError(`--filter leaves out every scenario that ${path} joins: ${[...workloads.keys()].join("; ")}`);
  }
  const builtIn = scenarios.flatMap(({ contenders }) => contenders);
  const names = chooseNames(solvers, builtIn);
  return scenarios.map((scenario) => {
    const added = solvers.flatMap(({ workloads }, index): Contender[] => {
      const workload = workloads.get(scenario.name);
      return workload ? [{ name: names[index] as string, workload, userSolver: true }] : [];
    });
    return { ...scenario, contenders: [...scenario.contenders, ...added] };
  });
}
