import { attachIndex, formatMismatch, isIntegerInRange } from "./errors.js";

export function hasLength(value: unknown): boolean {
  return (
    typeof value === "object" &&
    isIntegerInRange((value as ArrayLike<unknown> | null)?.length, 0, Number.MAX_SAFE_INTEGER)
  );
}

/** `expected` describes the accepted values, for the error message. */
export function checkArrayLike(name: string, value: unknown, expected: string): void {
  if (!hasLength(value)) throw new TypeError(formatMismatch(name, expected, value));
}

/** `{ "length": 2000000000 }` is a few bytes of JSON, and must not cost the time and memory of that many rows. */
export function checkEveryIndex(name: string, value: { readonly length: number }): void {
  if (Symbol.iterator in value) return;
  for (let index = 0; index < value.length; index++) {
    if (index in value) continue;
    throw attachIndex(index, new TypeError(`${name} has length ${value.length}, but no index ${index}`));
  }
}
