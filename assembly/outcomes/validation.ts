// Validates the first `rowCount` positions in POSITIONS.

import { FLOAT64, INT32, PLACEHOLDER_POSITION } from "../constants";
import { is32Bit, TWO_TO_52 } from "../element-types";
import { ANSWERS, POSITIONS, SLACK_BYTES } from "./memory";

/**
 * Returns the maximum of a 32-bit `elementType`. Rows are compared as unsigned, so this bound rejects negative INT32
 * values.
 */
function getMaxValue(elementType: i32): u32 {
  return elementType === INT32 ? i32.MAX_VALUE : u32.MAX_VALUE;
}

/** Pads POSITIONS after `rowCount` rows with copies of row 0, so that no vector loop needs a scalar remainder loop. */
export function padChunk(elementType: i32, rowCount: u32): void {
  const rowBytes: u32 = is32Bit(elementType) ? 4 : 8;
  const firstRow: v128 = rowBytes === 4 ? v128.load32_splat(POSITIONS) : v128.load64_splat(POSITIONS);
  for (let byteOffset: u32 = 0; byteOffset < SLACK_BYTES; byteOffset += 16)
    v128.store(rowCount * rowBytes + byteOffset, firstRow, POSITIONS);
}

/**
 * Returns the unsigned maximum of `word - minLanes` over the even words (lane 0) and the odd words (lane 1) of the
 * first `byteLength` bytes of POSITIONS. A word below `minLanes` wraps around and exceeds every valid one.
 */
