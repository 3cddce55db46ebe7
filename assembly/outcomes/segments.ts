// The index's storage: a bitset of losing positions, with a directory that maps each segment to its bit offset.
//
// Of a ramp that spans many segments, only the first and the last are stored. So a read of up to SEGMENT_SIZE bits
// before or after a segment outside those ramps is always correct, and the hot loops need no directory lookup.
//
// Such ramps consist of whole groups of ten segments, so the directory stores only the bit offset of each group's
// first segment. That keeps it small enough to stay in the cache.

import {
  DIRECTORY,
  LOSING_BITS,
  PREFIX_COUNTS,
  SEGMENT_BYTES,
  SEGMENT_SIZE,
  SLACK_BYTES,
  STORED_SEGMENTS,
} from "./memory";

const WASM_PAGE_BYTES: u32 = 65_536;
/** WASM pages per `memory.grow` (4 MB). Each call costs the runtime a new buffer, and often a garbage collection. */
const GROWTH_PAGES: i32 = 64;

/** Flag in the directory entry of a segment group that starts a ramp. Bit offsets are even, so bit 0 is free. */
const STARTS_RAMP: i32 = 1;

export let storedSegmentCount: u32 = 0;

export function clearSegments(): void {
  storedSegmentCount = 0;
}

/**
 * Returns the bit index of the first position of `segment`. Past the first segment of a ramp, returns the negated
 * offset of `segment` within the ramp.
 */
export function getBitOffset(segment: u32): i32 {
  const group: u32 = segment / 10;
  const directoryEntry: i32 = load<i32>(group * 4, DIRECTORY);
  const rampOffset: i32 = (segment - group * 10) * SEGMENT_SIZE;
  // Branchless, because random queries would cause branch mispredictions.
  const startsRamp: i32 = -(directoryEntry & STARTS_RAMP & i32(rampOffset > 0));
  const isInRamp: i32 = (directoryEntry >> 31) | startsRamp;
  return (directoryEntry & ~STARTS_RAMP & ~startsRamp) + (rampOffset ^ isInRamp) - isInRamp;
}

/** Returns the losing bits from `bitIndex + 8 × byteOffset` on. At least the low 57 are valid. */
export function getLosingBits(bitIndex: u32, byteOffset: u32): u64 {
  return load<u64>((bitIndex >> 3) + byteOffset, LOSING_BITS) >> (bitIndex & 7);
}

export function getLosingBit(bitIndex: u32): u32 {
  return ((load<u8>(bitIndex >> 3, LOSING_BITS) as u32) >> (bitIndex & 7)) & 1;
}

export function setLosingBits(bitIndex: u32, losingBits: u64): void {
  store<u64>(bitIndex >> 3, load<u64>(bitIndex >> 3, LOSING_BITS) | (losingBits << (bitIndex & 7)), LOSING_BITS);
}

/**
 * Returns the bit index from which to read the bits of SEGMENT_SIZE positions starting at `n`, or -1 if all lie
 * inside a ramp.
 */
export function getSuccessorBase(n: u64): i32 {
  const segment: u32 = (n / SEGMENT_SIZE) as u32;
  const offset: u32 = (n as u32) - segment * SEGMENT_SIZE;
  for (let lookahead: u32 = 0; lookahead < 2; lookahead++) {
    const segmentBitOffset: i32 = getBitOffset(segment + lookahead);
    if (segmentBitOffset >= 0) return segmentBitOffset - lookahead * SEGMENT_SIZE + offset;
  }
  return -1;
}

/**
 * Returns the length, capped at SEGMENT_SIZE, of the ramp that starts at block `offset` of the segment at
 * `bitIndex`, or 0 if none does.
 */
export function getRampLength(bitIndex: u32, offset: u32): u32 {
  if (!getLosingBit(bitIndex + offset)) return 0;
  return offset === 0 ? SEGMENT_SIZE : offset % 1000 === 0 ? 1000 : 100;
}

/**
 * Reserves memory for a segment and the last segment of its ramp. Returns false, with no state changed, if memory
 * cannot grow.
 */
export function reserveCapacity(): bool {
  const end: u32 = (LOSING_BITS as u32) + (storedSegmentCount + 2) * SEGMENT_BYTES + SLACK_BYTES;
  return end <= (memory.size() as u32) * WASM_PAGE_BYTES || memory.grow(GROWTH_PAGES) >= 0;
}

/** Appends `segment` with all bits clear. `prefixCount` is the number of losing positions before it. */
export function storeSegment(segment: u32, prefixCount: u32): void {
  if (segment % 10 === 0) store<u32>((segment / 10) * 4, storedSegmentCount * SEGMENT_SIZE, DIRECTORY);
  store<u32>(storedSegmentCount * 4, segment, STORED_SEGMENTS);
  store<u32>(storedSegmentCount * 4, prefixCount, PREFIX_COUNTS);
  memory.fill(LOSING_BITS + storedSegmentCount++ * SEGMENT_BYTES, 0, SEGMENT_BYTES);
}

/** Records the rest of the ramp that starts at `segment`, and returns the ramp's length in segments. */
export function storeRamp(segment: u32, prefixCount: u32): u32 {
  let segmentCount: u32 = 1;
  while (segment % (segmentCount * 10) === 0) segmentCount *= 10;
  if (segmentCount === 1) return segmentCount;
  store<i32>((segment / 10) * 4, load<i32>((segment / 10) * 4, DIRECTORY) | STARTS_RAMP, DIRECTORY);
  for (let rampOffset: u32 = 10; rampOffset < segmentCount; rampOffset += 10)
    store<i32>(((segment + rampOffset) / 10) * 4, -(rampOffset * SEGMENT_SIZE), DIRECTORY);
  storeSegment(segment + segmentCount - 1, prefixCount);
  return segmentCount;
}
