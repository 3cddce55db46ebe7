// Batches and single calls of both games. Each scenario has a bare loop, as a control for the machine's speed.

import { BARE_LOOP, getCleanName, INT32_BATCH, INVALID_ROWS, JS_BACKEND } from "../names/contenders.js";
import * as names from "../names/scenarios.js";
import { type CountOptions, createBareCounts, createCountBatch, createCountCalls } from "../workloads/counts.js";
import { createBareBatch, createBatch, createBatchWithLargeRow, createSingleCalls } from "../workloads/queries.js";
import { LARGE_CASE } from "./cold-starts.js";
import {
  BACKENDS,
  type Contender,
  createContender,
  createForBackends,
  createScenario,
  markAsYardstick,
} from "./scenario.js";

const METHODS = ["grundy", "strongestMove", "turnsLeft"] as const;
const ARRAY_TYPES = ["Int32Array", "Float64Array", "BigInt64Array", "plain array", "array of bigint"] as const;

const createLookupControl = (rowCount: number): Contender =>
  createContender(BARE_LOOP, () => createBareBatch(rowCount));
const createFormulaControl = (rowCount: number): Contender =>
  createContender(BARE_LOOP, () => createBareCounts(rowCount));
export const LOOKUP_YARDSTICK = markAsYardstick(createLookupControl(1e6));
export const FORMULA_YARDSTICK = markAsYardstick(createFormulaControl(1e6));

export const SUBSTRING_SCENARIOS = [
  ...names.SINGLE_CALLS.map((rowCount) =>
    createScenario(
      names.getCallsName("substring", rowCount),
      createForBackends((backend) => createSingleCalls(backend, rowCount, "winningMove")),
      createLookupControl(rowCount),
    ),
  ),
  ...names.BATCH_SIZES.map((rowCount) => {
    const contenders = createForBackends((backend) => createBatch(backend, rowCount));
    return createScenario(names.getBatchName("substring", rowCount), contenders, createLookupControl(rowCount));
  }),
  ...BACKENDS.flatMap(([backend, backendName]) => [
    createScenario(
      names.getInputsName(backendName),
      createContender(INT32_BATCH, () => createBatch(backend, 1e6)),
      createContender("Int32Array under invalidAnswer", () => createBatch(backend, 1e6, { invalidAnswer: -9 })),
      (["Uint32Array", ...ARRAY_TYPES.slice(1), "spread array"] as const).map((arrayType) =>
        createContender(arrayType, () => createBatch(backend, 1e6, { arrayType })),
      ),
      createContender("one large row", () => createBatchWithLargeRow(backend, 1e6, LARGE_CASE)),
      createContender("misère play", () => createBatch(backend, 1e6, { misere: true })),
      LOOKUP_YARDSTICK,
    ),
    createScenario(
      `batch of 1,000,000 by question, ${backendName}`,
      createContender("winningMove", () => createBatch(backend, 1e6)),
      METHODS.map((method) => createContender(method, () => createBatch(backend, 1e6, { method }))),
      LOOKUP_YARDSTICK,
    ),
  ]),
  createScenario(
    "batch of 1,000,000 with 1% bad rows, WASM",
    ARRAY_TYPES.flatMap((arrayType) => {
      const createFactory = (invalidEvery: number) => () => createBatch("wasm", 1e6, { arrayType, invalidEvery });
      const clean = createContender(getCleanName(arrayType), createFactory(Infinity));
      return [createContender(arrayType, createFactory(100)), markAsYardstick(clean)];
    }),
    LOOKUP_YARDSTICK,
  ),
];

const COUNT_VARIANTS = Object.entries<CountOptions>({
  ...Object.fromEntries(ARRAY_TYPES.map((arrayType) => [arrayType, { arrayType }])),
  [INVALID_ROWS]: { invalidEvery: 100 },
  "goals near 2⁵³": { goalOffset: 2 ** 53 - 2000 },
  "one number for maxAdd": { maxAdd: 7 },
  "misère play": { misere: true },
  ...Object.fromEntries(METHODS.map((method) => [method, { method }])),
});

/** The contender "CountGame" has the default backend, which depends on a batch's length. */
export const COUNT_SCENARIOS = [
  createScenario(
    names.getCallsName("count", 1000),
    createContender("CountGame", () => createCountCalls(1000)),
    createFormulaControl(1000),
  ),
  ...[...names.BATCH_SIZES, 1e7].map((rowCount) =>
    createScenario(
      names.getBatchName("count", rowCount),
      createForBackends((backend) => createCountBatch(backend, rowCount)),
      createContender("CountGame", () => createCountBatch("auto", rowCount)),
      createFormulaControl(rowCount),
    ),
  ),
  ...(["auto", "js"] as const).map((backend) =>
    createScenario(
      backend === "js" ? `${names.COUNT_INPUTS}, ${JS_BACKEND}` : names.COUNT_INPUTS,
      COUNT_VARIANTS.map(([name, options]) => createContender(name, () => createCountBatch(backend, 1e6, options))),
      FORMULA_YARDSTICK,
    ),
  ),
];
