import type { Chunk } from "../../batch/chunk.js";
import type { RowIndices } from "../../batch/operation.js";
import type { Lookup } from "./lookup.js";

/**
 * Computes the substring game's losing positions and smallest winning moves. `wasm.ts` and `js/` each implement it.
 * It does not validate its arguments, and callers must query only solved positions.
 */
export interface Kernel {
  /**
   * Solves at most one more segment towards `upTo`, and returns the first unsolved position. If memory runs out, it
   * throws with no state changed.
   */
  solveNextSegment(upTo: number): number;

  /**
   * Tabulates at most one more segment towards `upTo`, and returns the first untabulated position. The table covers
   * positions up to 1,000,000.
   */
  tabulateNextSegment(upTo: number): number;

  /**
   * Returns the fastest lookup function for tabulated positions. It is valid until the kernel solves further or is
   * cleared.
   */
  flattenTable(): Lookup;

  /** Returns the smallest winning move of `n`, or -1 if `n` is losing, without the table. */
  search(n: number): number;

  isLosingPosition(n: number): boolean;

  /** The input buffer that each chunk of a batch is loaded into. */
  readonly chunk: Chunk;

  /**
   * Returns the chunk's maximum position, or Infinity unless every row is an integer of at least `minPosition`. The
   * positions need not be solved.
   */
  findMaxPosition(minPosition: number): number;

  /**
   * Writes PLACEHOLDER_POSITION to each row of the chunk that is not an integer from 1 to `limit`, and returns those
   * rows' indices.
   */
  replaceInvalidRows(limit: number): RowIndices;

  /**
   * Returns the chunk's answers. No position may exceed `maxPosition`. The result is valid until the next call, and
   * may overwrite the chunk.
   */
  evaluateChunk(maxPosition: number): Int32Array;

  /** Writes the answers for positions `first` to `last`, within one segment, from `out[outIndex]` on. */
  evaluateRange(first: number, last: number, out: Int32Array, outIndex: number): void;

  /**
   * Writes the losing positions from `first` to `last`, within one segment, from `out[outIndex]` on, and returns
   * their count.
   */
  listLosingPositions(first: number, last: number, out: Float64Array, outIndex: number): number;

  /** Returns the number of losing positions from 1 to `upTo`. */
  countLosingPositions(upTo: number): number;

  /** Returns the `k`th losing position, counting from 1. */
  findNthLosingPosition(k: number): number;

  /** Discards all results, and keeps the allocated memory. */
  clear(): void;
}
