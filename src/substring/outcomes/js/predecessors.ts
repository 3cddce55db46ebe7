// JS implementation of assembly/outcomes/predecessors.ts. Here a block is four words of 25 bits each, and a
// predecessor mask stops at the end of its position's block.

export const WORD_SIZE = 25;
export const WORD_MASK = 0x1ff_ffff;

/** Adds `position` to the block mask that starts at `sets[setIndex]`. */
export function addPosition(sets: Int32Array, setIndex: number, position: number): void {
  const word = setIndex + ((position / WORD_SIZE) | 0);
  sets[word] = (sets[word] as number) | (1 << (position % WORD_SIZE));
}

/**
 * Returns the index of the predecessor mask of `losingIndex`: the positions in its block that reach it by a move
 * that uses one of their last two digits.
 */
export function getMaskIndex(hundredsDigit: number, losingIndex: number): number {
  return (hundredsDigit * 100 + losingIndex) * 4;
}

export function buildPredecessorMasks(): Int32Array {
  // The sieve reads four words starting at any word of a mask, and ignores those past the mask's end, so one mask of
  // padding follows.
  const predecessorMasks = new Int32Array(getMaskIndex(10, 1));
  const addPredecessor = (hundredsDigit: number, position: number, move: number): void => {
    if (move <= position) addPosition(predecessorMasks, getMaskIndex(hundredsDigit, position - move), position);
  };
  for (let position = 0; position < 100; position++) {
    const tens = (position / 10) | 0;
    addPredecessor(0, position, 0); // so that a losing position's mask also resolves the position itself
    addPredecessor(0, position, position % 10);
    addPredecessor(0, position, position);
    addPredecessor(0, position, tens);
  }
  for (let hundredsDigit = 1; hundredsDigit < 10; hundredsDigit++) {
    predecessorMasks.copyWithin(getMaskIndex(hundredsDigit, 0), 0, getMaskIndex(1, 0));
    for (let position = 0; position < 100; position++) {
      addPredecessor(hundredsDigit, position, hundredsDigit * 10 + ((position / 10) | 0));
    }
  }
  return predecessorMasks;
}
