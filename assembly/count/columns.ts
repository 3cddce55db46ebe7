// Converts the column at address `column`, in place, to the element type that a path reads.

import { FLOAT64, INT32, INT64 } from "../constants";
import { packLowWords } from "./lanes";
import { HIGH_WORD_WEIGHT } from "./memory";

/** Whether `convertToInt32` would keep every value. FLOAT64 columns are not inspected, and never fit. */
export function fitsInt32(column: usize, elementType: i32, rowCount: u32): bool {
  if (elementType === INT32 || elementType === FLOAT64) return elementType === INT32;
  const end: usize = column + rowCount * (elementType === INT64 ? 8 : 4);
  let bits: v128 = i64x2.splat(0);
  for (let offset: usize = column; offset < end; offset += 32)
    bits = v128.or(bits, v128.or(v128.load(offset), v128.load(offset, 16)));
  return elementType === INT64 ? !v128.any_true(i64x2.shr_u(bits, 31)) : i32x4.bitmask(bits) === 0;
}

export function convertToInt32(column: usize, elementType: i32, rowCount: u32): void {
  if (elementType !== INT64) return;
  for (let offset: u32 = 0; offset < rowCount * 4; offset += 16) {
    const source: usize = column + offset * 2;
    v128.store(column + offset, inline.always(packLowWords(v128.load(source), v128.load(source, 16))));
  }
}

/** Returns rows `row` and `row + 1` of a column of integers. An INT64 above 2⁵³ is rounded, but stays out of range. */
function loadAsFloat64(column: usize, elementType: i32, row: i32): v128 {
  if (elementType === INT32) return f64x2.convert_low_i32x4_s(v128.load(column + row * 4));
  if (elementType !== INT64) return f64x2.convert_low_i32x4_u(v128.load(column + row * 4));
  const pair: v128 = v128.load(column + row * 8);
  const high: v128 = f64x2.convert_low_i32x4_s(i32x4.shuffle(pair, pair, 1, 3, 1, 3));
  const low: v128 = f64x2.convert_low_i32x4_u(inline.always(packLowWords(pair, pair)));
  return f64x2.add(f64x2.mul(high, v128.load64_splat(HIGH_WORD_WEIGHT)), low);
}

/** Runs backward, because each result overwrites two 32-bit inputs. */
export function convertToFloat64(column: usize, elementType: i32, rowCount: i32): void {
  if (elementType === FLOAT64) return;
  for (let row: i32 = (rowCount - 1) & ~1; row >= 0; row -= 2)
    v128.store(column + row * 8, loadAsFloat64(column, elementType, row));
}
