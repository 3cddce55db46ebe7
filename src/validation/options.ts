import { createIntegerError, formatMismatch, isIntegerInRange } from "./errors.js";

/** What computes the answers: the WASM SIMD kernel, or the JavaScript implementation. */
export type Backend = "wasm" | "js";

/** Throws for a key that is not in `allowedKeys`. Ignoring a misspelt `misere` would give the answers of another game. */
export function checkOptions(options: unknown, allowedKeys: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(formatMismatch("options", "an object", options));
  }
  const unknown = Object.keys(options).find((key) => !allowedKeys.includes(key));
  if (unknown !== undefined) {
    throw new TypeError(formatMismatch("each option", `one of ${allowedKeys.join(", ")}`, unknown));
  }
}

export function readBackend(backend: unknown = "auto"): Backend | "auto" {
  if (backend === "auto" || backend === "wasm" || backend === "js") return backend;
  const message = formatMismatch("backend", '"auto", "wasm" or "js"', backend);
  throw typeof backend === "string" ? new RangeError(message) : new TypeError(message);
}

export function readMisere(misere: unknown = false): boolean {
  if (typeof misere !== "boolean") throw new TypeError(formatMismatch("misere", "true or false", misere));
  return misere;
}

/** `answer` must fit an `Int32Array`, and differ from every real answer, the smallest of which is -1. */
export function readInvalidAnswer(answer: unknown): number | undefined {
  if (answer === undefined || isIntegerInRange(answer, -(2 ** 31), -2)) return answer;
  throw createIntegerError("invalidAnswer", answer, -(2 ** 31), -2);
}

export function checkNormalPlay(misere: boolean): void {
  if (misere) throw new Error("Grundy values require normal play, but misere is true");
}
