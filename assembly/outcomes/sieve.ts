// A segmented sieve that finds the losing positions, one block of 100 at a time.

import { CARRY_PREDECESSORS, SEGMENT_SIZE, SUCCESSOR_INDICES, WORD_MASK, WORD_PREDECESSORS, WORD_SIZE } from "./memory";
import { computeSuccessors, constantEnd, listEnd, listMoves, spreadDecades } from "./moves";
import { getSingletonMask } from "./predecessors";
import {
  getBitOffset,
  getLosingBit,
  getLosingBits,
  getRampLength,
  reserveCapacity,
  setLosingBits,
  storeRamp,
  storeSegment,
} from "./segments";

const OUT_OF_MEMORY: f64 = -1;

/** Every position below `solvedEnd` is solved, and `losingCount` of them are losing. */
let solvedEnd: u64 = 0;
let losingCount: u32 = 0;

/**
 * The positions in the next two words that win by a move below 100. It starts with bit 0 set, so that 0, which is
 * not a position, is not recorded as losing.
 */
let carriedWinningBits: v128 = getSingletonMask(0);

export function clearSieve(): void {
  solvedEnd = 0;
  losingCount = 0;
  carriedWinningBits = getSingletonMask(0);
}

/**
 * Returns the block's positions that win by a move that can be 100 or more. Requires `computeSuccessors` for the
 * block.
 */
function findLongMoveWins(): v128 {
  let lowWord: u64 = 0;
  let highWord: u64 = 0;
  for (let moveOffset: u32 = constantEnd, end: u32 = listEnd; moveOffset < end; moveOffset += 4) {
    lowWord |= getLosingBits(load<u32>(moveOffset, SUCCESSOR_INDICES), 0);
    highWord |= getLosingBits(load<u32>(moveOffset, SUCCESSOR_INDICES), 5);
  }
  // The successors of the upper five decades start at bit 45, and the decades themselves at bit 50. Byte offsets 5
  // and 6 are bits 40 and 48.
  lowWord = spreadDecades(lowWord);
  highWord = spreadDecades(highWord >> 5) << 2;
  for (let moveOffset: u32 = 0, end: u32 = constantEnd; moveOffset < end; moveOffset += 4) {
    lowWord |= getLosingBits(load<u32>(moveOffset, SUCCESSOR_INDICES), 0);
    highWord |= getLosingBits(load<u32>(moveOffset, SUCCESSOR_INDICES), 6);
  }
  return i64x2(lowWord, highWord >> 2);
}

/**
 * Solves the word at `bitIndex`, and returns the winning bits that carry into the next two words. This is the only
 * serial step: the lowest unresolved position is losing, and all its predecessors are winning.
 *
 * The move sets are bitmasks. `moves` has this word's moves below 50, and `nextMoves` the next word's from 50 to 99.
 * `carryMoves` has the next word's below 50 in lane 0, and in lane 1 those from 50 to 99 of the word after that.
 */
function solveWord(
  bitIndex: u32,
  offsetInThousand: u32,
  winningBits: u64,
  moves: u64,
  nextMoves: u64,
  carryMoves: v128,
): v128 {
  const nextWordMoves: v128 = i64x2.replace_lane(i64x2.splat(0), 0, nextMoves);
  let carryBits: v128 = i64x2.splat(0);
  let losingBits: u64 = 0;
  for (let unresolvedBits: u64 = ~winningBits & WORD_MASK; unresolvedBits !== 0;) {
    const losingIndex: u32 = ctz<u64>(unresolvedBits) as u32;
    losingBits |= unresolvedBits & -unresolvedBits;
    unresolvedBits &= ~((moves << losingIndex) | load<u64>((offsetInThousand + losingIndex) * 8, WORD_PREDECESSORS));
    const shifted: v128 = v128.or(
      i64x2.shl(nextWordMoves, losingIndex),
      i64x2.shr_u(carryMoves, WORD_SIZE - losingIndex),
    );
    carryBits = v128.or(
      carryBits,
      v128.or(shifted, v128.load((offsetInThousand + losingIndex) * 16, CARRY_PREDECESSORS)),
    );
  }
  setLosingBits(bitIndex, losingBits);
  losingCount += popcnt<u64>(losingBits) as u32;
  return carryBits;
}

/**
 * Solves the block at `bitIndex`. `moves` and `nextMoves` are bitmasks of the constant moves below 100, of this
 * block and the next.
 */
