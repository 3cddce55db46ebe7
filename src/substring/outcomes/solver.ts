import { MAX_LIMIT, SEGMENT_SIZE, TABLE_LIMIT } from "../../../assembly/constants.js";
import type { Chunk } from "../../batch/chunk.js";
import type { RowIndices } from "../../batch/operation.js";
import { getErrorMessage } from "../../validation/errors.js";
import { checkSolveLimit } from "../limits.js";
import type { Kernel } from "./kernel.js";
import type { Lookup } from "./lookup.js";

/** This many searches cost about as much as filling the table, so a program with fewer queries never fills it. */
const SEARCHES_BEFORE_TABLE = 1000;

/** The win/loss queries that normal play and misère play both implement. */
export type Outcomes = Omit<
  Solver,
  "chunk" | "findMaxPosition" | "replaceInvalidRows" | "preparedEnd" | "prepareNextSegment" | "clear"
>;

export function getSegmentLast(n: number): number {
  return Math.floor(n / SEGMENT_SIZE) * SEGMENT_SIZE + SEGMENT_SIZE - 1;
}

/**
 * Runs one backend's kernel lazily, up to the largest position queried. Each method solves before it writes to `out`,
 * so a failure leaves `out` unchanged.
 */
export class Solver {
  readonly #createKernel: () => Kernel;
  #kernel: Kernel;
  /** The exclusive upper bounds of the positions that are solved, tabulated, and readable through `#lookUp`. */
  #solvedEnd = 0;
  #tabulatedEnd = 0;
  #lookupEnd = 0;
  #lookUp!: Lookup;
  #searchCount = 0;

  constructor(createKernel: () => Kernel) {
    this.#createKernel = createKernel;
    this.#kernel = createKernel();
  }

  getAnswer(n: number): number {
    return n < this.#lookupEnd ? this.#lookUp(n) : this.#searchAnswer(n);
  }

  /** `n` must already be solved. */
  isLosingPosition(n: number): boolean {
    return this.#kernel.isLosingPosition(n);
  }

  /** The kernel's input buffer, which `findMaxPosition`, `replaceInvalidRows` and `evaluateChunk` operate on. */
  get chunk(): Chunk {
    return this.#kernel.chunk;
  }

  findMaxPosition(min = 1): number {
    return this.#kernel.findMaxPosition(min);
  }

  replaceInvalidRows(limit: number): RowIndices {
    return this.#kernel.replaceInvalidRows(limit);
  }

  evaluateChunk({ rowCount }: Chunk, maxPosition: number): Int32Array {
    this.solveUpTo(maxPosition, rowCount);
    return this.#kernel.evaluateChunk(maxPosition);
  }

  /** Solves up to `n`. Also fills the table, if `rowCount` more queries bring the total to SEARCHES_BEFORE_TABLE. */
  solveUpTo(n: number, rowCount = 0): void {
    checkSolveLimit(n, MAX_LIMIT);
    while (this.#solvedEnd <= n) this.#solveNextSegment(n);
    if (rowCount === 0 || !this.#shouldTabulate(rowCount)) return;
    this.#tabulateThrough(n);
    if (this.#lookupEnd < this.#tabulatedEnd) this.#lookUp = this.#kernel.flattenTable();
    this.#lookupEnd = this.#tabulatedEnd;
  }

  evaluateRange(first: number, last: number, out: Int32Array): void {
    this.solveUpTo(last);
    const shouldTabulate = first <= TABLE_LIMIT && this.#shouldTabulate(last - first + 1);
    for (let start = first; start <= last;) {
      const end = Math.min(last, getSegmentLast(start));
      // Tabulates one segment at a time, so that it is still in the CPU cache when it is copied.
      if (shouldTabulate) this.#tabulateThrough(end);
      this.#kernel.evaluateRange(start, end, out, start - first);
      start = end + 1;
    }
  }

  /**
   * Writes the losing positions from `first` to `last` to `out`, which must be long enough. `last` must already be
   * solved.
   */
  listLosingPositions(first: number, last: number, out: Float64Array): void {
    for (let start = first, row = 0; start <= last; start = getSegmentLast(start) + 1) {
      row += this.#kernel.listLosingPositions(start, Math.min(last, getSegmentLast(start)), out, row);
    }
  }

  /** Returns the number of losing positions from 1 to `upTo`. */
  countLosingPositions(upTo: number): number {
    this.solveUpTo(upTo);
    return this.#kernel.countLosingPositions(upTo);
  }

  /** Returns the `k`th losing position, or Infinity if there are fewer than `k` up to `limit`. */
  findNthLosingPosition(k: number, limit: number): number {
    for (let last = Math.max(this.#solvedEnd - 1, 0); ; last = this.#solvedEnd - 1) {
      if (this.countLosingPositions(Math.min(last, limit)) >= k) return this.#kernel.findNthLosingPosition(k);
      if (last >= limit) return Infinity;
      this.#solveNextSegment(limit);
    }
  }

  /** The exclusive upper bound of the positions that need no further solving or tabulation. */
  get preparedEnd(): number {
    return this.#tabulatedEnd <= TABLE_LIMIT ? this.#tabulatedEnd : this.#solvedEnd;
  }

  /** Advances `preparedEnd` towards `upTo`, by at most one segment. */
  prepareNextSegment(upTo: number): void {
    if (this.#tabulatedEnd > TABLE_LIMIT) this.#solveNextSegment(upTo);
    else this.#tabulateThrough(Math.min(upTo, getSegmentLast(this.#tabulatedEnd)));
  }

  clear(): void {
    this.#kernel.clear();
    const hasGrown = this.#solvedEnd > TABLE_LIMIT + SEGMENT_SIZE;
    this.#solvedEnd = 0;
    this.#tabulatedEnd = 0;
    this.#lookupEnd = 0;
    this.#searchCount = 0;
    try {
      // A WASM memory cannot shrink.
      if (hasGrown) this.#kernel = this.#createKernel();
    } catch {
      // Allocating a second kernel failed, so the cleared one stays in use.
    }
  }

  #searchAnswer(n: number): number {
    this.solveUpTo(n, n > TABLE_LIMIT ? 0 : 1);
    return this.#kernel.search(n);
  }

  #shouldTabulate(rowCount: number): boolean {
    this.#searchCount = Math.min(this.#searchCount + rowCount, SEARCHES_BEFORE_TABLE);
    return this.#searchCount === SEARCHES_BEFORE_TABLE;
  }

  #tabulateThrough(n: number): void {
    const last = Math.min(n, TABLE_LIMIT);
    this.solveUpTo(last);
    // Searching saves nothing once tabulation starts, and Firefox slows a loop in which many calls have searched.
    this.#searchCount = SEARCHES_BEFORE_TABLE;
    while (this.#tabulatedEnd <= last) this.#tabulatedEnd = this.#kernel.tabulateNextSegment(last);
  }

  #solveNextSegment(upTo: number): void {
    this.#lookupEnd = 0;
    try {
      this.#solvedEnd = this.#kernel.solveNextSegment(upTo);
    } catch (cause) {
      const detail = `positions below ${this.#solvedEnd} can still be answered (${getErrorMessage(cause)})`;
      throw new Error(`Out of memory: ${detail}`, { cause });
    }
  }
}
