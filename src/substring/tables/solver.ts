import { SEGMENT_SIZE, TABLE_LIMIT } from "../../../assembly/constants.js";
import type { Chunk } from "../../batch/chunk.js";
import type { ChunkEvaluator } from "../batch.js";
import { checkSolveLimit } from "../limits.js";

/** A bit field of a table entry: its value is `(entry >> shift) & mask`. */
export interface Field {
  shift: number;
  mask: number;
}

/** A table with an entry for every position up to TABLE_LIMIT: Grundy values, or strongest play. */
export interface TableKernel {
  /** Indexed by position. An entry is valid once `fill` has covered it. */
  readonly entries: Uint8Array | Int32Array;
  /**
   * Computes `entries[first..end)`. The entries below `first` must be filled, and both bounds must be multiples of
   * 100.
   */
  fill(first: number, end: number): void;
  /**
   * Returns `field` for each position in `chunk`, which must be valid and filled. The result is valid until the next
   * call, and may overwrite `chunk`.
   */
  evaluateChunk(chunk: Chunk, field: Field): Int32Array;
}

/** Fills one backend's table lazily, up to the largest position queried. */
export class TableSolver {
  readonly #kernel: TableKernel;
  readonly #entries: Uint8Array | Int32Array;
  /** The exclusive upper bound of the filled entries. */
  #filledEnd = 0;

  constructor(kernel: TableKernel) {
    this.#kernel = kernel;
    this.#entries = kernel.entries;
  }

  getAnswer(n: number, { shift, mask }: Field): number {
    if (n >= this.#filledEnd) this.solveUpTo(n);
    return ((this.#entries[n] as number) >> shift) & mask;
  }

  /** Returns a batch evaluator that reads `field` from each position's entry. */
  createEvaluator(field: Field): ChunkEvaluator {
    return { solveUpTo: (n) => this.solveUpTo(n), evaluateChunk: (chunk) => this.#kernel.evaluateChunk(chunk, field) };
  }

  /** Fills the table and copies it to `out`. */
  copyTable(out: Uint8Array): void {
    this.solveUpTo(TABLE_LIMIT);
    out.set(this.#entries.subarray(0, out.length));
  }

  /**
   * Fills the entries up to `n`, one segment per kernel call, because V8 cannot switch to optimised code during a WASM
   * call.
   */
  solveUpTo(n: number): void {
    checkSolveLimit(n, TABLE_LIMIT);
    while (this.#filledEnd <= n) {
      const end = Math.min(this.#filledEnd + SEGMENT_SIZE, n - (n % 100) + 100);
      this.#kernel.fill(this.#filledEnd, end);
      this.#filledEnd = end;
    }
  }

  clear(): void {
    this.#filledEnd = 0;
  }
}
