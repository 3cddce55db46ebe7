// The BatchOperation of every TakeSubstringGame batch.

import { PLACEHOLDER_POSITION, TABLE_LIMIT } from "../../assembly/constants.js";
import type { Chunk } from "../batch/chunk.js";
import { type BatchOperation, NO_ROWS, type RowIndices } from "../batch/operation.js";
import { convertBigInt } from "../validation/errors.js";
import type { createPositionError } from "./limits.js";
import type { Solver } from "./outcomes/solver.js";

/** Computes one kind of answer, such as the winning move or the Grundy value, for valid positions. */
export interface ChunkEvaluator {
  /** Builds what is needed to answer every position up to `maxPosition`. */
  solveUpTo(maxPosition: number): void;
  /** No position in `chunk` is above `maxPosition`, and `solveUpTo(maxPosition)` has returned. */
  evaluateChunk(chunk: Chunk, maxPosition: number): Int32Array;
}

const PLACEHOLDERS = [PLACEHOLDER_POSITION];

export class PositionOperation implements BatchOperation<Int32Array> {
  readonly chunks: [Chunk];
  readonly placeholders = PLACEHOLDERS;
  readonly ResultClass = Int32Array;
  /** Only positions above TABLE_LIMIT allocate memory. */
  readonly mayRunOutOfMemory: boolean;
  /** Validating a position again is cheaper than copying its answer. */
  readonly prefersStaging = false;
  readonly #validator: Solver;
  readonly #evaluator: ChunkEvaluator;
  readonly #limit: number;
  readonly #createError: typeof createPositionError;
  /** An upper bound of the positions in the loaded chunk. */
  #chunkMax = 0;
  /** The largest position in the chunks validated so far. */
  #batchMax = 0;

  /** The outcomes kernel behind `validator` validates the positions of every batch, whichever `evaluator` answers them. */
  constructor(validator: Solver, evaluator: ChunkEvaluator, limit: number, createError: typeof createPositionError) {
    this.chunks = [validator.chunk];
    this.mayRunOutOfMemory = limit > TABLE_LIMIT;
    this.#validator = validator;
    this.#evaluator = evaluator;
    this.#limit = limit;
    this.#createError = createError;
  }

  validateChunk(isKnownValid: boolean): RowIndices {
    // If the whole batch is within the table, every chunk is evaluated in the same way, so the rows need no second scan.
    if (isKnownValid && this.#batchMax <= TABLE_LIMIT) {
      this.#chunkMax = this.#batchMax;
      return NO_ROWS;
    }
    let invalidRows: RowIndices = NO_ROWS;
    // It is Infinity if a row is not a positive integer.
    this.#chunkMax = this.#validator.findMaxPosition();
    if (this.#chunkMax > this.#limit) {
      invalidRows = this.#validator.replaceInvalidRows(this.#limit);
      this.#chunkMax = this.#validator.findMaxPosition();
    }
    this.#batchMax = Math.max(this.#batchMax, this.#chunkMax);
    return invalidRows;
  }

  solveChunk(): void {
    this.#evaluator.solveUpTo(this.#chunkMax);
  }

  evaluateChunk(): Int32Array {
    return this.#evaluator.evaluateChunk(this.chunks[0], this.#chunkMax);
  }

  createRowError([cell]: unknown[], nameSuffix: string): Error {
    return this.#createError(`positions${nameSuffix}`, convertBigInt(cell), this.#limit, cell);
  }
}
