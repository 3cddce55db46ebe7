// Typed arrays that belong to the caller. A subclass or an instance can override `length`, `buffer` or `set` with code
// that runs another batch. So these functions use the built-in accessors, which never run the caller's code.

import { formatMismatch } from "./errors.js";

export type TypedArray = ArrayBufferView & ArrayLike<number | bigint> & { readonly BYTES_PER_ELEMENT: number };

export interface TypedArrayClass<Instance> {
  new (source: number | TypedArray): Instance;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Instance;
  readonly BYTES_PER_ELEMENT: number;
}

const PROTOTYPE: Int32Array = Object.getPrototypeOf(Int32Array.prototype);

/** Calling the getter is far faster than `Reflect.get`, which matters to a short batch. */
const findGetter = <Value>(key: PropertyKey): ((this: unknown) => Value) =>
  Object.getOwnPropertyDescriptor(PROTOTYPE, key)?.get as () => Value;

const NAME = findGetter<string | undefined>(Symbol.toStringTag);
const LENGTH = findGetter<number>("length");
const BUFFER = findGetter<ArrayBufferLike>("buffer");
const BYTE_OFFSET = findGetter<number>("byteOffset");

/** Returns "" unless `value` is a typed array. Unlike `instanceof`, it works across realms, as in a frame or Jest. */
export const getTypedArrayName = (value: unknown): string => NAME.call(value) ?? "";

export const getLength = (array: TypedArray): number => LENGTH.call(array);

export function writeElements(target: TypedArray, source: TypedArray, offset: number): void {
  PROTOTYPE.set.call(target, source as Int32Array, offset);
}

const getBuiltInClass = <Instance extends TypedArray>(array: Instance): TypedArrayClass<Instance> =>
  globalThis[getTypedArrayName(array) as keyof typeof globalThis];

/** Returns `array[start..start + length)`: `array` itself if that is all of it, and else a view of the built-in class. */
export function getView<Instance extends TypedArray>(array: Instance, start: number, length: number): Instance {
  if (length === getLength(array)) return array;
  const Class = getBuiltInClass(array);
  return new Class(BUFFER.call(array), BYTE_OFFSET.call(array) + start * Class.BYTES_PER_ELEMENT, length);
}

export const copyTypedArray = (array: TypedArray): TypedArray => new (getBuiltInClass(array))(array);

/** Returns the array that a call fills: `out[0..length)` after validating `out`, or a new array if there is no `out`. */
export function getResultArray<Result extends TypedArray>(
  Class: TypedArrayClass<Result>,
  length: number,
  out: Result | undefined,
): Result {
  if (out === undefined) return new Class(length);
  if (getTypedArrayName(out) !== Class.name)
    throw new TypeError(formatMismatch("out", `of the class ${Class.name}`, out));
  const outLength = getLength(out);
  if (outLength < length) throw new RangeError(formatMismatch("out.length", `at least ${length}`, outLength));
  return outLength === length ? out : getView(out, 0, length);
}
