// Lists, once per segment, the moves that exclude the units digit. Write a position as the segment number followed
// by the digits a (thousands), b (hundreds), t (tens) and u (units). Then each move is one of
//
//   moveBase + thousandsWeight × a + hundredsWeight × b        (constant move: the same throughout a block)
//   moveBase + thousandsWeight × a + hundredsWeight × b + t    (tens-digit move: 1 more in each decade)
//
// where `moveBase` comes from the digits of the segment number. A move's successor base index is the bit index of
// the segment's first position minus `moveBase`. Offsets into the move list's arrays are in bytes.

import { MOVE_BASES, MOVES, SEGMENT_SIZE, SUCCESSOR_BASES, SUCCESSOR_INDICES, WEIGHTS } from "./memory";
import { getSuccessorBase } from "./segments";

const DECADE_MASK: u64 = 0x3ff;

/** The constant moves end at offset `constantEnd` of the list. The tens-digit moves follow, up to `listEnd`. */
export let constantEnd: u32 = 0;
export let listEnd: u32 = 0;

let segmentStart: u64 = 0;
let moveThreshold: u32 = 0;

function addMove(moveBase: u32, thousandsWeight: u32, hundredsWeight: u32): void {
  if (moveBase + (thousandsWeight + hundredsWeight) * 9 < moveThreshold) return;
  const successorBase: i32 = getSuccessorBase(segmentStart - moveBase);
  if (successorBase < 0) return;
  store<i32>(listEnd, successorBase, SUCCESSOR_BASES);
  store<u32>(listEnd, moveBase, MOVE_BASES);
  store<u32>(listEnd, thousandsWeight | (hundredsWeight << 16), WEIGHTS);
  listEnd += 4;
}

function addSuffixes(digits: u32, scale: u32, thousandsWeight: u32, hundredsWeight: u32): void {
  for (let suffix: u32 = 0, placeValue: u32 = scale; digits > 0; digits /= 10, placeValue *= 10) {
    suffix += (digits % 10) * placeValue;
    if (digits % 10 > 0) addMove(suffix, thousandsWeight, hundredsWeight);
  }
}

/**
 * Lists the moves of `segment`, except those always below `minMove` and those whose successors all lie inside a
 * ramp.
 */
export function listMoves(segment: u32, minMove: u32): void {
  segmentStart = (segment as u64) * SEGMENT_SIZE;
  moveThreshold = minMove;
  listEnd = 0;
  for (let prefix: u32 = segment; prefix > 0; prefix /= 10) addSuffixes(prefix, 1, 0, 0);
  addMove(0, 1, 0); // a
  addSuffixes(segment, 10, 1, 0); // …a
  addMove(0, 0, 1); // b
  addMove(0, 10, 1); // ab
  addSuffixes(segment, 100, 10, 1); // …ab
  constantEnd = listEnd;
  addMove(0, 0, 0); // t
  addMove(0, 0, 10); // bt
  addMove(0, 100, 10); // abt
  addSuffixes(segment, 1000, 100, 10); // …abt
}

/**
 * Fills MOVES and SUCCESSOR_INDICES with each listed move's value and successor bit index, for the block at `offset`
 * in the segment.
 */
export function computeSuccessors(offset: u32): void {
  const digits: v128 = i32x4.splat((offset / 1000) | (((offset / 100) % 10) << 16));
  const offsets: v128 = i32x4.splat(offset);
  for (let moveOffset: u32 = 0, end: u32 = listEnd; moveOffset < end; moveOffset += 16) {
    const digitTerms: v128 = i32x4.dot_i16x8_s(v128.load(moveOffset, WEIGHTS), digits);
    v128.store(moveOffset, i32x4.add(v128.load(moveOffset, MOVE_BASES), digitTerms), MOVES);
    v128.store(
      moveOffset,
      i32x4.sub(i32x4.add(v128.load(moveOffset, SUCCESSOR_BASES), offsets), digitTerms),
      SUCCESSOR_INDICES,
    );
  }
}

/**
 * Spreads five decades of `successorBits` from a stride of 9 bits to 10. The stride is 9 because a tens-digit move
 * grows by 1 per decade.
 */
export function spreadDecades(successorBits: u64): u64 {
  return (
    (successorBits & DECADE_MASK) |
    ((successorBits << 1) & (DECADE_MASK << 10)) |
    ((successorBits << 2) & (DECADE_MASK << 20)) |
    ((successorBits << 3) & (DECADE_MASK << 30)) |
    ((successorBits << 4) & (DECADE_MASK << 40))
  );
}