function solveBlock(bitIndex: u32, offsetInThousand: u32, winningBits: v128, moves: v128, nextMoves: v128): void {
  const movesLow: u64 = i64x2.extract_lane(moves, 0);
  const lowCarry: v128 = inline.always(
    solveWord(
      bitIndex,
      offsetInThousand,
      i64x2.extract_lane(winningBits, 0),
      movesLow,
      i64x2.extract_lane(moves, 1),
      i64x2.shuffle(moves, nextMoves, 0, 3),
    ),
  );
  const highCarry: v128 = inline.always(
    solveWord(
      bitIndex + WORD_SIZE,
      offsetInThousand + WORD_SIZE,
      i64x2.extract_lane(winningBits, 1) | i64x2.extract_lane(lowCarry, 0),
      movesLow,
      i64x2.extract_lane(nextMoves, 1),
      nextMoves,
    ),
  );
  carriedWinningBits = v128.or(highCarry, i64x2.shuffle(lowCarry, i64x2.splat(0), 1, 2));
}

/** Returns a bitmask of the one-digit and two-digit substrings of `prefix`. */
function getShortMoves(prefix: u32): v128 {
  let moves: v128 = i64x2.splat(0);
  for (; prefix > 0; prefix /= 10) {
    moves = v128.or(moves, v128.or(getSingletonMask(prefix % 10), getSingletonMask(prefix % 100)));
  }
  return moves;
}

/**
 * Returns `segmentMoves` plus the moves below 100 of the block at `offset`. `tensTerm` is ten times the segment number's
 * last digit.
 */
function getBlockShortMoves(segmentMoves: v128, tensTerm: u32, offset: u32): v128 {
  const thousandsDigit: u32 = offset / 1000;
  const blockIndex: u32 = offset / 100;
  return v128.or(
    v128.or(segmentMoves, v128.or(getSingletonMask(thousandsDigit), getSingletonMask(tensTerm + thousandsDigit))),
    v128.or(getSingletonMask(blockIndex - thousandsDigit * 10), getSingletonMask(blockIndex)),
  );
}

/**
 * Solves `segment` from `offset` to the end of the block or ramp that contains offset `last`, and returns that end
 * offset.
 */
function solveSegment(segment: u32, bitIndex: u32, offset: u32, last: u32): u32 {
  listMoves(segment, 100);
  const segmentMoves: v128 = getShortMoves(segment);
  const tensTerm: u32 = (segment % 10) * 10;
  const nextSegmentMoves: v128 = getShortMoves((segment + 1) * 100);
  let moves: v128 = getBlockShortMoves(segmentMoves, tensTerm, offset);
  while (offset <= last) {
    let nextOffset: u32 = offset + 100;
    let nextMoves: v128 =
      nextOffset < SEGMENT_SIZE
        ? inline.always(getBlockShortMoves(segmentMoves, tensTerm, nextOffset))
        : nextSegmentMoves;
    inline.always(computeSuccessors(offset));
    solveBlock(bitIndex + offset, offset % 1000, v128.or(findLongMoveWins(), carriedWinningBits), moves, nextMoves);
    const rampLength: u32 = inline.always(getRampLength(bitIndex, offset));
    if (rampLength > 100) {
      nextOffset = offset + rampLength;
      nextMoves = inline.always(getBlockShortMoves(segmentMoves, tensTerm, nextOffset % SEGMENT_SIZE));
    }
    offset = nextOffset;
    moves = nextMoves;
  }
  return offset;
}

export function solveNextSegment(upTo: f64): f64 {
  const segment: u32 = (solvedEnd / SEGMENT_SIZE) as u32;
  const start: u64 = (segment as u64) * SEGMENT_SIZE;
  if (solvedEnd === start) {
    if (!reserveCapacity()) return OUT_OF_MEMORY;
    storeSegment(segment, losingCount);
  }
  const bitIndex: u32 = getBitOffset(segment);
  const end: u32 = solveSegment(
    segment,
    bitIndex,
    (solvedEnd - start) as u32,
    min<u64>((upTo as u64) - start, SEGMENT_SIZE - 1) as u32,
  );
  solvedEnd = start + (getLosingBit(bitIndex) ? storeRamp(segment, losingCount) * SEGMENT_SIZE : end);
  return solvedEnd as f64;
}
