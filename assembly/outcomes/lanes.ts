// The table's hot loop: finds the smallest winning move of eight positions at a time, in 16-bit lanes.

import {
  CONSTANT_MINIMA,
  LANE_BITS,
  LANE_MASKS,
  LOSING_BITS,
  MOVES,
  SUCCESSOR_INDICES,
  TENS_DIGIT_MINIMA,
  UNITS_DIGITS,
} from "./memory";
import { constantEnd, listEnd } from "./moves";

/**
 * Expands the losing bits from `startBit` up to `endBit` into LANE_MASKS: 0 for a losing position, otherwise 0xffff.
 */
export function expandLaneMasks(startBit: u32, endBit: u32): void {
  const lowBits: v128 = v128.load(LANE_BITS);
  const highBits: v128 = v128.load(LANE_BITS, 16);
  for (let byte: u32 = (startBit >> 4) * 2; byte * 8 < endBit; byte += 2) {
    const losingBits: v128 = v128.load16_splat(byte, LOSING_BITS);
    v128.store(byte * 16, i16x8.eq(v128.and(losingBits, lowBits), i16x8.splat(0)), LANE_MASKS);
    v128.store(byte * 16, i16x8.eq(v128.and(losingBits, highBits), i16x8.splat(0)), LANE_MASKS + 16);
  }
}

/**
 * Returns `minMoves`, lowered to `move` in each lane where `laneMasks` is 0, that is, where the successor is losing.
 */
function applyMove(minMoves: v128, laneMasks: v128, move: v128): v128 {
  return i16x8.min_u(minMoves, v128.or(laneMasks, move));
}

/**
 * Writes 104 lanes to `out`: each lane's smallest winning move among the move list's bytes from `startOffset` up to
 * `endOffset`.
 */
function findMinWinningMoves(out: usize, startOffset: u32, endOffset: u32): void {
  // Thirteen locals instead of an array, so that they stay in registers.
  let minMove0: v128 = i16x8.splat(-1);
  let minMove1: v128 = i16x8.splat(-1);
  let minMove2: v128 = i16x8.splat(-1);
  let minMove3: v128 = i16x8.splat(-1);
  let minMove4: v128 = i16x8.splat(-1);
  let minMove5: v128 = i16x8.splat(-1);
  let minMove6: v128 = i16x8.splat(-1);
  let minMove7: v128 = i16x8.splat(-1);
  let minMove8: v128 = i16x8.splat(-1);
  let minMove9: v128 = i16x8.splat(-1);
  let minMove10: v128 = i16x8.splat(-1);
  let minMove11: v128 = i16x8.splat(-1);
  let minMove12: v128 = i16x8.splat(-1);
  for (let moveOffset: u32 = startOffset; moveOffset < endOffset; moveOffset += 4) {
    const move: v128 = v128.load16_splat(moveOffset, MOVES);
    const laneMasks: usize = LANE_MASKS + load<u32>(moveOffset, SUCCESSOR_INDICES) * 2;
    minMove0 = applyMove(minMove0, v128.load(laneMasks, 0), move);
    minMove1 = applyMove(minMove1, v128.load(laneMasks, 16), move);
    minMove2 = applyMove(minMove2, v128.load(laneMasks, 32), move);
    minMove3 = applyMove(minMove3, v128.load(laneMasks, 48), move);
    minMove4 = applyMove(minMove4, v128.load(laneMasks, 64), move);
    minMove5 = applyMove(minMove5, v128.load(laneMasks, 80), move);
    minMove6 = applyMove(minMove6, v128.load(laneMasks, 96), move);
    minMove7 = applyMove(minMove7, v128.load(laneMasks, 112), move);
    minMove8 = applyMove(minMove8, v128.load(laneMasks, 128), move);
    minMove9 = applyMove(minMove9, v128.load(laneMasks, 144), move);
    minMove10 = applyMove(minMove10, v128.load(laneMasks, 160), move);
    minMove11 = applyMove(minMove11, v128.load(laneMasks, 176), move);
    minMove12 = applyMove(minMove12, v128.load(laneMasks, 192), move);
  }
  v128.store(out, minMove0, 0);
  v128.store(out, minMove1, 16);
  v128.store(out, minMove2, 32);
  v128.store(out, minMove3, 48);
  v128.store(out, minMove4, 64);
  v128.store(out, minMove5, 80);
  v128.store(out, minMove6, 96);
  v128.store(out, minMove7, 112);
  v128.store(out, minMove8, 128);
  v128.store(out, minMove9, 144);
  v128.store(out, minMove10, 160);
  v128.store(out, minMove11, 176);
  v128.store(out, minMove12, 192);
}

/**
 * Writes to `out` the answers of the block at `bitIndex`: per decade, the minimum over the constant moves, the
 * tens-digit moves and the units digit. Requires `expandLaneMasks` and `computeSuccessors` for the block.
 */
export function tabulateBlock(out: usize, bitIndex: u32): void {
  findMinWinningMoves(CONSTANT_MINIMA, 0, constantEnd);
  findMinWinningMoves(TENS_DIGIT_MINIMA, constantEnd, listEnd);
  // A decade is two overlapping vectors: its positions 0 to 7, and 2 to 9.
  const firstUnits: v128 = v128.load(UNITS_DIGITS);
  const lastUnits: v128 = v128.load(UNITS_DIGITS, 4);
  const one: v128 = v128.load16_splat(UNITS_DIGITS, 2);
  let tens: v128 = i16x8.splat(0);
  let laneMasks: usize = LANE_MASKS + bitIndex * 2;
  for (
    let byteOffset: u32 = 0, tensDigitOffset: u32 = 0;
    byteOffset < 200;
    byteOffset += 20, tensDigitOffset += 18, laneMasks += 20, out += 40
  ) {
    const decadeMask: v128 = v128.load16_splat(laneMasks);
    const firstLosingMask: v128 = v128.not(v128.load(laneMasks));
    const lastLosingMask: v128 = v128.not(v128.load(laneMasks, 4));
    let first: v128 = i16x8.add_sat_u(v128.load(tensDigitOffset, TENS_DIGIT_MINIMA), tens);
    let last: v128 = i16x8.add_sat_u(v128.load(tensDigitOffset, TENS_DIGIT_MINIMA + 4), tens);
    first = v128.or(
      applyMove(i16x8.min_u(first, v128.load(byteOffset, CONSTANT_MINIMA)), decadeMask, firstUnits),
      firstLosingMask,
    );
    last = v128.or(
      applyMove(i16x8.min_u(last, v128.load(byteOffset, CONSTANT_MINIMA + 4)), decadeMask, lastUnits),
      lastLosingMask,
    );
    // A losing position has 0xffff in both 16-bit halves of its answer, which is -1.
    v128.store(out, i16x8.shuffle(first, firstLosingMask, 0, 8, 1, 9, 2, 10, 3, 11));
    v128.store(out, i16x8.shuffle(last, lastLosingMask, 0, 8, 1, 9, 2, 10, 3, 11), 8);
    v128.store(out, i16x8.shuffle(last, lastLosingMask, 4, 12, 5, 13, 6, 14, 7, 15), 24);
    tens = i16x8.add(tens, one);
  }
}
