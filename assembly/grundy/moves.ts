// The moves of a block (100 positions) that exclude the units digit: one-digit moves as a bit set, and longer ones as
// a list.

import {
  DIGIT_LANE_MASKS,
  DIGIT_LANES_OFFSET,
  DIGIT_SET_BYTES,
  LANE_BYTES,
  MOVES,
  TENS_MOVE_INDEX,
  VECTOR_BYTES,
} from "./memory";

for (let digits: u32 = 1; digits < 512; digits++) {
  const setPointer: usize = DIGIT_LANE_MASKS + digits * DIGIT_SET_BYTES;
  const subsetPointer: usize = DIGIT_LANE_MASKS + (digits & (digits - 1)) * DIGIT_SET_BYTES;
  v128.store(setPointer, v128.load(subsetPointer, DIGIT_LANES_OFFSET), DIGIT_LANES_OFFSET);
  v128.store(
    setPointer,
    v128.load(subsetPointer, DIGIT_LANES_OFFSET + VECTOR_BYTES),
    DIGIT_LANES_OFFSET + VECTOR_BYTES,
  );
  store<u16>(setPointer + DIGIT_LANES_OFFSET + (1 + ctz<u32>(digits)) * LANE_BYTES, 0xffff);
}

export function getDigitBit(digit: u32): u32 {
  return (1 << digit) >> 1;
}

// `getDigitSet` and `listMoves` have no loops, whose mispredicted exits would take a quarter of the run time. `block`
// has at most four digits, or is 10,000.

export function getDigitSet(block: u32): u32 {
  const leadingDigit: u32 = block < 10_000 ? block / 1000 : 1;
  return (
    getDigitBit(block % 10) |
    getDigitBit((block / 10) % 10) |
    getDigitBit((block / 100) % 10) |
    getDigitBit(leadingDigit)
  );
}

export function listMoves(block: u32): void {
  const middleDigits: u32 = block < 10_000 ? (block / 10) % 100 : 10;
  const suffixes: v128 = i32x4(block % 10, block % 100, block % 1000, block);
  v128.store(MOVES, i32x4.shl(i32x4.replace_lane(suffixes, 0, middleDigits), 1));
  store<u32>(MOVES, (block / 10) * 2, 16);
  store<u32>(MOVES, (block / 100) * 2, 20);
  v128.store(MOVES + TENS_MOVE_INDEX * 4, i32x4.mul(suffixes, i32x4.splat(10 * 2)));
}

/**
 * Returns the union of the successor masks of positions 0 to 7 of the decade at `masksPointer`, for moves `moveIndex`
 * and `moveIndex + 1`.
 */
export function loadLowMasks(masksPointer: usize, moveIndex: u32): v128 {
  return v128.or(
    v128.load(masksPointer - load<u32>(moveIndex * 4, MOVES)),
    v128.load(masksPointer - load<u32>(moveIndex * 4, MOVES + 4)),
  );
}

/** Like `loadLowMasks`, for positions 8 and 9. */
export function loadHighMasks(masksPointer: usize, moveIndex: u32): u32 {
  return (
    load<u32>(masksPointer - load<u32>(moveIndex * 4, MOVES), VECTOR_BYTES) |
    load<u32>(masksPointer - load<u32>(moveIndex * 4, MOVES + 4), VECTOR_BYTES)
  );
}
