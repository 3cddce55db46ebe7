// Enumeration, rank and select on the bitset of losing positions, using a prefix count per stored segment.

import { LOSING_BITS, POSITIONS, PREFIX_COUNTS, SEGMENT_SIZE, STORED_SEGMENTS } from "./memory";
import { getBitOffset, getLosingBits, storedSegmentCount } from "./segments";

/** The number of valid bits that `getLosingBits` returns, rounded down to whole bytes. */
const STRIDE_BITS: u32 = 56;

/** Returns up to STRIDE_BITS losing bits, from `bitIndex` up to but excluding `end`. */
function getLosingBitsInRange(bitIndex: u32, end: u32): u64 {
  return getLosingBits(bitIndex, 0) & (((1 as u64) << min<u32>(end - bitIndex, STRIDE_BITS)) - 1);
}

/**
 * Writes the losing positions from `first` to `last`, within one segment, to POSITIONS as f64, and returns their
 * count.
 */
export function listLosingPositions(first: f64, last: f64): u32 {
  const segment: u32 = ((first as u64) / SEGMENT_SIZE) as u32;
  const segmentBitOffset: i32 = getBitOffset(segment);
  if (segmentBitOffset < 0) return 0;
  const origin: f64 = (segment as f64) * SEGMENT_SIZE - segmentBitOffset;
  const end: u32 = ((last - origin) as u32) + 1;
  let losingCount: u32 = 0;
  for (let bitIndex: u32 = (first - origin) as u32; bitIndex < end; bitIndex += STRIDE_BITS) {
    for (let losingBits: u64 = getLosingBitsInRange(bitIndex, end); losingBits !== 0; losingBits &= losingBits - 1) {
      store<f64>(losingCount++ * 8, origin + ((bitIndex + (ctz<u64>(losingBits) as u32)) as f64), POSITIONS);
    }
  }
  return losingCount;
}

export function countLosingPositions(upTo: f64): u32 {
  const segment: u32 = ((upTo as u64) / SEGMENT_SIZE) as u32;
  let segmentBitOffset: i32 = getBitOffset(segment);
  let offset: u32 = ((upTo as u64) % SEGMENT_SIZE) as u32;
  if (segmentBitOffset < 0) {
    // A ramp's only losing position is its first.
    segmentBitOffset = getBitOffset(segment - (-segmentBitOffset as u32) / SEGMENT_SIZE);
    offset = 0;
  }
  const end: u32 = segmentBitOffset + offset + 1;
  let losingCount: u32 = load<u32>(((segmentBitOffset as u32) / SEGMENT_SIZE) * 4, PREFIX_COUNTS);
  for (let bitIndex: u32 = segmentBitOffset; bitIndex < end; bitIndex += STRIDE_BITS) {
    losingCount += popcnt<u64>(getLosingBitsInRange(bitIndex, end)) as u32;
  }
  return losingCount;
}

export function findNthLosingPosition(k: u32): f64 {
  let slot: u32 = 0;
  for (let upperBound: u32 = storedSegmentCount; upperBound - slot > 1;) {
    const middle: u32 = (slot + upperBound) >> 1;
    if (load<u32>(middle * 4, PREFIX_COUNTS) < k) slot = middle;
    else upperBound = middle;
  }
  let skipCount: u32 = k - 1 - load<u32>(slot * 4, PREFIX_COUNTS);
  let offset: u32 = 0;
  let losingBits: u64 = load<u64>((slot * SEGMENT_SIZE) >> 3, LOSING_BITS);
  while ((popcnt<u64>(losingBits) as u32) <= skipCount) {
    skipCount -= popcnt<u64>(losingBits) as u32;
    offset += 64;
    losingBits = load<u64>((slot * SEGMENT_SIZE + offset) >> 3, LOSING_BITS);
  }
  for (; skipCount > 0; skipCount--) losingBits &= losingBits - 1;
  return (
    (load<u32>(slot * 4, STORED_SEGMENTS) as f64) * SEGMENT_SIZE + ((offset + (ctz<u64>(losingBits) as u32)) as f64)
  );
}
