import { MAX_LIMIT, TABLE_LIMIT } from "../../assembly/constants.js";
import { createIntegerError, formatMismatch, isIntegerInRange } from "../validation/errors.js";
import { type Backend, checkOptions, readBackend, readInvalidAnswer, readMisere } from "../validation/options.js";

export interface TakeSubstringGameOptions {
  /** `"auto"` (default): WASM where it runs, else JS. `"wasm"`: WASM, or an error that gives the cause. */
  backend?: Backend | "auto" | undefined;
  /**
   * The largest n accepted: 1,000,000 (default) to 10,000,000,000. It is opt-in, as a large n
   * costs seconds and tens of MB.
   */
  limit?: number | undefined;
  /** Whoever makes the last move loses. Default: `false`. */
  misere?: boolean | undefined;
  /** The result for an invalid row of a batch, instead of an error: an integer from -2³¹ to -2. */
  invalidAnswer?: number | undefined;
}

/** The part of an `AbortSignal` that is used, so that these types need neither the DOM's nor Node's. */
interface AbortSignalLike {
  readonly aborted: boolean;
  readonly reason?: unknown;
}

export interface PrepareOptions {
  /** The largest n to precompute. Default: the game's `limit`. */
  upTo?: number | undefined;
  /** Aborting rejects the promise with the signal's reason. The work done so far is kept. */
  signal?: AbortSignalLike | undefined;
  /** Called with the fraction of positions solved, which never decreases and ends at 1. */
  onProgress?: ((fraction: number) => void) | undefined;
}

export function readGameOptions(options: TakeSubstringGameOptions): {
  backend: Backend | "auto";
  limit: number;
  misere: boolean;
  invalidAnswer: number | undefined;
} {
  checkOptions(options, ["backend", "limit", "misere", "invalidAnswer"]);
  const backend = readBackend(options.backend);
  const { limit = TABLE_LIMIT } = options;
  if (!isIntegerInRange(limit, TABLE_LIMIT, MAX_LIMIT))
    throw createIntegerError("limit", limit, TABLE_LIMIT, MAX_LIMIT);
  return {
    backend,
    limit,
    misere: readMisere(options.misere),
    invalidAnswer: readInvalidAnswer(options.invalidAnswer),
  };
}

export function checkPrepareOptions(options: PrepareOptions): void {
  checkOptions(options, ["upTo", "signal", "onProgress"]);
  if ("aborted" in options) throw new TypeError(formatMismatch("options", "an object such as { signal }", options));
  const { signal, onProgress } = options;
  if (signal !== undefined && typeof signal?.aborted !== "boolean") {
    throw new TypeError(formatMismatch("signal", "an AbortSignal", signal));
  }
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw new TypeError(formatMismatch("onProgress", "a function", onProgress));
  }
}
