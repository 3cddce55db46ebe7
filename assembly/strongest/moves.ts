// The moves of a block (100 positions) that exclude the units digit. A constant move is the same for the whole block,
// and a tens-digit move increases by 1 per decade. Offsets into MOVES are in bytes.

import { MOVES } from "./memory";

/** The end offset of the constant moves. The tens-digit moves follow, up to `movesEnd`. */
let constantMovesEnd: u32 = 0;
export let movesEnd: u32 = 0;

function addMove(move: u32, minMove: u32): void {
  store<u32>(movesEnd, move, MOVES);
  movesEnd += 4 * u32(move >= minMove);
}

function addSuffixes(digits: u32, scale: u32, minMove: u32): void {
  for (let suffix: u32 = 0, placeValue: u32 = scale; digits > 0; digits /= 10, placeValue *= 10) {
    suffix += (digits % 10) * placeValue;
    addMove(suffix, minMove);
  }
}

/**
 * Writes the moves of `block` to MOVES, except those whose initial value is below `minMove`. The list may contain
 * duplicates and 0.
 */
export function listMoves(block: u32, minMove: u32): void {
  movesEnd = 0;
  for (let prefix: u32 = block; prefix > 0 && prefix >= minMove; prefix /= 10) addSuffixes(prefix, 1, minMove);
  constantMovesEnd = movesEnd;
  addMove(0, minMove); // the tens digit alone
  addSuffixes(block, 10, minMove);
}

export function getMove(moveOffset: u32, tens: u32): u32 {
  return load<u32>(moveOffset, MOVES) + (moveOffset < constantMovesEnd ? 0 : tens);
}

/** Returns a bit set in which bit d is set for each digit d of `prefix`. */
export function getDigitSet(prefix: u32): u32 {
  let digits: u32 = 0;
  for (; prefix > 0; prefix /= 10) digits |= 1 << (prefix % 10);
  return digits;
}
