// Computes the substring game's Grundy values, one decade (10 positions) at a time. docs/algorithm.md explains the
// method, and `TableKernel` in src/substring/tables/solver.ts specifies the exports.

import { lookUpChunk } from "../lookup";
import {
  BROADCAST_PATTERNS,
  DIGIT_LANE_MASKS,
  DIGIT_LANES_OFFSET,
  DIGIT_SET_BYTES,
  ENTRIES,
  LANE_BYTES,
  MASKS,
  TENS_MOVE_INDEX,
  VECTOR_BYTES,
} from "./memory";
import { getDigitBit, getDigitSet, listMoves, loadHighMasks, loadLowMasks } from "./moves";

export { ROWS } from "../lookup";
export { ENTRIES } from "./memory";

/**
 * The masks of the next decade's successors in the current decade, through one-digit moves. Reloading them from memory
 * would stall on the preceding stores. In this file, "low" is positions 0 to 7 of a decade, and "high" is 8 and 9.
 */
let carriedLow: v128 = i16x8.splat(0);
let carriedHigh: v128 = i16x8.splat(0);

/** The swizzle indices of the two bytes of lane 0, and their increment from one lane to the next. */
const FIRST_LANE_BYTES: u32 = 0x0100;
const NEXT_LANE_BYTES: u32 = 0x0202;

/** The byte offsets, from a decade's first mask, of its position 8 and of the next decade. */
const HIGH_OFFSET: u32 = 8 * LANE_BYTES;
const DECADE_BYTES: u32 = 10 * LANE_BYTES;

for (let lane: u32 = 0; lane < 8; lane++) {
  v128.store(lane * VECTOR_BYTES, i16x8.splat((FIRST_LANE_BYTES + lane * NEXT_LANE_BYTES) as i16), BROADCAST_PATTERNS);
}

/** Returns the mask of the mex (minimum excluded value) of `successors`: the lowest clear bit of each lane. */
function computeMex(successors: v128): v128 {
  return v128.andnot(i16x8.sub(successors, i16x8.splat(-1)), successors);
}

/** Returns `computeMex(successors) & laneMask`, with a shorter dependency chain. */
function computeMaskedMex(successors: v128, laneMask: v128): v128 {
  return v128.and(i16x8.sub(successors, i16x8.splat(-1)), v128.andnot(laneMask, successors));
}

/**
 * Stores one decade's masks at `masksPointer`: the only serial step. `low` and `high` hold the masks of its successors
 * in earlier decades. Each position is solved in order, and its mask is propagated to its predecessors through
 * one-digit moves, which `laneMasks` selects in this decade and `nextLaneMasks` in the next.
 */
function fillDecade(masksPointer: usize, laneMasks: usize, nextLaneMasks: usize, low: v128, high: v128): void {
  const digitOneMask: v128 = v128.load16_splat(laneMasks, DIGIT_LANES_OFFSET + LANE_BYTES);
  // The decade's first position is a successor of the other nine, which subtract their last digit.
  let mask: v128 = computeMex(i8x16.swizzle(low, v128.load(BROADCAST_PATTERNS)));
  let successors: v128 = v128.or(i8x16.swizzle(low, v128.load(BROADCAST_PATTERNS, VECTOR_BYTES)), mask);
  low = v128.or(low, i16x8.shuffle(i16x8.splat(0), mask, 7, 8, 9, 10, 11, 12, 13, 14));
  high = v128.or(high, mask);
  let nextLow: v128 = i16x8.splat(0);
  // `solvedOffset` is the byte offset of positions 1 to 7. Position p + d precedes p if it has the digit d.
  for (let solvedOffset: u32 = LANE_BYTES; solvedOffset < HIGH_OFFSET; solvedOffset += LANE_BYTES) {
    mask = computeMex(successors);
    // Propagates this mask directly to the next position, which avoids a dependency on `low`.
    successors = v128.or(
      i8x16.swizzle(low, v128.load(solvedOffset * (VECTOR_BYTES / LANE_BYTES), BROADCAST_PATTERNS + VECTOR_BYTES)),
      computeMaskedMex(successors, digitOneMask),
    );
    low = v128.or(low, v128.and(mask, v128.load(laneMasks - solvedOffset, DIGIT_LANES_OFFSET)));
    high = v128.or(high, v128.and(mask, v128.load(laneMasks - solvedOffset, DIGIT_LANES_OFFSET + HIGH_OFFSET)));
    nextLow = v128.or(
      nextLow,
      v128.and(mask, v128.load(nextLaneMasks - solvedOffset, DIGIT_LANES_OFFSET + DECADE_BYTES)),
    );
  }
  v128.store(masksPointer, computeMex(low));
  const successors8: v128 = i8x16.swizzle(high, v128.load(BROADCAST_PATTERNS));
  high = v128.or(high, computeMaskedMex(successors8, v128.load(laneMasks, DIGIT_LANES_OFFSET)));
  v128.store32_lane(masksPointer, computeMex(high), 0, HIGH_OFFSET);
  const successors9: v128 = i8x16.swizzle(high, v128.load(BROADCAST_PATTERNS, VECTOR_BYTES));
  // In the next decade, position 0 is 2 above position 8 and 1 above position 9, and position 8 is 9 above position 9.
  nextLow = v128.or(
    nextLow,
    computeMaskedMex(successors8, v128.load(nextLaneMasks, DIGIT_LANES_OFFSET + 2 * LANE_BYTES)),
  );
  carriedLow = v128.or(
    nextLow,
    computeMaskedMex(successors9, v128.load(nextLaneMasks, DIGIT_LANES_OFFSET + LANE_BYTES)),
  );
  carriedHigh = computeMaskedMex(successors9, v128.load(nextLaneMasks, DIGIT_LANES_OFFSET + 9 * LANE_BYTES));
}

