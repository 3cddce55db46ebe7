// The contract between the batch driver, a column and a game. A batch runs in chunks of up to CHUNK_ROWS rows, and the
// driver takes each chunk through these steps: load, validate, solve, evaluate, write.

import type { TypedArrayClass } from "../validation/typed-arrays.js";
import type { Chunk } from "./chunk.js";

export type AnswerArray = Int32Array | Float64Array;

/** Indices of rows, counted from the start of a chunk. */
export type RowIndices = Int32Array | readonly number[];

export const NO_ROWS: readonly number[] = [];

/** One argument of a batch. Only `getCell` may run the caller's code. */
export interface ColumnReader {
  readonly length: number;
  /**
   * Copies the rows `[start, start + rowCount)` into `chunk`. `start` is a multiple of CHUNK_ROWS.
   * Returns the null rows, whose loaded values are arbitrary. It may omit a null that it loaded as 0, which is invalid anyway.
   */
  loadChunk(chunk: Chunk, start: number, rowCount: number): readonly number[];
  /** Returns the caller's value in `row`, for the message of an error that ends the batch. */
  getCell(row: number): unknown;
  /** The pooled buffer that holds a copy of the column. The driver releases it after the batch. */
  readonly pooledBuffer?: Int32Array | undefined;
}

/** What one batch computes. It reads rows only from its own `chunks`, and so never from a caller's array. */
export interface BatchOperation<Answers extends AnswerArray = AnswerArray> {
  /** The buffer that each column is loaded into. */
  readonly chunks: readonly Chunk[];
  /** For each column, a valid value that replaces a null, so that `validateChunk` stays on its fast path. */
  readonly placeholders: readonly number[];
  readonly ResultClass: TypedArrayClass<Answers>;
  /** Whether `solveChunk` can throw. */
  readonly mayRunOutOfMemory?: boolean;
  /** Whether copying the answers from a staging buffer is faster than loading and validating every chunk twice. */
  readonly prefersStaging?: boolean;
  /**
   * Returns the loaded chunk's invalid rows. `isKnownValid` means that an earlier pass over the batch found none.
   * An implementation may compute the answers in the same pass, and keep them for `evaluateChunk`.
   */
  validateChunk(isKnownValid: boolean): RowIndices;
  /** Builds the tables that the validated chunk needs, if the game has any. It cannot fail for a chunk that it has solved before. */
  solveChunk?(): void;
  /** Returns the chunk's answers, which are arbitrary in invalid rows and are overwritten by the next chunk. It cannot fail. */
  evaluateChunk(): Answers;
  /** Returns the error for an invalid row with these `cells`. `nameSuffix`, such as " in row 5", follows the argument's name. */
  createRowError(cells: unknown[], nameSuffix: string): Error;
}
