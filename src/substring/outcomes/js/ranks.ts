// JS implementation of assembly/outcomes/ranks.ts: enumeration, rank and select on the losing positions.

import { SEGMENT_SIZE } from "../../../../assembly/constants.js";
import { findLowestSetBit, getLosingBits, type SegmentIndex } from "./segments.js";

/** The number of valid bits that `getLosingBits` returns, rounded down to whole bytes. */
const STRIDE_BITS = 24;

/** Returns up to STRIDE_BITS losing bits, from `bitIndex` up to but excluding `end`. */
function getLosingBitsInRange(losingBits: DataView, bitIndex: number, end: number): number {
  return getLosingBits(losingBits, bitIndex) & ((1 << Math.min(end - bitIndex, STRIDE_BITS)) - 1);
}

/**
 * Returns the population count of the 24-bit `bits`, by SWAR: sums of bits, pairs and nibbles, then a multiplication
 * to sum the bytes.
 */
function countBits(bits: number): number {
  const pairs = bits - ((bits >> 1) & 0x555555);
  const nibbles = (pairs & 0x333333) + ((pairs >> 2) & 0x333333);
  return (Math.imul((nibbles + (nibbles >> 4)) & 0x0f0f0f, 0x010101) >> 16) & 0xff;
}

export function listLosingPositions(
  segments: SegmentIndex,
  first: number,
  last: number,
  out: Float64Array,
  outIndex: number,
): number {
  const segment = (first / SEGMENT_SIZE) | 0;
  const segmentBitOffset = segments.getBitOffset(segment);
  if (segmentBitOffset < 0) return 0;
  const origin = segment * SEGMENT_SIZE - segmentBitOffset;
  const end = (last - origin + 1) | 0;
  let count = 0;
  for (let bitIndex = (first - origin) | 0; bitIndex < end; bitIndex += STRIDE_BITS) {
    for (let bits = getLosingBitsInRange(segments.losingBits, bitIndex, end); bits !== 0; bits &= bits - 1) {
      out[outIndex + count++] = origin + bitIndex + findLowestSetBit(bits);
    }
  }
  return count;
}

export function countLosingPositions(segments: SegmentIndex, upTo: number): number {
  const { losingBits, prefixCounts } = segments;
  const segment = (upTo / SEGMENT_SIZE) | 0;
  const segmentBitOffset = segments.getBitOffset(segment);
  // A ramp's only losing position is its first.
  if (segmentBitOffset < 0)
    return (
      (prefixCounts[segments.getBitOffset(segment + segmentBitOffset / SEGMENT_SIZE) / SEGMENT_SIZE] as number) + 1
    );
  const end = (segmentBitOffset + upTo - segment * SEGMENT_SIZE + 1) | 0;
  let count = prefixCounts[segmentBitOffset / SEGMENT_SIZE] as number;
  for (let bitIndex = segmentBitOffset; bitIndex < end; bitIndex += STRIDE_BITS)
    count += countBits(getLosingBitsInRange(losingBits, bitIndex, end));
  return count;
}

export function findNthLosingPosition(
  { count, losingBits, prefixCounts, storedSegments }: SegmentIndex,
  k: number,
): number {
  let slot = 0;
  for (let upperBound = count; upperBound - slot > 1;) {
    const middle = (slot + upperBound) >> 1;
    if ((prefixCounts[middle] as number) < k) slot = middle;
    else upperBound = middle;
  }
  let skipCount = k - 1 - (prefixCounts[slot] as number);
  for (let offset = 0; ; offset += STRIDE_BITS) {
    let bits = getLosingBitsInRange(losingBits, slot * SEGMENT_SIZE + offset, (slot + 1) * SEGMENT_SIZE);
    if (countBits(bits) > skipCount) {
      for (; skipCount > 0; skipCount--) bits &= bits - 1;
      return (storedSegments[slot] as number) * SEGMENT_SIZE + offset + findLowestSetBit(bits);
    }
    skipCount -= countBits(bits);
  }
}
