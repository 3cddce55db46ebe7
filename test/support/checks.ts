import * as fc from "fast-check";
import { expect } from "vitest";

fc.configureGlobal({ seed: 360_183 });

export { CHUNK_ROWS } from "../../assembly/constants";
export { fc };

export const BACKENDS = ["wasm", "js"] as const;

export const COUNT_SETTINGS = BACKENDS.flatMap((backend) => [false, true].map((misere) => ({ backend, misere })));

export const TABLE_CHECKSUM = "6989f52420170d7ea61401a6c315184aba426747d6a7d97d6e17d27544227bef";
export const GRUNDY_CHECKSUM = "e7a7b8ee0f5df3c6b045b3ebfda152d431e7f0a122dd801f8286db54b307952a";

export async function computeSha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** SHA-256 of the answers, each in decimal and followed by a newline. */
export const computeChecksum = (answers) => computeSha256(`${answers.join("\n")}\n`);

/** Reports the first difference, where toEqual would print millions of entries. */
export function expectSameElements(actual, expected) {
  expect(actual.length).toBe(expected.length);
  const mismatchIndex = actual.findIndex((value, index) => value !== expected[index]);
  expect(actual[mismatchIndex], `index ${mismatchIndex}`).toBe(expected[mismatchIndex]);
}

export function catchError(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error("The call did not throw");
}

export const NOT_NUMERIC = ["239", null, undefined, true, [239], { valueOf: () => 239 }, Symbol("n")];

/** A bigint is valid only as an element of a column. */
export const NOT_NUMBERS = [...NOT_NUMERIC, 239n];

export const NOT_POSITIVE_INTEGERS = [0, -0, -5, 1.5, Number.NaN, Infinity, -Infinity, 2 ** 53];

/** Each array type that a batch accepts, the largest integer that it holds exactly, and its element conversion. */
export const ARRAY_TYPES = [
  [Array, 2 ** 53],
  [Uint8Array, 2 ** 8 - 1],
  [Int16Array, 2 ** 15 - 1],
  [Int32Array, 2 ** 31 - 1],
  [Uint32Array, 2 ** 32 - 1],
  [Float32Array, 2 ** 24],
  [Float64Array, 2 ** 53],
  [BigInt64Array, 2 ** 53, BigInt],
  [BigUint64Array, 2 ** 53, BigInt],
];

/** Each array type, with elements that are not valid positions up to 1,000,000. */
export const INVALID_CELLS = [
  [Array, [0, -0, -1, 1.5, Number.NaN, 1e6 + 1, 2 ** 32 + 5, "239", null, undefined, 0n, 2n ** 64n + 5n]],
  [Int16Array, [0, -1]],
  [Int32Array, [0, -1, -(2 ** 31), 1e6 + 1]],
  [Uint32Array, [0, 1e6 + 1, 2 ** 31, 2 ** 32 - 1]],
  [Float32Array, [0, 1.5, Number.NaN]],
  [Float64Array, [...NOT_POSITIVE_INTEGERS, 1 - 2 ** -53, 239 + 2 ** -45, 1e6 + 1, 2 ** 32 + 5, 2 ** 52 + 5, 1e300]],
  [BigInt64Array, [0n, -1n, -(2n ** 63n), 1_000_001n, 2n ** 32n + 5n, 2n ** 52n + 5n, 0x4330_0000_0000_0005n]],
  [BigUint64Array, [0n, 2n ** 53n + 1n, 2n ** 63n + 5n, 2n ** 64n - 1n]],
];
