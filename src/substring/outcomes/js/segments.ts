// JS implementation of assembly/outcomes/segments.ts: the bitset of losing positions, and its segment directory.

import { MAX_LIMIT, MAX_STORED_SEGMENTS, SEGMENT_SIZE, TABLE_LIMIT } from "../../../../assembly/constants.js";

/** A large growth factor keeps the total copying small. Capacity that is not yet written takes no resident memory. */
const GROWTH_FACTOR = 9;

/** Flag in the directory entry of a segment group that starts a ramp. Bit offsets are even, so bit 0 is free. */
const STARTS_RAMP = 1;

/** Returns the losing bits from `bitIndex` on. At least the low 25 are valid. */
export function getLosingBits(losingBits: DataView, bitIndex: number): number {
  return losingBits.getInt32(bitIndex >> 3, true) >> (bitIndex & 7);
}

export function getLosingBit(losingBits: DataView, bitIndex: number): number {
  return (losingBits.getUint8(bitIndex >> 3) >> (bitIndex & 7)) & 1;
}

export function setLosingBits(losingBits: DataView, bitIndex: number, newBits: number): void {
  losingBits.setInt32(bitIndex >> 3, losingBits.getInt32(bitIndex >> 3, true) | (newBits << (bitIndex & 7)), true);
}

export function findLowestSetBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

export class SegmentIndex {
  /** The bit offset of each segment group's first segment. */
  readonly #directory = new Int32Array(MAX_LIMIT / SEGMENT_SIZE / 10 + 1);
  readonly storedSegments = new Int32Array(MAX_STORED_SEGMENTS);
  readonly prefixCounts = new Int32Array(MAX_STORED_SEGMENTS);
  count = 0;
  #bytes = new Uint8Array((TABLE_LIMIT + 4 * SEGMENT_SIZE) / 8);
  losingBits = new DataView(this.#bytes.buffer);

  /**
   * Returns the bit index of the first position of `segment`. Past the first segment of a ramp, returns the negated
   * offset of `segment` within the ramp.
   */
  getBitOffset(segment: number): number {
    const group = (segment / 10) | 0;
    const directoryEntry = this.#directory[group] as number;
    const rampOffset = Math.imul(segment - group * 10, SEGMENT_SIZE);
    if (directoryEntry < 0) return (directoryEntry - rampOffset) | 0;
    return directoryEntry & STARTS_RAMP && rampOffset > 0
      ? 0 - rampOffset
      : ((directoryEntry & ~STARTS_RAMP) + rampOffset) | 0;
  }

  /**
   * Returns the bit index from which to read the bits of SEGMENT_SIZE positions starting at `n`, or -1 if all lie
   * inside a ramp.
   */
  getSuccessorBase(n: number): number {
    const segment = (n / SEGMENT_SIZE) | 0;
    const offset = (n - segment * SEGMENT_SIZE) | 0;
    const segmentBitOffset = this.getBitOffset(segment);
    if (segmentBitOffset >= 0) return segmentBitOffset + offset;
    const nextBitOffset = this.getBitOffset(segment + 1);
    return nextBitOffset >= 0 ? nextBitOffset - SEGMENT_SIZE + offset : -1;
  }

  /** Reserves capacity for a segment, the last segment of its ramp, and reads past that. */
  reserveCapacity(): void {
    if ((this.count + 3) * SEGMENT_SIZE <= this.#bytes.length * 8) return;
    const bytes = new Uint8Array(this.#bytes.length * GROWTH_FACTOR);
    bytes.set(this.#bytes);
    this.#bytes = bytes;
    this.losingBits = new DataView(bytes.buffer);
  }

  /** Appends `segment` with all bits clear. `prefixCount` is the number of losing positions before it. */
  storeSegment(segment: number, prefixCount: number): void {
    const bitIndex = this.count * SEGMENT_SIZE;
    if (segment % 10 === 0) this.#directory[segment / 10] = bitIndex;
    this.storedSegments[this.count] = segment;
    this.prefixCounts[this.count++] = prefixCount;
    this.#bytes.fill(0, bitIndex >> 3, (bitIndex + SEGMENT_SIZE) >> 3);
  }

  /** Records the rest of the ramp that starts at `segment`, and returns the ramp's length in segments. */
  storeRamp(segment: number, prefixCount: number): number {
    let segmentCount = 1;
    while (segment % (segmentCount * 10) === 0) segmentCount *= 10;
    if (segmentCount === 1) return segmentCount;
    this.#directory[segment / 10] = this.getBitOffset(segment) | STARTS_RAMP;
    for (let rampOffset = 10; rampOffset < segmentCount; rampOffset += 10)
      this.#directory[(segment + rampOffset) / 10] = -rampOffset * SEGMENT_SIZE;
    this.storeSegment(segment + segmentCount - 1, prefixCount);
    return segmentCount;
  }
}