function computeLaneMaxima(byteLength: u32, minLanes: v128): v128 {
  let lanes: v128 = i32x4.splat(0);
  for (let byteOffset: u32 = 0; byteOffset < byteLength; byteOffset += 64) {
    const first: v128 = i32x4.max_u(
      i32x4.sub(v128.load(byteOffset, POSITIONS), minLanes),
      i32x4.sub(v128.load(byteOffset, POSITIONS + 16), minLanes),
    );
    const second: v128 = i32x4.max_u(
      i32x4.sub(v128.load(byteOffset, POSITIONS + 32), minLanes),
      i32x4.sub(v128.load(byteOffset, POSITIONS + 48), minLanes),
    );
    lanes = i32x4.max_u(lanes, i32x4.max_u(first, second));
  }
  return i32x4.max_u(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
}

function findMaxInt32(rowCount: u32, minPosition: u32, maxAllowed: u32): f64 {
  const lanes: v128 = computeLaneMaxima(rowCount * 4, i32x4.splat(minPosition));
  const maxPosition: u32 = max<u32>(i32x4.extract_lane(lanes, 0), i32x4.extract_lane(lanes, 1)) + minPosition;
  return maxPosition < minPosition || maxPosition > maxAllowed ? Infinity : (maxPosition as f64);
}

function findMaxFloat64(rowCount: u32, minPosition: u32): f64 {
  let minima: v128 = v128.load64_splat(POSITIONS);
  let maxima: v128 = minima;
  let integerMask: v128 = i64x2.splat(-1);
  for (let byteOffset: u32 = 0; byteOffset < rowCount * 8; byteOffset += 32) {
    const first: v128 = v128.load(byteOffset, POSITIONS);
    const second: v128 = v128.load(byteOffset, POSITIONS + 16);
    integerMask = v128.and(
      integerMask,
      v128.and(f64x2.eq(first, f64x2.floor(first)), f64x2.eq(second, f64x2.floor(second))),
    );
    minima = f64x2.pmin(minima, f64x2.pmin(first, second));
    maxima = f64x2.pmax(maxima, f64x2.pmax(first, second));
  }
  const minValue: f64 = min<f64>(f64x2.extract_lane(minima, 0), f64x2.extract_lane(minima, 1));
  const maxPosition: f64 = max<f64>(f64x2.extract_lane(maxima, 0), f64x2.extract_lane(maxima, 1));
  return i64x2.all_true(integerMask) && minValue >= minPosition ? maxPosition : Infinity;
}

function findMaxInt64(rowCount: u32, minPosition: u32): f64 {
  const lanes: v128 = computeLaneMaxima(rowCount * 8, i64x2.splat(minPosition));
  const maxLowWord: u32 = (i32x4.extract_lane(lanes, 0) as u32) + minPosition;
  if (i32x4.extract_lane(lanes, 1) === 0) return maxLowWord < minPosition ? Infinity : (maxLowWord as f64);
  // Some position has a nonzero high word, and WASM SIMD has no i64 maximum.
  let maxPosition: u64 = 0;
  for (let byteOffset: u32 = 0; byteOffset < rowCount * 8; byteOffset += 8)
    maxPosition = max<u64>(maxPosition, load<u64>(byteOffset, POSITIONS) - minPosition);
  return maxPosition < (TWO_TO_52 as u64) ? ((maxPosition + minPosition) as f64) : Infinity;
}

/** Returns the maximum position, or Infinity unless every row is an integer of at least `minPosition`. */
export function findMaxPosition(elementType: i32, rowCount: u32, minPosition: u32): f64 {
  padChunk(elementType, rowCount);
  if (is32Bit(elementType)) return findMaxInt32(rowCount, minPosition, getMaxValue(elementType));
  return elementType === FLOAT64 ? findMaxFloat64(rowCount, minPosition) : findMaxInt64(rowCount, minPosition);
}

/** Returns a bitmask of the `lanes` that do not hold an integer from 1 to `limit`. */
function findInvalidLanes<Row extends number>(lanes: v128, limit: Row): u32 {
  let validMask: v128 = v128.and(
    v128.ge<Row>(lanes, v128.splat<Row>(1 as Row)),
    v128.le<Row>(lanes, v128.splat<Row>(limit)),
  );
  if (isFloat<Row>()) validMask = v128.and(validMask, f64x2.eq(lanes, f64x2.floor(lanes)));
  return sizeof<Row>() === 4 ? i32x4.bitmask(v128.not(validMask)) : i64x2.bitmask(v128.not(validMask));
}

/**
 * Implements `replaceInvalidRows` for one element type. It tests 32 rows at a time, so it branches per invalid row,
 * not per row.
 */
function replaceInvalidRowsOfType<Row extends number>(rowCount: u32, limit: Row): u32 {
  const rowBytes: u32 = sizeof<Row>() as u32;
  let invalidCount: u32 = 0;
  for (let first: u32 = 0; first < rowCount; first += 32) {
    let invalidBits: u32 = 0;
    for (let row: u32 = 0; row < 32; row += 16 / rowBytes) {
      invalidBits |= inline.always(findInvalidLanes<Row>(v128.load((first + row) * rowBytes, POSITIONS), limit)) << row;
    }
    for (; invalidBits !== 0 && first + ctz(invalidBits) < rowCount; invalidBits &= invalidBits - 1) {
      store<Row>((first + ctz(invalidBits)) * rowBytes, PLACEHOLDER_POSITION as Row, POSITIONS);
      store<u32>(invalidCount++ * 4, first + ctz(invalidBits), ANSWERS);
    }
  }
  return invalidCount;
}

/**
 * Writes PLACEHOLDER_POSITION to each row that is not an integer from 1 to `limit`. Lists those rows' indices in
 * ANSWERS, and returns their count.
 */
export function replaceInvalidRows(elementType: i32, rowCount: u32, limit: f64): u32 {
  if (is32Bit(elementType))
    return replaceInvalidRowsOfType<u32>(rowCount, min<f64>(limit, getMaxValue(elementType)) as u32);
  return elementType === FLOAT64
    ? replaceInvalidRowsOfType<f64>(rowCount, limit)
    : replaceInvalidRowsOfType<i64>(rowCount, limit as i64);
}
