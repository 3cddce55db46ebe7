// Evaluates a range of positions from the index, without the table.

import { MOVES, NO_WINNING_MOVE, SEGMENT_SIZE, SUCCESSOR_INDICES, UNITS_DIGITS, WORD_MASK, WORD_SIZE } from "./memory";
import { computeSuccessors, constantEnd, listEnd, listMoves, spreadDecades } from "./moves";
import { getBitOffset, getLosingBit, getLosingBits } from "./segments";

/**
 * Writes `length` answers `first`, `first + 1`, … to `out`, with NO_WINNING_MOVE for 0. `length` must be a multiple
 * of 20.
 */
export function fillRamp(out: usize, first: i32, length: u32): void {
  const four: v128 = i32x4.splat(load<u16>(UNITS_DIGITS, 8));
  let answers: v128 = i32x4.add(i32x4.splat(first), v128.load16x4_u(UNITS_DIGITS));
  for (let address: usize = out, end: usize = out + length * 4; address < end; address += 80) {
    v128.store(address, answers);
    answers = i32x4.add(answers, four);
    v128.store(address, answers, 16);
    answers = i32x4.add(answers, four);
    v128.store(address, answers, 32);
    answers = i32x4.add(answers, four);
    v128.store(address, answers, 48);
    answers = i32x4.add(answers, four);
    v128.store(address, answers, 64);
    answers = i32x4.add(answers, four);
  }
  if (first === 0) store<i32>(out, NO_WINNING_MOVE);
}

/** For each position in `winningBits`, lowers its answer in `out` to `move` plus `slope` per decade. */
function applyMove(out: usize, winningBits: u64, move: u32, slope: u32): void {
  for (; winningBits !== 0; winningBits &= winningBits - 1) {
    const position: u32 = ctz<u64>(winningBits) as u32;
    const address: usize = out + position * 4;
    store<u32>(address, min<u32>(load<u32>(address), move + slope * (position / 10)));
  }
}

/**
 * Applies the listed moves from `minMove` to `maxMove` to the `unresolvedBits` of word `wordIndex`, and returns the
 * bits that remain unresolved. A tens-digit move is selected by its value in the first decade, which has as many
 * digits as in the last.
 */
function applyMoves(out: usize, wordIndex: u32, unresolvedBits: u64, minMove: u32, maxMove: u32): u64 {
  let resolvedBits: u64 = 0;
  for (let moveOffset: u32 = 0; moveOffset < listEnd; moveOffset += 4) {
    const move: u32 = load<u32>(moveOffset, MOVES);
    if (move - minMove > maxMove - minMove) continue;
    const successorIndex: u32 = load<u32>(moveOffset, SUCCESSOR_INDICES);
    if (moveOffset < constantEnd) {
      const winningBits: u64 = getLosingBits(successorIndex + wordIndex * WORD_SIZE, 0) & unresolvedBits;
      inline.always(applyMove(out, winningBits, move, 0));
      resolvedBits |= winningBits;
    } else {
      const winningBits: u64 = spreadDecades(getLosingBits(successorIndex + wordIndex * 45, 0)) & unresolvedBits;
      inline.always(applyMove(out, winningBits, move + wordIndex * 5, 1));
      resolvedBits |= winningBits;
    }
  }
  return unresolvedBits & ~resolvedBits;
}

/** Writes to `out` the answers of the non-ramp block at `bitIndex`. Requires `computeSuccessors` for the block. */
function evaluateBlock(out: usize, bitIndex: u32): void {
  for (let address: u32 = 0; address < 400; address += 16) v128.store(out + address, i32x4.splat(NO_WINNING_MOVE));
  for (let wordIndex: u32 = 0; wordIndex < 2; wordIndex++, out += WORD_SIZE * 4, bitIndex += WORD_SIZE) {
    let unresolvedBits: u64 = ~getLosingBits(bitIndex, 0) & WORD_MASK;
    for (let decade: u32 = 0; decade < WORD_SIZE; decade += 10) {
      if (!getLosingBit(bitIndex + decade)) continue;
      for (let units: u32 = 1; units < 10; units++) store<u32>(out + (decade + units) * 4, units);
      unresolvedBits &= ~((0x3ff as u64) << decade);
    }
    // Moves below 100 resolve four positions in five, which leaves little work for the many longer moves.
    applyMoves(out, wordIndex, applyMoves(out, wordIndex, unresolvedBits, 0, 99), 100, u32.MAX_VALUE);
  }
}

/**
 * Returns the offset within its ramp of the block at `offset` in the segment at `segmentBitOffset`, or -1 for a
 * non-ramp block.
 */
export function getRampOffset(segmentBitOffset: i32, offset: u32): i32 {
  if (segmentBitOffset < 0) return offset - segmentBitOffset;
  for (let length: u32 = SEGMENT_SIZE; length >= 100; length /= 10) {
    if (getLosingBit(segmentBitOffset + offset - (offset % length))) return offset % length;
  }
  return -1;
}

/** Writes the answer for each `offset` in `segment`, from `first` to `last`, to address `out + offset × 4`. */
export function evaluateSegment(out: usize, segment: u32, first: u32, last: u32): void {
  const segmentBitOffset: i32 = getBitOffset(segment);
  if (segmentBitOffset >= 0) listMoves(segment, 0);
  for (let offset: u32 = first - (first % 100); offset <= last; offset += 100) {
    const rampOffset: i32 = getRampOffset(segmentBitOffset, offset);
    const address: usize = out + offset * 4;
    if (rampOffset >= 0) fillRamp(address, rampOffset, 100);
    else {
      computeSuccessors(offset);
      evaluateBlock(address, segmentBitOffset + offset);
    }
  }
}
