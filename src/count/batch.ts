// Turns the arguments of a CountGame batch into a BatchOperation, and runs it.

import { MAX_GOAL } from "../../assembly/constants.js";
import { ConstantReader, createColumnReader, type PositionColumn } from "../batch/columns.js";
import { runBatch } from "../batch/driver.js";
import type { AnswerArray, BatchOperation, ColumnReader } from "../batch/operation.js";
import { hasLength } from "../validation/array-like.js";
import { createNotNumberError, formatMismatch } from "../validation/errors.js";
import type { Backend } from "../validation/options.js";
import { getKernel } from "./backends.js";
import type { OutputOptions } from "./kernel.js";
import { createQueryError, isValidQuery } from "./query.js";

/** One value a row, or one number that applies to every row. */
export type Column = PositionColumn | number;

export type Columns = [maxAdd: Column, goal: Column, next: Column];

const COLUMN_NAMES = ["maxAdd", "goal", "next"];

/** Throws if the columns that are plain numbers would make every row invalid. */
function checkConstants([maxAdd, goal, next]: Columns): void {
  const getConstant = (column: Column, fallback: number): number => (typeof column === "number" ? column : fallback);
  const query = [getConstant(maxAdd, 1), getConstant(goal, MAX_GOAL), getConstant(next, 1)] as const;
  if (!isValidQuery(...query)) throw createQueryError(query);
}

/** If all three `columns` are plain numbers, the batch has one row. The class of `out` must suit `options`. */
export function runCountBatch(
  options: OutputOptions,
  columns: Columns,
  backend: Backend | "auto",
  invalidAnswer: number | undefined,
  out: AnswerArray | undefined,
): AnswerArray {
  let rowCount: number | undefined;
  const readers = columns.map((column, index): ColumnReader => {
    if (typeof column === "number") return new ConstantReader(column);
    const name = COLUMN_NAMES[index] as string;
    if (!hasLength(column))
      throw createNotNumberError(name, "a number, an array, or an iterable with a length", column);
    const reader = createColumnReader(name, column, out);
    const { length } = reader;
    rowCount ??= length;
    if (length === rowCount) return reader;
    throw new RangeError(formatMismatch(`${name}.length`, `${rowCount}, like the other columns`, length));
  });
  // In these two cases no row would throw for an invalid constant.
  if (rowCount === 0 || invalidAnswer !== undefined) checkConstants(columns);
  rowCount ??= 1;
  const kernel = getKernel(backend, rowCount);
  const operation: BatchOperation = {
    chunks: kernel.chunks,
    placeholders: kernel.placeholders,
    ResultClass: options.losingAnswer === undefined ? Float64Array : Int32Array,
    prefersStaging: true,
    validateChunk: (isKnownValid) => kernel.validateChunk(options, isKnownValid),
    evaluateChunk: () => kernel.evaluateChunk(options),
    createRowError: createQueryError,
  };
  return runBatch(operation, readers, rowCount, invalidAnswer, out);
}
