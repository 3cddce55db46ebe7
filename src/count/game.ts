import type { AnswerArray } from "../batch/operation.js";
import {
  type Backend,
  checkNormalPlay,
  checkOptions,
  readBackend,
  readInvalidAnswer,
  readMisere,
} from "../validation/options.js";
import { getKernel } from "./backends.js";
import { type Column, type Columns, runCountBatch } from "./batch.js";
import { computeRemainder, computeTurnsLeft, createQueryError, isValidQuery, replaceZero } from "./query.js";

export interface CountGameOptions {
  /**
   * What answers batches. `"auto"` (default): WASM from the first long batch on, where it runs, else JS. `"wasm"`: WASM,
   * or an error that gives the cause.
   */
  backend?: Backend | "auto" | undefined;
  /** Whoever says `goal` loses, as in "whoever says 21 loses". Default: `false`. */
  misere?: boolean | undefined;
  /** The answer for an invalid row of a batch, instead of an error: an integer from -2³¹ to -2. */
  invalidAnswer?: number | undefined;
}

/**
 * The counting game (TopCoder SRM 183). Players take turns to count upward, each saying 1 to
 * `maxAdd` numbers, and whoever says `goal` wins, or loses in misère play.
 */
export class CountGame {
  /** Whether whoever says `goal` loses. Every method follows it. */
  readonly misere: boolean;
  /** 1 in misère play, which is normal play with a goal that is one smaller. */
  readonly #misereOffset: number;
  readonly #backend: Backend | "auto";
  readonly #invalidAnswer: number | undefined;

  /** @throws If an option is invalid or unknown, or if `backend` is `"wasm"` and the runtime cannot run the kernel. */
  constructor(options: CountGameOptions = {}) {
    checkOptions(options, ["backend", "misere", "invalidAnswer"]);
    this.misere = readMisere(options.misere);
    this.#misereOffset = this.misere ? 1 : 0;
    this.#invalidAnswer = readInvalidAnswer(options.invalidAnswer);
    this.#backend = readBackend(options.backend);
    if (this.#backend === "wasm") getKernel("wasm", 0);
    // These two methods are documented to work without `this`. If a subclass overrides one, the override is bound.
    this.howMany = this.howMany.bind(this);
    this.howManyBatch = this.howManyBatch.bind(this);
  }

  /**
   * How many numbers to say to force a win, or -1 if there is no way to.
   *
   * @param maxAdd The most numbers that one turn may say: 1 to 2³¹ − 1.
   * @param goal The last number: 1 to `Number.MAX_SAFE_INTEGER`.
   * @param next The next number to be said: 1 to `goal`.
   * @throws A `TypeError` for a value that is not a number, and a `RangeError` for one that is not
   * an integer in range.
   * @example new CountGame().howMany(3, 20, 10) // 3
   */
  howMany(maxAdd: number, goal: number, next: number): number {
    if (!isValidQuery(maxAdd, goal, next)) throw createQueryError([maxAdd, goal, next]);
    return replaceZero(computeRemainder(maxAdd, goal - this.#misereOffset, next), -1);
  }

  /**
   * {@link howMany} for each row. Three plain numbers are one row.
   *
   * @param out Receives the answers. It may be one of the columns, and is unchanged if the call throws.
   * @returns `out`, cut to the number of rows, or a new array.
   * @throws As `howMany`, with the invalid row as the error's `index`, unless the game has an
   * `invalidAnswer`. Columns of unequal length are a `RangeError`.
   * @example new CountGame().howManyBatch([3, 5], 20, 10) // Int32Array [3, 5]
   */
  howManyBatch(maxAdd: Column, goal: Column, next: Column, out?: undefined): Int32Array<ArrayBuffer>;
  howManyBatch<TBuffer extends ArrayBufferLike>(
    maxAdd: Column,
    goal: Column,
    next: Column,
    out?: Int32Array<TBuffer>,
  ): Int32Array<TBuffer>;
  howManyBatch(maxAdd: Column, goal: Column, next: Column, out?: Int32Array): Int32Array {
    return this.#runBatch(-1, [maxAdd, goal, next], out);
  }

  /**
   * The Grundy value: the count of numbers left, modulo `maxAdd + 1`.
   *
   * @throws As `howMany`, and in misère play, which Grundy values do not describe.
   */
  grundy(maxAdd: number, goal: number, next: number): number {
    checkNormalPlay(this.#misereOffset > 0);
    return Math.max(this.howMany(maxAdd, goal, next), 0);
  }

  /** {@link grundy} for each row, with the arguments and errors of {@link howManyBatch}. */
  grundyBatch(maxAdd: Column, goal: Column, next: Column, out?: undefined): Int32Array<ArrayBuffer>;
  grundyBatch<TBuffer extends ArrayBufferLike>(
    maxAdd: Column,
    goal: Column,
    next: Column,
    out?: Int32Array<TBuffer>,
  ): Int32Array<TBuffer>;
  grundyBatch(maxAdd: Column, goal: Column, next: Column, out?: Int32Array): Int32Array {
    checkNormalPlay(this.#misereOffset > 0);
    return this.#runBatch(0, [maxAdd, goal, next], out);
  }

  /** The only winning move or, if there is none, 1: no move makes the game last longer. */
  strongestMove(maxAdd: number, goal: number, next: number): number {
    return Math.max(this.howMany(maxAdd, goal, next), 1);
  }

  /** {@link strongestMove} for each row, with the arguments and errors of {@link howManyBatch}. */
  strongestMoveBatch(maxAdd: Column, goal: Column, next: Column, out?: undefined): Int32Array<ArrayBuffer>;
  strongestMoveBatch<TBuffer extends ArrayBufferLike>(
    maxAdd: Column,
    goal: Column,
    next: Column,
    out?: Int32Array<TBuffer>,
  ): Int32Array<TBuffer>;
  strongestMoveBatch(maxAdd: Column, goal: Column, next: Column, out?: Int32Array): Int32Array {
    return this.#runBatch(1, [maxAdd, goal, next], out);
  }

  /** Both players' turns from here to the end, if both play the {@link strongestMove}. */
  turnsLeft(maxAdd: number, goal: number, next: number): number {
    if (!isValidQuery(maxAdd, goal, next)) throw createQueryError([maxAdd, goal, next]);
    return computeTurnsLeft(maxAdd, goal, next, this.#misereOffset);
  }

  /** {@link turnsLeft} for each row, as {@link howManyBatch} but in a `Float64Array`: turns can pass 2³¹. */
  turnsLeftBatch(maxAdd: Column, goal: Column, next: Column, out?: undefined): Float64Array<ArrayBuffer>;
  turnsLeftBatch<TBuffer extends ArrayBufferLike>(
    maxAdd: Column,
    goal: Column,
    next: Column,
    out?: Float64Array<TBuffer>,
  ): Float64Array<TBuffer>;
  turnsLeftBatch(maxAdd: Column, goal: Column, next: Column, out?: Float64Array): Float64Array {
    return this.#runBatch(undefined, [maxAdd, goal, next], out);
  }

  /** Vue wraps an object that has no tag of its own in a Proxy, which lacks the private fields. */
  get [Symbol.toStringTag](): string {
    return "CountGame";
  }

  /** `losingAnswer` is undefined for `turnsLeft`, whose answers are a Float64Array. */
  #runBatch<Answers extends AnswerArray>(
    losingAnswer: number | undefined,
    columns: Columns,
    out: Answers | undefined,
  ): Answers {
    const options = { misereOffset: this.#misereOffset, losingAnswer };
    return runCountBatch(options, columns, this.#backend, this.#invalidAnswer, out) as Answers;
  }
}
