// Computes strongest play in the substring game, one decade (10 positions) at a time. docs/algorithm.md explains the
// method, and `TableKernel` in src/substring/tables/solver.ts specifies the exports.

import { MOVE_BITS, MOVE_MASK, NO_WIN } from "../constants";
import { lookUpChunk } from "../lookup";
import { ENTRIES, KEYS, UNITS } from "./memory";
import { getDigitSet, getMove, listMoves, movesEnd } from "./moves";

export { ROWS } from "../lookup";
export { ENTRIES } from "./memory";

/** An entry at or above this value records no winning move. */
const MIN_NO_WIN_ENTRY: i32 = NO_WIN << MOVE_BITS;
const DECADE_LANES: u32 = 0x3ff;

let lastLosingPosition: u32 = 0;

/** Returns the entry of `n` if `move` wins, and otherwise at least MIN_NO_WIN_ENTRY. */
function getWinEntry(n: u32, move: u32): i32 {
  return ((load<u16>((n - move) * 2, KEYS) as i32) << MOVE_BITS) + move;
}

/** `getWinEntry` for four consecutive positions, whose successors' keys start at byte `successorOffset` of KEYS. */
function getWinEntries(successorOffset: usize, move: v128): v128 {
  return v128.or(i32x4.shl(v128.load16x4_u(successorOffset, KEYS), MOVE_BITS), move);
}

/** Scores `move` from the losing position `n`. A longer game scores higher, and ties favour the smaller move. */
function getDelayScore(n: u32, move: u32): i32 {
  return (load<i32>((n - move) * 4, ENTRIES) | MOVE_MASK) - move;
}

/** Stores the entry and the key of the losing position `n`, whose tens digit is `tens`. */
function solveLosingPosition(n: u32, tens: u32): void {
  store<i32>(n * 4, -1, ENTRIES); // gives the move 0 the lowest score
  let maxScore: i32 = max<i32>(getDelayScore(n, n % 10), getDelayScore(n, n % 100));
  maxScore = max<i32>(
    maxScore,
    max<i32>(getDelayScore(n, n % 1000), max<i32>(getDelayScore(n, n % 10_000), getDelayScore(n, n % 100_000))),
  );
  for (let moveOffset: u32 = 0; moveOffset < movesEnd; moveOffset += 4)
    maxScore = max<i32>(maxScore, getDelayScore(n, getMove(moveOffset, tens)));
  const entry: i32 = (maxScore ^ MOVE_MASK) + (1 << MOVE_BITS);
  store<i32>(n * 4, entry, ENTRIES);
  store<u16>(n * 2, (entry >> MOVE_BITS) + 1, KEYS);
  lastLosingPosition = n;
}

/**
 * Solves `unsolvedLanes` of the decade that starts at `decade`: the only serial step. The lowest unsolved lane is a
 * losing position, so its predecessors through the one-digit moves in the bit set `digits` are winning.
 */
function solveDecade(decade: u32, tens: u32, unsolvedLanes: u32, digits: u32): void {
  while (unsolvedLanes !== 0) {
    const losingLane: u32 = ctz<u32>(unsolvedLanes);
    solveLosingPosition(decade + losingLane, tens);
    // The decade's first position is a successor of the other nine, which subtract their last digit.
    let predecessors: u32 = (((losingLane === 0 ? DECADE_LANES : digits) & ~1) << losingLane) & DECADE_LANES;
    unsolvedLanes &= (unsolvedLanes - 1) & ~predecessors;
    for (; predecessors !== 0; predecessors &= predecessors - 1) {
      const units: u32 = ctz<u32>(predecessors);
      const n: u32 = decade + units;
      store<i32>(n * 4, min<i32>(load<i32>(n * 4, ENTRIES), getWinEntry(n, units - losingLane)), ENTRIES);
    }
  }
}

/**
 * Stores each position's best winning entry among successors below `decade`, and returns a bit mask of the lanes with
 * none. `suffixEntry` is the best entry of position `decade` among moves that include the units digit.
 */
function evaluateEarlierDecades(decade: u32, tens: u32, suffixEntry: i32): u32 {
  let low: v128 = i32x4.add(i32x4.splat(suffixEntry), v128.load(UNITS));
  let middle: v128 = i32x4.add(i32x4.splat(suffixEntry), v128.load(UNITS, 16));
  let high: v128 = i32x4.add(i32x4.splat(suffixEntry), v128.load(UNITS, 32));
  for (let moveOffset: u32 = 0, end: u32 = movesEnd; moveOffset < end; moveOffset += 4) {
    const move: u32 = getMove(moveOffset, tens);
    const successorOffset: usize = (decade - move) * 2;
    low = i32x4.min_s(low, getWinEntries(successorOffset, i32x4.splat(move)));
    middle = i32x4.min_s(middle, getWinEntries(successorOffset + 8, i32x4.splat(move)));
    high = i32x4.min_s(high, getWinEntries(successorOffset + 16, i32x4.splat(move)));
  }
  v128.store(decade * 4, low, ENTRIES);
  v128.store(decade * 4, middle, ENTRIES + 16);
  v128.store64_lane(decade * 4, high, 0, ENTRIES + 32);
  if (suffixEntry < MIN_NO_WIN_ENTRY) return 0;
  const threshold: v128 = i32x4.splat(MIN_NO_WIN_ENTRY);
  const lanes: u32 = i32x4.bitmask(i32x4.ge_s(low, threshold)) | (i32x4.bitmask(i32x4.ge_s(middle, threshold)) << 4);
  return (lanes | (i32x4.bitmask(i32x4.ge_s(high, threshold)) << 8)) & DECADE_LANES;
}

function fillBlock(block: u32): void {
  const first: u32 = block * 100;
  // Subtracting a suffix gives a multiple of a power of 10. If that is a losing position, this block is in its ramp.
  const rampEntry: i32 = min<i32>(
    getWinEntry(first, first % 1000),
    min<i32>(getWinEntry(first, first % 10_000), getWinEntry(first, first % 100_000)),
  );
  const isInRamp: bool = rampEntry < MIN_NO_WIN_ENTRY;
  // A ramp contains no losing position, so only moves of at least `first - lastLosingPosition` can win.
  listMoves(block, isInRamp ? first - lastLosingPosition : 0);
  const digits: u32 = isInRamp ? 0 : getDigitSet(block);
  for (let tens: u32 = u32(block === 0); tens < 10; tens++) {
    const decade: u32 = first + tens * 10;
    const suffixEntry: i32 = min<i32>(rampEntry + tens * 10, getWinEntry(decade, tens * 10));
    solveDecade(decade, tens, evaluateEarlierDecades(decade, tens, suffixEntry), digits | (1 << tens));
  }
}

/**
 * Positions 1 to 9 have no move, so they are losing, or winning if `misere` is set. The entry of 0 is a sentinel, so
 * that subtracting n from n is never selected.
 */
function fillFirstDecade(misere: bool): void {
  store<i32>(0, -1, ENTRIES);
  for (let n: u32 = 1; n < 10; n++) store<u16>(n * 2, misere ? NO_WIN : 1, KEYS);
}

export function fill(first: u32, end: u32, misere: bool): void {
  for (let n: u32 = first; n < end; n += 8) v128.store(n * 2, i16x8.splat(NO_WIN as i16), KEYS);
  if (first === 0) fillFirstDecade(misere);
  for (let block: u32 = first / 100; block * 100 < end; block++) fillBlock(block);
}

export function evaluateChunk(elementType: i32, rowCount: u32, shift: u32, mask: u32): void {
  lookUpChunk<u32>(ENTRIES, elementType, rowCount, shift, mask);
}
