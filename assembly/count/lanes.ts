// Vector operations that the int32 and float64 paths share.

import { INVALID_LANES, INVALID_ROWS } from "./memory";

export function packLowWords(first: v128, second: v128): v128 {
  return i32x4.shuffle(first, second, 0, 2, 4, 6);
}

/** Returns `remainder || losingAnswer` in each lane. */
export function replaceZero(remainders: v128, losingAnswers: v128): v128 {
  return v128.or(remainders, v128.and(i32x4.eq(remainders, i32x4.splat(0)), losingAnswers));
}

/** Converts INVALID_LANES to INVALID_ROWS, and returns their count. Listing them inside a path's loop makes it twice as slow. */
export function listInvalidRows(laneCount: u32, rowCount: u32): i32 {
  let count: u32 = 0;
  for (let vector: u32 = 0; vector * laneCount < rowCount; vector += 4) {
    for (let bits: u32 = load<u32>(vector, INVALID_LANES); bits !== 0; bits &= bits - 1) {
      const row: u32 = (vector + ctz(bits) / 8) * laneCount + (ctz(bits) % 8);
      if (row < rowCount) store<u32>(count++ * 4, row, INVALID_ROWS);
    }
  }
  return count;
}
