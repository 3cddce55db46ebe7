// JS implementation of assembly/outcomes/search.ts: evaluates one position from the index.

import { SEGMENT_SIZE } from "../../../../assembly/constants.js";
import { getLosingBit, type SegmentIndex } from "./segments.js";

export function isLosingPosition(segments: SegmentIndex, n: number): number {
  const segment = (n / SEGMENT_SIZE) | 0;
  const segmentBitOffset = segments.getBitOffset(segment);
  return segmentBitOffset < 0
    ? 0
    : getLosingBit(segments.losingBits, (segmentBitOffset + n - segment * SEGMENT_SIZE) | 0);
}

/**
 * Returns the smallest winning move of `n`, which is at `bitIndex` and outside every ramp. There, no move that
 * includes the units digit wins, so only the substrings of `n / 10` are tried.
 */
function searchOutsideRamp(segments: SegmentIndex, n: number, bitIndex: number): number {
  const decade = (n / 10) | 0;
  let minMove = -1; // as an unsigned integer, -1 exceeds every move
  for (let minOfLength = 1; minOfLength <= decade && minMove < 0; minOfLength *= 10) {
    for (let prefix = decade; prefix >= minOfLength; prefix = (prefix / 10) | 0) {
      const move = prefix % (minOfLength * 10);
      if (move < minOfLength || move >= minMove >>> 0) continue;
      if (
        move < SEGMENT_SIZE ? getLosingBit(segments.losingBits, bitIndex - move) : isLosingPosition(segments, n - move)
      )
        minMove = move;
    }
  }
  return minMove;
}

/**
 * Returns the distance of `offset`, in the segment at `segmentBitOffset`, from the start of a ramp of at least
 * `minRampLength` positions, or -1 if it is in none.
 */
export function getRampOffset(
  losingBits: DataView,
  segmentBitOffset: number,
  offset: number,
  minRampLength: number,
): number {
  if (segmentBitOffset < 0) return offset - segmentBitOffset;
  if (getLosingBit(losingBits, segmentBitOffset)) return offset;
  for (let rampLength = 1000; rampLength >= minRampLength; rampLength = (rampLength / 10) | 0) {
    if (getLosingBit(losingBits, segmentBitOffset + offset - (offset % rampLength))) return offset % rampLength;
  }
  return -1;
}

export function search(segments: SegmentIndex, n: number): number {
  const segment = (n / SEGMENT_SIZE) | 0;
  const offset = (n - segment * SEGMENT_SIZE) | 0;
  const segmentBitOffset = segments.getBitOffset(segment);
  // A losing position counts as a ramp of length 1.
  const rampOffset = getRampOffset(segments.losingBits, segmentBitOffset, offset, 1);
  return rampOffset < 0 ? searchOutsideRamp(segments, n, segmentBitOffset + offset) : rampOffset || -1;
}
