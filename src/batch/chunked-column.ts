// Reads a column whose values are stored in several typed arrays. They are loaded straight into each chunk, because the
// page faults of copying the whole column would cost more than answering it.

import { CHUNK_ROWS } from "../../assembly/constants.js";
import { mayOverlap } from "../validation/overlap.js";
import { copyTypedArray, getLength, getView, type TypedArray } from "../validation/typed-arrays.js";
import type { ColumnReader } from "./operation.js";

/** The memory behind a column. It belongs to the caller, and is never written to. */
export interface ColumnStorage extends Pick<ColumnReader, "getCell"> {
  /** One element for each row, in order. All the arrays have one class. */
  arrays: TypedArray[];
  /** The null rows, whose elements are arbitrary. A null whose element is 0 need not be listed. */
  nullRows: number[];
}

/** The part of a ColumnStorage that one chunk is loaded from. Its `nullRows` count from the start of the chunk. */
type ChunkSlice = Omit<ColumnStorage, "getCell">;

export function createChunkedReader(
  { arrays, nullRows, getCell }: ColumnStorage,
  out: TypedArray | undefined,
): ColumnReader {
  const slices: ChunkSlice[] = [];
  const getSlice = (row: number): ChunkSlice => (slices[Math.floor(row / CHUNK_ROWS)] ??= { arrays: [], nullRows: [] });

  let length = 0;
  for (const original of arrays) {
    // Without the copy, the first answers in `out` would overwrite rows that are not loaded yet.
    const array = ArrayBuffer.isView(out) && mayOverlap(out, original) ? copyTypedArray(original) : original;
    for (let offset = 0; offset < array.length;) {
      const rowCount = Math.min(array.length - offset, CHUNK_ROWS - (length % CHUNK_ROWS));
      getSlice(length).arrays.push(getView(array, offset, rowCount));
      offset += rowCount;
      length += rowCount;
    }
  }
  for (const row of nullRows) getSlice(row).nullRows.push(row % CHUNK_ROWS);

  return {
    length,
    loadChunk(chunk, start) {
      const slice = getSlice(start);
      chunk.rowCount = 0;
      for (const array of slice.arrays) chunk.loadArray(array, chunk.rowCount, getLength(array));
      return slice.nullRows;
    },
    getCell,
  };
}
