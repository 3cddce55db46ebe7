// Predecessor masks, which depend only on the rules and are precomputed at instantiation.
//
// A position's predecessor mask has the positions that reach it by a move below 100 that uses one of their last two
// digits. They are in the position's own word (WORD_PREDECESSORS) or in the next two (CARRY_PREDECESSORS).

import { CARRY_PREDECESSORS, SINGLETON_MASKS, WORD_PREDECESSORS, WORD_SIZE } from "./memory";

/** Returns the block mask with only position `i` set. */
export function getSingletonMask(i: u32): v128 {
  return v128.load(i * 16, SINGLETON_MASKS);
}

function setBit(wordAddress: usize, position: u32): void {
  store<u64>(wordAddress, load<u64>(wordAddress) | ((1 as u64) << (position % WORD_SIZE)));
}

/** Adds `position` to the predecessor mask of `position - move`. Both are taken modulo 1,000. */
function addPredecessor(position: u32, move: u32): void {
  const losingIndex: u32 = (position + 1000 - move) % 1000;
  const wordDistance: u32 = ((losingIndex % WORD_SIZE) + move) / WORD_SIZE;
  setBit(
    wordDistance === 0
      ? WORD_PREDECESSORS + losingIndex * 8
      : CARRY_PREDECESSORS + losingIndex * 16 + (wordDistance - 1) * 8,
    position,
  );
}

for (let position: u32 = 0; position < 100; position++) {
  setBit(SINGLETON_MASKS + position * 16 + (position / WORD_SIZE) * 8, position);
  addPredecessor(position, 0); // so that a losing position's mask also resolves the position itself
  addPredecessor(position, position % 10);
  addPredecessor(position, position / 10);
  addPredecessor(position, position);
}
for (let blockStart: u32 = 100; blockStart < 1000; blockStart += 100) {
  memory.copy(WORD_PREDECESSORS + blockStart * 8, WORD_PREDECESSORS, 100 * 8);
  memory.copy(CARRY_PREDECESSORS + blockStart * 16, CARRY_PREDECESSORS, 100 * 16);
}
for (let position: u32 = 100; position < 1000; position++) addPredecessor(position, position / 10);
