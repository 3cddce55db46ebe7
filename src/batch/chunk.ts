import { CHUNK_ROWS, FLOAT64, INT32, INT64, UINT32 } from "../../assembly/constants.js";
import { getTypedArrayName, type TypedArray } from "../validation/typed-arrays.js";

/** A view of a chunk's buffer into which one class of typed array can be copied without loss, and the resulting element type. */
type TypedView = [view: { set(source: ArrayLike<number | bigint>, offset: number): void }, elementType: number];

/**
 * A fixed buffer for up to CHUNK_ROWS rows of one column. V8 specialises a loop for the array classes that it has seen,
 * and four classes make it several times slower. So the hot loops read only these buffers.
 */
export class Chunk {
  /** INT32, UINT32, FLOAT64 or INT64. */
  elementType = INT32;
  rowCount = 0;
  /** Two views of the same bytes. An INT64 row is two `ints`, with the low word first. */
  ints!: Int32Array;
  floats!: Float64Array;
  #viewsByClass!: Record<string, TypedView>;

  constructor(buffer = new ArrayBuffer(CHUNK_ROWS * 8), byteOffset = 0) {
    this.attachBuffer(buffer, byteOffset);
  }

  /** Growing a WASM memory detaches its `buffer`, so the owner calls this again with the new one. */
  attachBuffer(buffer: ArrayBuffer, byteOffset: number): void {
    this.ints = new Int32Array(buffer, byteOffset, CHUNK_ROWS * 2);
    this.floats = new Float64Array(buffer, byteOffset, CHUNK_ROWS);
    // A BigUint64Array's values from 2⁶³ up become negative, and are invalid either way.
    const int64View: TypedView = [new BigInt64Array(buffer, byteOffset, CHUNK_ROWS), INT64];
    this.#viewsByClass = {
      Int32Array: [this.ints, INT32],
      Uint32Array: [this.ints, UINT32],
      BigInt64Array: int64View,
      BigUint64Array: int64View,
    };
  }

  loadConstant(value: number, rowCount: number): void {
    this.rowCount = rowCount;
    this.elementType = (value | 0) === value ? INT32 : FLOAT64;
    (this.elementType === INT32 ? this.ints : this.floats).fill(value, 0, rowCount);
  }

  /** Copies all `length` elements of `source` to the rows from `firstRow` on. Earlier rows must come from the same class. */
  loadArray(source: TypedArray, firstRow: number, length: number): void {
    const typedView: TypedView = this.#viewsByClass[getTypedArrayName(source)] ?? [this.floats, FLOAT64];
    typedView[0].set(source, firstRow);
    this.elementType = typedView[1];
    this.rowCount = firstRow + length;
  }

  /** `value` must be an integer from 0 to 2³¹ − 1, which every element type can hold. */
  overwriteRows(rows: readonly number[], value: number): void {
    const { ints, floats, elementType } = this;
    for (const row of rows) {
      if (elementType === FLOAT64) {
        floats[row] = value;
      } else if (elementType === INT64) {
        ints[row * 2] = value;
        ints[row * 2 + 1] = 0;
      } else {
        ints[row] = value;
      }
    }
  }

  /** Converts in place, and returns `floats`. An INT64 above 2⁵³ is rounded, but stays out of range. */
  convertToFloat64(): Float64Array {
    const { ints, floats, elementType, rowCount } = this;
    if (elementType === INT64) {
      for (let row = 0; row < rowCount; row++) {
        floats[row] = (ints[row * 2 + 1] as number) * 2 ** 32 + ((ints[row * 2] as number) >>> 0);
      }
    } else if (elementType !== FLOAT64) {
      // Backward, because each result overwrites two inputs.
      for (let row = rowCount - 1; row >= 0; row--) {
        floats[row] = elementType === INT32 ? (ints[row] as number) : (ints[row] as number) >>> 0;
      }
    }
    this.elementType = FLOAT64;
    return floats;
  }
}

/**
 * Converts `chunk` in place, and returns `chunk.ints[0..rowCount)`. Every row must be an integer below 2³¹. It is not a
 * method, so that a bundle of CountGame alone omits it.
 */
export function convertToInt32(chunk: Chunk): Int32Array {
  const { ints, floats, elementType, rowCount } = chunk;
  if (elementType === INT64) for (let row = 0; row < rowCount; row++) ints[row] = ints[row * 2] as number;
  if (elementType === FLOAT64) for (let row = 0; row < rowCount; row++) ints[row] = floats[row] as number;
  chunk.elementType = INT32;
  return ints.subarray(0, rowCount);
}
