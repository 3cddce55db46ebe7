// Whether `out` shares memory with an input. These checks read the arrays' own properties, which is faster than calling the
// built-in accessors but may run the caller's code. So they must run before the driver starts.

import type { TypedArray } from "./typed-arrays.js";

const getByteEnd = (array: TypedArray): number => array.byteOffset + array.byteLength;

/** It ignores whether the buffers differ. Reading `buffer` is slow, so callers test that last. */
const doByteRangesOverlap = (first: TypedArray, second: TypedArray): boolean =>
  Math.max(first.byteOffset, second.byteOffset) < Math.min(getByteEnd(first), getByteEnd(second));

const isShared = ({ buffer }: TypedArray): boolean => buffer[Symbol.toStringTag] === "SharedArrayBuffer";

/** Whether writing to `out` could change `input`. Two SharedArrayBuffer objects may refer to the same memory. */
export const mayOverlap = (out: TypedArray, input: TypedArray): boolean =>
  doByteRangesOverlap(out, input) && (out.buffer === input.buffer || (isShared(out) && isShared(input)));

const describeByteRange = (array: TypedArray): string => `(bytes ${array.byteOffset} to ${getByteEnd(array)})`;

/** Throws if writing one row of `out` could change a different row of `input`, the argument called `name`. */
export function checkNoPartialOverlap(out: TypedArray, name: string, input: TypedArray): void {
  const doRowsCoincide = out.byteOffset === input.byteOffset && out.BYTES_PER_ELEMENT === input.BYTES_PER_ELEMENT;
  if (doRowsCoincide || !doByteRangesOverlap(out, input) || out.buffer !== input.buffer) return;
  throw new RangeError(
    `out ${describeByteRange(out)} partly overlaps ${name} ${describeByteRange(input)}; it must be the same range or a disjoint one`,
  );
}
