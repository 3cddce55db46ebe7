import type { Chunk } from "../batch/chunk.js";
import type { AnswerArray, RowIndices } from "../batch/operation.js";

/** Which answer a batch computes for each row. */
export interface OutputOptions {
  /** 1 in misère play, and else 0. */
  misereOffset: number;
  /** For a batch of moves, the answer in a losing position. It is undefined for a batch of `turnsLeft`. */
  losingAnswer: number | undefined;
}

/** The counting game's part of a BatchOperation, which documents these members. `wasm.ts` and `js.ts` implement it. */
export interface CountKernel {
  /** For maxAdd, goal and next. */
  readonly chunks: readonly Chunk[];
  readonly placeholders: readonly number[];
  /** The WASM kernel computes the answers in this pass too, so that it reads each row once. */
  validateChunk(options: OutputOptions, isKnownValid: boolean): RowIndices;
  /** `options` must be those of `validateChunk`. Returns moves as an Int32Array, or `turnsLeft` as a Float64Array. */
  evaluateChunk(options: OutputOptions): AnswerArray;
}
