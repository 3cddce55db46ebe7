// Evaluates one position from the index, without the table.

import { NO_WINNING_MOVE, PREFIXES, SEGMENT_SIZE, WORD_MASK } from "./memory";
import { getBitOffset, getLosingBit, getLosingBits } from "./segments";

/** Fixed-point reciprocal: `(x * RECIPROCAL_OF_TEN) >> 35` equals `x / 10` for any u32 `x`. */
const RECIPROCAL_OF_TEN: u64 = ((1 as u64) << 35) / 10 + 1;

/** Returns 1 if `n` is losing, otherwise 0. Branchless, so that the cache misses of consecutive calls overlap. */
export function isLosingPosition(n: u64): u32 {
  const segment: u32 = (n / SEGMENT_SIZE) as u32;
  const segmentBitOffset: i32 = inline.always(getBitOffset(segment));
  // Past the first segment of a ramp, this reads bit index 0, which is clear.
  return getLosingBit((segmentBitOffset + (n as u32) - segment * SEGMENT_SIZE) & ~(segmentBitOffset >> 31));
}

/**
 * Returns the smallest winning move of `n`, which is at `bitIndex` and outside every ramp. There, no move that
 * includes the units digit wins, so only the substrings of `n / 10` are tried.
 */
function searchOutsideRamp(n: u64, bitIndex: u32): i32 {
  // Bit 31 − d of `precedingBits` is the losing bit of n − d. Bit 31 − d of `digits` is set if d is a move.
  const precedingBits: u32 = (getLosingBits(bitIndex - 9, 0) as u32) << 22;
  let digits: u32 = 0;
  let end: u32 = 0;
  for (let prefix: u32 = (n / 10) as u32; prefix > 0; end += 4) {
    const nextPrefix: u32 = (((prefix as u64) * RECIPROCAL_OF_TEN) >> 35) as u32;
    store<u32>(end, prefix, PREFIXES);
    digits |= 0x8000_0000 >>> (prefix - nextPrefix * 10);
    prefix = nextPrefix;
  }
  if (precedingBits & digits) return clz<u32>(precedingBits & digits);
  store<u32>(end, 0, PREFIXES);
  let minMove: u32 = NO_WINNING_MOVE;
  // Shorter substrings are smaller moves, so the first length with a winning move contains the answer.
  for (
    let length: u32 = 8, bound: u32 = 100;
    length <= end && minMove === (NO_WINNING_MOVE as u32);
    length += 4, bound *= 10
  ) {
    for (let byteOffset: u32 = 0; byteOffset + length <= end; byteOffset += 4) {
      const move: u32 = load<u32>(byteOffset, PREFIXES) - load<u32>(byteOffset + length, PREFIXES) * bound;
      const isWinningMove: u32 =
        length <= 16 ? getLosingBit(bitIndex - move) : inline.always(isLosingPosition(n - move));
      minMove = min<u32>(minMove, move | (isWinningMove - 1));
    }
  }
  return minMove;
}

export function search(n: u64): i32 {
  const segment: u32 = (n / SEGMENT_SIZE) as u32;
  const offset: u32 = (n as u32) - segment * SEGMENT_SIZE;
  const segmentBitOffset: i32 = inline.always(getBitOffset(segment));
  if (segmentBitOffset < 0) return offset - segmentBitOffset;
  const bitIndex: u32 = segmentBitOffset + offset;
  if (getLosingBit(bitIndex)) return NO_WINNING_MOVE;
  const offsetInBlock: u32 = offset % 100;
  const blockBits: u64 = getLosingBits(bitIndex - offsetInBlock, 0);
  if (blockBits & 1) return offsetInBlock;
  // A losing position in the block rules out the longer ramps, whose first bits are in other cache lines.
  if ((blockBits & WORD_MASK) === 0) {
    if (getLosingBit(bitIndex - (offset % 1000))) return offset % 1000;
    if (getLosingBit(segmentBitOffset)) return offset;
  }
  if (getLosingBit(bitIndex - (offset % 10))) return offset % 10;
  return searchOutsideRamp(n, bitIndex);
}
