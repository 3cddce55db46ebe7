// Helpers for the element types of a chunk.

import { INT32, UINT32 } from "./constants";

export function is32Bit(elementType: i32): bool {
  return elementType === INT32 || elementType === UINT32;
}

/** Adding 2⁵² to a non-negative integer below 2⁵² leaves that integer in the low bits of the f64. */
export const TWO_TO_52: f64 = 4_503_599_627_370_496;

export function convertFloat64ToInt64(start: usize, rowCount: u32): void {
  const bias: v128 = f64x2.splat(TWO_TO_52);
  for (let pointer: usize = start; pointer < start + rowCount * 8; pointer += 16) {
    v128.store(pointer, v128.xor(f64x2.add(v128.load(pointer), bias), bias));
  }
}
