// The process of one warm contender. It adds the workloads that run a user solver.

import { inspect } from "node:util";
import { Worker } from "node:worker_threads";
import { getErrorMessage } from "../../src/validation/errors.js";
import { WARM_SCENARIOS } from "../scenarios/library.js";
import { createWorkload } from "../scenarios/scenario.js";
import type { WorkloadFactory } from "../timing/sampler.js";
import { createPositionWorkload } from "../workloads/positions.js";
import { computeReferenceTable, TABLE_LENGTH } from "../workloads/reference.js";
import { createControlTable } from "../workloads/tables.js";
import { checkAnswer, describePosition, type Workload } from "../workloads/workload.js";
import { serveSampler } from "./serve-sampler.js";

interface UserModule {
  table: (out: Int32Array) => unknown;
  winningMove: (n: number) => number;
}

/** A solver that never returns blocks the main thread, so another thread must notice that the parent process has ended. */
const WATCHDOG = `setInterval(() => process.ppid === ${process.argv[2]} || process.kill(process.pid, "SIGKILL"), 200)`;

/** Adds the first file and line of the stack trace that belong to neither Node nor the benchmark. */
function describeError(error: unknown): string {
  const frames = (error as Error | undefined)?.stack?.split("\n").filter((line) => !/node:|sampler-process/.test(line));
  const location = frames?.join("\n").match(/[^/\\\s]+\.[cm]?[jt]s:\d+/);
  return getErrorMessage(error) + (location ? ` (at ${location})` : "");
}

async function loadModule(url: string): Promise<Partial<UserModule>> {
  new Worker(WATCHDOG, { eval: true, execArgv: [] }).unref();
  const module = await import(url).catch((error: unknown) => {
    throw new Error(`it cannot be loaded: ${describeError(error)}`);
  });
  const findExport = (name: keyof UserModule): Partial<UserModule> => {
    if (typeof module[name] === "function") return { [name]: module[name] };
    // CommonJS exports may be visible only on the default export.
    return typeof module.default?.[name] === "function" ? { [name]: module.default[name].bind(module.default) } : {};
  };
  const solver = { ...findExport("table"), ...findExport("winningMove") };
  if (Object.keys(solver).length > 0) return solver;
  const exportNames =
    Object.keys(module)
      .filter((name) => name !== "default")
      .join(", ") || "none";
  throw new Error(`it exports neither table(out) nor winningMove(n); its named exports are: ${exportNames}`);
}

export const listExports = async (url: string): Promise<(keyof UserModule)[]> =>
  Object.keys(await loadModule(url)) as (keyof UserModule)[];

/** `description` names the call in an error. */
function callSolver(description: string, run: () => unknown): unknown {
  let result: unknown;
  try {
    result = run();
  } catch (error) {
    throw new Error(`${description} threw: ${describeError(error)}`);
  }
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new Error(`${description} returned a promise, but it must be synchronous`);
}

async function createUserTable(url: string): Promise<Workload> {
  const { table } = (await loadModule(url)) as UserModule;
  return createControlTable((out) => callSolver("table(out)", () => table(out)), TABLE_LENGTH - 1);
}

/** Checks every position first, in ascending order, before an `Int32Array` can coerce an answer. */
async function createUserCalls(url: string, rowCount: number): Promise<Workload> {
  const { winningMove } = (await loadModule(url)) as UserModule;
  const expected = computeReferenceTable();
  for (let n = 1; n < TABLE_LENGTH; n++) {
    const answer = callSolver(`winningMove(${n})`, () => winningMove(n));
    if (answer !== expected[n]) checkAnswer(describePosition(n), inspect(answer, { depth: 0 }), expected[n]);
  }
  const createLoop = (positions: Int32Array, out: Int32Array) => (): void => {
    for (let row = 0; row < out.length; row++) out[row] = winningMove(positions[row] as number);
  };
  return createPositionWorkload(rowCount, createLoop, expected);
}

const createAnyWorkload: WorkloadFactory = (spec) => {
  if (typeof spec === "string") return createWorkload(WARM_SCENARIOS, spec);
  return spec.rowCount ? createUserCalls(spec.url, spec.rowCount) : createUserTable(spec.url);
};

serveSampler(createAnyWorkload, { listExports });
