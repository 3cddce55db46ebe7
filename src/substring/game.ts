import { TABLE_LIMIT } from "../../assembly/constants.js";
import { chooseBackend, onSnapshotRestore } from "../backends/choose.js";
import { NO_WASM_MESSAGE } from "../backends/module.js";
import { clearBufferPool } from "../batch/buffer-pool.js";
import { createColumnReader, type PositionColumn } from "../batch/columns.js";
import { runBatch } from "../batch/driver.js";
import { createIntegerError, formatMismatch, isIntegerInRange } from "../validation/errors.js";
import { type Backend, checkNormalPlay } from "../validation/options.js";
import { getResultArray } from "../validation/typed-arrays.js";
import { type ChunkEvaluator, PositionOperation } from "./batch.js";
import { GRUNDY_BACKENDS, GRUNDY_VALUE } from "./grundy/backends.js";
import {
  checkPosition,
  createPositionError,
  createTableLimitError,
  describeLimit,
  MAX_RANGE_LENGTH,
} from "./limits.js";
import { MisereOutcomes } from "./misere.js";
import { listLegalMoves } from "./moves.js";
import { checkPrepareOptions, type PrepareOptions, readGameOptions, type TakeSubstringGameOptions } from "./options.js";
import { OUTCOME_BACKENDS } from "./outcomes/backends.js";
import { getSegmentLast, type Outcomes, type Solver } from "./outcomes/solver.js";
import { prepare, runWhenNotPreparing } from "./prepare.js";
import { STRONGEST_BACKENDS, STRONGEST_MOVE, TURNS_LEFT } from "./strongest/backends.js";
import type { TableSolver } from "./tables/solver.js";

function clearAllCaches(): void {
  clearBufferPool();
  for (const backend of ["wasm", "js"] as const) {
    OUTCOME_BACKENDS[backend]?.clear();
    GRUNDY_BACKENDS[backend]?.clear();
    for (const solver of STRONGEST_BACKENDS[backend] ?? []) solver.clear();
  }
}

/**
 * The substring game (TopCoder SRM 360). A move from n subtracts a positive number whose digits are
 * a contiguous part of n's digits, but not all of them. Whoever cannot move loses, or wins in misère play.
 *
 * Instances are cheap: all on one backend share their results, which are computed lazily up to the
 * largest position queried. A position that is not a number is a `TypeError`, and one that is not an
 * integer from 1 to {@link limit} is a `RangeError`. A call that throws leaves `out` unchanged.
 */
export class TakeSubstringGame {
  /** The backend that computes this instance's results. */
  readonly backend!: Backend;
  /** Why `backend: "auto"` chose JS, if it did. */
  readonly fallbackReason: string | undefined;
  /** The largest n accepted. */
  readonly limit: number;
  /** Whether whoever makes the last move loses. Every method follows it. */
  readonly misere: boolean;
  // Callers in plain JavaScript can assign to the fields above, so the methods use these copies.
  readonly #limit: number;
  readonly #misere: boolean;
  readonly #invalidAnswer: number | undefined;
  #solver!: Solver;
  #outcomes!: Outcomes;
  /** The backend requested for the Grundy and strongest-play kernels, which are instantiated on first use. */
  #tableBackend!: Backend | "auto";
  #grundySolver: TableSolver | undefined;
  #strongestSolver: TableSolver | undefined;

