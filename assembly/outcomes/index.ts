// The substring game's main kernel: computes the losing positions and the smallest winning move. docs/algorithm.md
// explains the method and its terms, and src/substring/outcomes/kernel.ts documents each export.

import { ANSWERS, SEGMENT_SIZE } from "./memory";
import { evaluateSegment } from "./ranges";
import { isLosingPosition as isLosingInIndex, search as searchIndex } from "./search";
import { clearSegments } from "./segments";
import { clearSieve } from "./sieve";
import { clearTable, getAnswerAddress, tabulatedEnd } from "./table";

export { evaluateChunk } from "./batch";
export { ANSWERS, POSITIONS, TABLE } from "./memory";
export { countLosingPositions, findNthLosingPosition, listLosingPositions } from "./ranks";
export { solveNextSegment } from "./sieve";
export { flattenTable, tabulateNextSegment } from "./table";
export { findMaxPosition, replaceInvalidRows } from "./validation";

export function clear(): void {
  clearSegments();
  clearSieve();
  clearTable();
}

export function search(n: f64): i32 {
  return searchIndex(n as u64);
}

export function isLosingPosition(n: f64): u32 {
  return isLosingInIndex(n as u64);
}

/** Returns the byte address of the answers for positions `first` to `last`, which must be in one segment. */
export function evaluateRange(first: f64, last: f64): usize {
  if (last < (tabulatedEnd as f64)) return getAnswerAddress(first as u32);
  const offset: u32 = ((first as u64) % SEGMENT_SIZE) as u32;
  evaluateSegment(ANSWERS, ((first as u64) / SEGMENT_SIZE) as u32, offset, offset + ((last - first) as u32));
  return ANSWERS + offset * 4;
}
