// Batch evaluation for the table kernels. src/substring/tables/wasm.ts is the caller.

import { CHUNK_ROWS, FLOAT64 } from "./constants";
import { convertFloat64ToInt64, is32Bit } from "./element-types";

/**
 * Holds a chunk of validated positions, which their results overwrite. The 16 extra bytes are padding for vector
 * overrun.
 */
export const ROWS: usize = memory.data(CHUNK_ROWS * 8 + 16, 16);

/** Replaces each of the `rowCount` positions in ROWS with the i32 `(table[position] >> shift) & mask`. */
export function lookUpChunk<Entry>(table: usize, elementType: i32, rowCount: u32, shift: u32, mask: u32): void {
  if (elementType === FLOAT64) convertFloat64ToInt64(ROWS, rowCount);
  // Packing the low words first gives the lookups a constant stride, which makes them a quarter faster.
  if (!is32Bit(elementType))
    for (let offset: u32 = 0; offset < rowCount * 4; offset += 4) store<u32>(offset, load<u32>(offset * 2, ROWS), ROWS);
  for (let offset: u32 = 0; offset < rowCount * 4; offset += 4) {
    const entry: u32 = load<Entry>(table + load<u32>(offset, ROWS) * sizeof<Entry>()) as u32;
    store<u32>(offset, (entry >> shift) & mask, ROWS);
  }
}
