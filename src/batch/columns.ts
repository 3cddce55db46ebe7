// Wraps each argument of a batch in a ColumnReader. A column's getters and iterator run here, before the driver starts,
// so they may safely run another batch or clear the cache.

import { checkArrayLike, checkEveryIndex } from "../validation/array-like.js";
import { formatMismatch } from "../validation/errors.js";
import { checkNoPartialOverlap } from "../validation/overlap.js";
import { getLength, getTypedArrayName, getView, type TypedArray } from "../validation/typed-arrays.js";
import { checkNotText, copyToFloat64, copyToInt32 } from "./cells.js";
import type { Chunk } from "./chunk.js";
import { createChunkedReader } from "./chunked-column.js";
import { checkNotTemporal, getStorage, wrapIterationError } from "./columnar-adapters.js";
import { type ColumnReader, NO_ROWS } from "./operation.js";

/** One value a row: an array, a typed array, or an iterable with a length, such as an Arrow `Vector`. */
export type PositionColumn = object & (ArrayLike<unknown> | (Iterable<unknown> & { readonly length: number }));

// These two readers are classes, because allocating closures would slow a short batch by 7%.

/** A column that has `value` in every row. */
export class ConstantReader implements ColumnReader {
  readonly length = 1;
  readonly #value: number;

  constructor(value: number) {
    this.#value = value;
  }

  loadChunk(chunk: Chunk, _start: number, rowCount: number): readonly number[] {
    chunk.loadConstant(this.#value, rowCount);
    return NO_ROWS;
  }

  getCell(): number {
    return this.#value;
  }
}

class ArrayReader implements ColumnReader {
  readonly length: number;
  readonly pooledBuffer: Int32Array | undefined;
  readonly #cells: ArrayLike<unknown>;
  readonly #values: TypedArray;

  /** `values` is `cells` itself if that is a typed array, and else a copy of it in `pooledBuffer`. */
  constructor(cells: ArrayLike<unknown>, length: number, values: TypedArray, pooledBuffer?: Int32Array) {
    this.length = length;
    this.pooledBuffer = pooledBuffer;
    this.#cells = cells;
    this.#values = values;
  }

  loadChunk(chunk: Chunk, start: number, rowCount: number): readonly number[] {
    chunk.loadArray(getView(this.#values, start, rowCount), 0, rowCount);
    return NO_ROWS;
  }

  getCell(row: number): unknown {
    return this.#cells[row];
  }
}

function createTypedArrayReader(name: string, column: TypedArray, out: TypedArray | undefined): ColumnReader {
  // Only Node's Buffer has this method, and naming that class would make a bundler add a polyfill.
  if (column.BYTES_PER_ELEMENT === 1 && "readInt32LE" in column) {
    const view = "new Int32Array(buffer.buffer, buffer.byteOffset, buffer.length / 4)";
    throw new TypeError(`${name} is a Buffer, which holds bytes: pass a view such as ${view}`);
  }
  if (ArrayBuffer.isView(out)) checkNoPartialOverlap(out, name, column);
  return new ArrayReader(column, getLength(column), column);
}

function createCopyReader(name: string, cells: readonly unknown[]): ColumnReader {
  checkNotText(name, cells);
  // Read once: if a getter made `cells` longer, the extra rows would be an earlier batch's values in the pooled buffer.
  const { length } = cells;
  const ints = copyToInt32(cells, length);
  if (ints) return new ArrayReader(cells, length, ints, ints);
  const floats = copyToFloat64(name, cells, length);
  return new ArrayReader(cells, length, floats, new Int32Array(floats.buffer));
}

function listCells(name: string, column: PositionColumn): readonly unknown[] {
  checkEveryIndex(name, column);
  const { length } = column;
  if (0 in column || !(Symbol.iterator in column)) return [].slice.call(column);
  const cells: unknown[] = [];
  try {
    for (const cell of column) if (cells.push(cell) > length) break;
  } catch (error) {
    throw wrapIterationError(name, column, cells.length, error);
  }
  if (cells.length === length) return cells;
  throw new RangeError(formatMismatch(`${name}.length`, "the number of rows that it yields", length));
}

/** `name` is the argument's name, for error messages. `out` is the batch's `out` argument, which is not validated yet. */
export function createColumnReader(name: string, column: PositionColumn, out: TypedArray | undefined): ColumnReader {
  if (getTypedArrayName(column)) return createTypedArrayReader(name, column as TypedArray, out);
  checkArrayLike(name, column, "an array, or an iterable with a length");
  if (Array.isArray(column)) return createCopyReader(name, column);
  const storage = getStorage(column);
  if (storage) return createChunkedReader(storage, out);
  checkNotTemporal(name, column);
  return createCopyReader(name, listCells(name, column));
}