  /** @throws If an option is invalid or unknown, or if `backend` is `"wasm"` and the runtime cannot run the kernel. */
  constructor(options: TakeSubstringGameOptions = {}) {
    const { backend, limit, misere, invalidAnswer } = readGameOptions(options);
    this.limit = limit;
    this.misere = misere;
    this.#limit = limit;
    this.#misere = misere;
    this.#invalidAnswer = invalidAnswer;
    this.#selectBackend(backend);
    if (this.fallbackReason === NO_WASM_MESSAGE) onSnapshotRestore(() => this.#selectBackend(backend));
  }

  /**
   * The smallest winning move from `n`, or -1 if `n` is a losing position. In misère play it is 0 from 1 to 9,
   * where the player has won with no move to make.
   *
   * @example new TakeSubstringGame().winningMove(239) // 9
   */
  winningMove(n: number): number {
    if (!this.#isInTable(n)) checkPosition("n", n, this.#limit);
    return this.#outcomes.getAnswer(n);
  }

  /**
   * {@link winningMove} for each position. A `Float64Array` or a BigInt array can hold positions above 2³².
   *
   * @param out Receives the answers. It may be `positions` itself.
   * @returns `out`, truncated to the number of positions, or a new array.
   * @throws For an invalid position, with its row as the error's `index`, unless the game has an `invalidAnswer`.
   */
  winningMoveBatch(positions: PositionColumn, out?: undefined): Int32Array<ArrayBuffer>;
  winningMoveBatch<TBuffer extends ArrayBufferLike>(
    positions: PositionColumn,
    out?: Int32Array<TBuffer>,
  ): Int32Array<TBuffer>;
  winningMoveBatch(positions: PositionColumn, out?: Int32Array): Int32Array {
    return this.#runBatch(positions, out, this.#outcomes, this.#limit, createPositionError);
  }

  /**
   * {@link winningMove} for `first` to `last`, both included: at most 100,000,000 positions.
   *
   * @returns `out`, truncated to the length of the range, or a new array.
   */
  winningMoveRange(first: number, last: number, out?: undefined): Int32Array<ArrayBuffer>;
  winningMoveRange<TBuffer extends ArrayBufferLike>(
    first: number,
    last: number,
    out?: Int32Array<TBuffer>,
  ): Int32Array<TBuffer>;
  winningMoveRange(first: number, last: number, out?: Int32Array): Int32Array {
    this.#checkRange(first, last);
    const length = last - first + 1;
    if (length > MAX_RANGE_LENGTH) {
      const expected = `at most ${MAX_RANGE_LENGTH} (request it in parts)`;
      throw new RangeError(formatMismatch(`The length of the range ${first}..${last}`, expected, length));
    }
    const answers = getResultArray<Int32Array>(Int32Array, length, out);
    this.#outcomes.evaluateRange(first, last, answers);
    return answers;
  }

  /**
   * 1,000,001 answers, regardless of `limit`: entry n answers n, and entry 0 is -1.
   *
   * @returns `out`, truncated to that length, or a new array.
   */
  table(out?: undefined): Int32Array<ArrayBuffer>;
  table<TBuffer extends ArrayBufferLike>(out?: Int32Array<TBuffer>): Int32Array<TBuffer>;
  table(out?: Int32Array): Int32Array {
    const answers = getResultArray<Int32Array>(Int32Array, TABLE_LIMIT + 1, out);
    this.#outcomes.evaluateRange(0, TABLE_LIMIT, answers);
    return answers;
  }

  /** Every legal move from `n`, ascending, with no repeats. It solves nothing. */
  legalMoves(n: number): number[] {
    checkPosition("n", n, this.#limit);
    return listLegalMoves(n);
  }

  /** Every winning move from `n`, ascending, with no repeats. */
  allWinningMoves(n: number): number[] {
    checkPosition("n", n, this.#limit);
    const minMove = this.#outcomes.getAnswer(n);
    return minMove > 0 ? listLegalMoves(n, minMove, (successor) => this.#outcomes.isLosingPosition(successor)) : [];
  }

  /**
   * Iterates over the losing positions from `first` to `last` inclusive, ascending. The arguments are validated
   * immediately, and positions are solved lazily.
   */
  losingPositions(first: number, last: number): IterableIterator<number> {
    this.#checkRange(first, last);
    return this.#iterateLosingPositions(first, last);
  }

  /** The values of {@link losingPositions}, as one array. */
  listLosingPositions(first: number, last: number): Float64Array<ArrayBuffer> {
    this.#checkRange(first, last);
    return this.#listLosingPositions(first, last);
  }

  /** The number of losing positions from `first` to `last` inclusive. */
  countLosingPositions(first: number, last: number): number {
    this.#checkRange(first, last);
    return this.#countLosingPositions(first, last);
  }

  /**
   * The `k`th losing position, counted from 1.
   *
   * @throws A `RangeError` if that position lies above the {@link limit}.
   */
  nthLosingPosition(k: number): number {
    if (!isIntegerInRange(k, 1, Number.MAX_SAFE_INTEGER)) throw createIntegerError("k", k, 1, Number.MAX_SAFE_INTEGER);
    const limit = this.#limit;
    const n = this.#outcomes.findNthLosingPosition(k, limit);
    if (n <= limit) return n;
    const count = this.#outcomes.countLosingPositions(limit);
    throw createIntegerError("k", k, 1, count, `, the number of lost positions up to ${limit}${describeLimit(limit)}`);
  }

  /**
   * The Grundy value of `n`, up to 1,000,000 whatever the limit. It is 0 exactly where `n` is a losing position.
   *
   * @throws In misère play, which Grundy values do not describe.
   */
  grundy(n: number): number {
    checkNormalPlay(this.#misere);
    if (!this.#isInTable(n)) throw createTableLimitError("n", n);
    return this.#getGrundySolver().getAnswer(n, GRUNDY_VALUE);
  }

  /** {@link grundy} for each position, with the arguments and errors of {@link winningMoveBatch}. */
  grundyBatch(positions: PositionColumn, out?: undefined): Int32Array<ArrayBuffer>;
  grundyBatch<TBuffer extends ArrayBufferLike>(
    positions: PositionColumn,
    out?: Int32Array<TBuffer>,
  ): Int32Array<TBuffer>;
  grundyBatch(positions: PositionColumn, out?: Int32Array): Int32Array {
    checkNormalPlay(this.#misere);
    return this.#runBatch(positions, out, this.#getGrundySolver().createEvaluator(GRUNDY_VALUE));
  }

  /**
   * 1,000,001 Grundy values: entry n is that of n, and entry 0 is 0.
   *
   * @returns `out`, truncated to that length, or a new array.
   * @throws In misère play.
   */
  grundyTable(out?: undefined): Uint8Array<ArrayBuffer>;
  grundyTable<TBuffer extends ArrayBufferLike>(out?: Uint8Array<TBuffer>): Uint8Array<TBuffer>;
  grundyTable(out?: Uint8Array): Uint8Array {
    checkNormalPlay(this.#misere);
    const values = getResultArray<Uint8Array>(Uint8Array, TABLE_LIMIT + 1, out);
    this.#getGrundySolver().copyTable(values);
    return values;
  }

  /**
   * The move that wins soonest or, if `n` is a losing position, loses latest: the smallest if several tie, and
   * 0 if there is no legal move. `n` goes up to 1,000,000, regardless of `limit`.
   */
  strongestMove(n: number): number {
    if (!this.#isInTable(n)) throw createTableLimitError("n", n);
    return this.#getStrongestSolver().getAnswer(n, STRONGEST_MOVE);
  }

  /** {@link strongestMove} for each position, with the arguments and errors of {@link winningMoveBatch}. */
  strongestMoveBatch(positions: PositionColumn, out?: undefined): Int32Array<ArrayBuffer>;
  strongestMoveBatch<TBuffer extends ArrayBufferLike>(
    positions: PositionColumn,
    out?: Int32Array<TBuffer>,
  ): Int32Array<TBuffer>;
  strongestMoveBatch(positions: PositionColumn, out?: Int32Array): Int32Array {
    return this.#runBatch(positions, out, this.#getStrongestSolver().createEvaluator(STRONGEST_MOVE));
  }

  /** Both players' turns from `n` to the end, if both play the {@link strongestMove}. */
  turnsLeft(n: number): number {
    if (!this.#isInTable(n)) throw createTableLimitError("n", n);
    return this.#getStrongestSolver().getAnswer(n, TURNS_LEFT);
  }

  /** {@link turnsLeft} for each position, with the arguments and errors of {@link winningMoveBatch}. */
  turnsLeftBatch(positions: PositionColumn, out?: undefined): Int32Array<ArrayBuffer>;
  turnsLeftBatch<TBuffer extends ArrayBufferLike>(
    positions: PositionColumn,
    out?: Int32Array<TBuffer>,
  ): Int32Array<TBuffer>;
  turnsLeftBatch(positions: PositionColumn, out?: Int32Array): Int32Array {
    return this.#runBatch(positions, out, this.#getStrongestSolver().createEvaluator(TURNS_LEFT));
  }

  /**
   * Precomputes in short time slices, so that the event loop stays responsive and later calls up to `upTo` return
   * immediately. Grundy values and strongest play are still computed on first use. Invalid options reject the promise.
   */
  async prepare(options: PrepareOptions = {}): Promise<void> {
    checkPrepareOptions(options);
    const { upTo = this.#limit } = options;
    checkPosition("upTo", upTo, this.#limit);
    await prepare(this.#solver, upTo, options);
  }

  /**
   * Discards all computed results, and releases the memory used above 1,000,000 and the pooled batch buffers. While
   * {@link prepare} calls are active, it is deferred until the last one ends.
   */
  static clearCache(): void {
    runWhenNotPreparing(clearAllCaches);
  }

  /** Without a custom tag, Vue wraps the instance in a Proxy, which lacks the private fields. */
  get [Symbol.toStringTag](): string {
    return "TakeSubstringGame";
  }

  #selectBackend(requested: Backend | "auto"): void {
    const { backend, fallbackReason, solver } = chooseBackend(OUTCOME_BACKENDS, requested);
    // Unlike an assignment, `Reflect.set` does not throw if the instance was frozen before its snapshot was restored.
    Reflect.set(this, "backend", backend);
    Reflect.set(this, "fallbackReason", fallbackReason);
    this.#solver = solver;
    this.#outcomes = this.#misere ? new MisereOutcomes(solver) : solver;
    this.#tableBackend = backend === "js" ? "js" : requested;
    this.#grundySolver = undefined;
    this.#strongestSolver = undefined;
  }

  #getGrundySolver(): TableSolver {
    this.#grundySolver ??= chooseBackend(GRUNDY_BACKENDS, this.#tableBackend).solver;
    return this.#grundySolver;
  }

  #getStrongestSolver(): TableSolver {
    this.#strongestSolver ??= chooseBackend(STRONGEST_BACKENDS, this.#tableBackend).solver[this.#misere ? 1 : 0];
    return this.#strongestSolver;
  }

  #runBatch(
    positions: PositionColumn,
    out: Int32Array | undefined,
    evaluator: ChunkEvaluator,
    limit = TABLE_LIMIT,
    createError: typeof createPositionError = createTableLimitError,
  ): Int32Array {
    const column = createColumnReader("positions", positions, out);
    const operation = new PositionOperation(this.#solver, evaluator, limit, createError);
    return runBatch<Int32Array>(operation, [column], column.length, this.#invalidAnswer, out);
  }

  /**
   * Whether `n` is an integer from 1 to TABLE_LIMIT. The int32 test is faster than `isIntegerInRange`. It is a
   * separate function because Firefox inlines only short ones: expanded in `winningMove`, it makes each call several
   * times as slow there. A private method cannot be reassigned, which saves V8 a check.
   */
  #isInTable(n: unknown): boolean {
    return typeof n === "number" && (n | 0) === n && n >= 1 && n <= TABLE_LIMIT;
  }

  #checkRange(first: number, last: number): void {
    checkPosition("first", first, this.#limit);
    checkPosition("last", last, this.#limit);
    if (first > last) throw new RangeError(formatMismatch("first", `at most last (${last})`, first));
  }

  #countLosingPositions(first: number, last: number): number {
    return this.#outcomes.countLosingPositions(last) - this.#outcomes.countLosingPositions(first - 1);
  }

  #listLosingPositions(first: number, last: number): Float64Array<ArrayBuffer> {
    const losingPositions = new Float64Array(this.#countLosingPositions(first, last));
    if (losingPositions.length > 0) this.#outcomes.listLosingPositions(first, last, losingPositions);
    return losingPositions;
  }

  /**
   * Yields the losing positions from `first` to `last`, one segment at a time. It holds no state that `clearCache`
   * could invalidate.
   */
  *#iterateLosingPositions(first: number, last: number): IterableIterator<number> {
    for (let start = first; start <= last; start = getSegmentLast(start) + 1) {
      for (const n of this.#listLosingPositions(start, Math.min(last, getSegmentLast(start)))) yield n;
    }
  }
}