function loadTruncatedMask(n: u32, modulus: u32): u32 {
  return load<u16>((n - (n % modulus)) * LANE_BYTES, MASKS);
}

function fillBlock(block: u32): void {
  listMoves(block);
  const digits: u32 = inline.always(getDigitSet(block));
  const nextBlockDigits: u32 = inline.always(getDigitSet(block + 1));
  const first: u32 = block * 100;
  // Subtracting a suffix of three or more digits gives a multiple of 1,000, 10,000 or 100,000.
  const truncatedMasks: u32 =
    loadTruncatedMask(first, 1000) | loadTruncatedMask(first, 10_000) | loadTruncatedMask(first, 100_000);
  for (let tens: u32 = u32(block === 0); tens < 10; tens++) {
    const masksPointer: usize = MASKS + (first + tens * 10) * LANE_BYTES;
    const tensPointer: usize = masksPointer - tens * LANE_BYTES;
    const suffixMasks: v128 = i16x8.splat((truncatedMasks | load<u16>(first * LANE_BYTES, MASKS)) as i16);
    const constantLow: v128 = v128.or(
      v128.or(loadLowMasks(masksPointer, 0), loadLowMasks(masksPointer, 2)),
      loadLowMasks(masksPointer, 4),
    );
    const tensLow: v128 = v128.or(
      loadLowMasks(tensPointer, TENS_MOVE_INDEX),
      loadLowMasks(tensPointer, TENS_MOVE_INDEX + 2),
    );
    const constantHigh: u32 =
      loadHighMasks(masksPointer, 0) | loadHighMasks(masksPointer, 2) | loadHighMasks(masksPointer, 4);
    const tensHigh: u32 = loadHighMasks(tensPointer, TENS_MOVE_INDEX) | loadHighMasks(tensPointer, TENS_MOVE_INDEX + 2);
    fillDecade(
      masksPointer,
      DIGIT_LANE_MASKS + (digits | getDigitBit(tens)) * DIGIT_SET_BYTES,
      DIGIT_LANE_MASKS + (tens < 9 ? digits | getDigitBit(tens + 1) : nextBlockDigits) * DIGIT_SET_BYTES,
      v128.or(v128.or(v128.or(constantLow, tensLow), suffixMasks), carriedLow),
      v128.or(v128.or(i32x4.splat(constantHigh | tensHigh), suffixMasks), carriedHigh),
    );
  }
}

/** Returns the Grundy value of each lane of `masks`, which is `popcount(mask - 1)`. */
function convertMasksToValues(masks: v128): v128 {
  return i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(i16x8.add(masks, i16x8.splat(-1))));
}

/**
 * Positions 1 to 9 have no move, and 9 is the successor of 10. The mask of 0 is empty, so subtracting n from n has no
 * effect.
 */
function fillFirstDecade(): void {
  for (let n: u32 = 1; n < 10; n++) store<u16>(n * LANE_BYTES, 1, MASKS);
  carriedLow = v128.load32_zero(MASKS, 9 * LANE_BYTES);
  carriedHigh = i16x8.splat(0);
}

export function fill(first: u32, end: u32): void {
  memory.fill(MASKS + first * LANE_BYTES, 0, (end - first) * LANE_BYTES);
  if (first === 0) fillFirstDecade();
  for (let block: u32 = first / 100; block * 100 < end; block++) fillBlock(block);
  for (let n: u32 = first; n < end; n += 16) {
    const values: v128 = i8x16.narrow_i16x8_u(
      convertMasksToValues(v128.load(n * LANE_BYTES, MASKS)),
      convertMasksToValues(v128.load(n * LANE_BYTES, MASKS + VECTOR_BYTES)),
    );
    v128.store(n, values, ENTRIES);
  }
  store<u8>(ENTRIES, 0);
}

export function evaluateChunk(elementType: i32, rowCount: u32, shift: u32, mask: u32): void {
  lookUpChunk<u8>(ENTRIES, elementType, rowCount, shift, mask);
}
