// JS implementation of assembly/outcomes/sieve.ts: finds the losing positions, one block of 100 at a time. Its words
// are too narrow to carry the moves below 100 into the next block, so it reads a successor window for those too.

import { SEGMENT_SIZE } from "../../../../assembly/constants.js";
import { FIELD_COUNT, getDigitTerm, MoveList } from "./moves.js";
import { addPosition, buildPredecessorMasks, getMaskIndex, WORD_MASK, WORD_SIZE } from "./predecessors.js";
import { getLosingBit, getLosingBits, type SegmentIndex, setLosingBits } from "./segments.js";

// These two functions spread `successorBits` from a stride of 9 bits per decade to 10. The stride is 9 because a
// tens-digit move grows by 1 per decade. An even word starts on a decade boundary, and an odd word in mid-decade.

function spreadEvenWord(successorBits: number): number {
  return (successorBits & 0x3ff) | ((successorBits << 1) & (0x3ff << 10)) | ((successorBits << 2) & (0x1f << 20));
}

function spreadOddWord(successorBits: number): number {
  return (successorBits & 0x1f) | ((successorBits << 1) & (0x3ff << 5)) | ((successorBits << 2) & (0x3ff << 15));
}

export class Sieve {
  readonly #segments: SegmentIndex;
  readonly #moves = new MoveList();
  readonly #predecessorMasks = buildPredecessorMasks();
  readonly #winningBits = new Int32Array(4);
  /** Two four-word bitmasks of moves below 100: the block's, then the segment's. */
  readonly #shortMoves = new Int32Array(8);
  /** Every position below `solvedEnd` is solved, and `losingCount` of them are losing. */
  #solvedEnd = 0;
  #losingCount = 0;

  constructor(segments: SegmentIndex) {
    this.#segments = segments;
  }

  clear(): void {
    this.#solvedEnd = 0;
    this.#losingCount = 0;
  }

  solveNextSegment(upTo: number): number {
    const segments = this.#segments;
    const segment = (this.#solvedEnd / SEGMENT_SIZE) | 0;
    const start = segment * SEGMENT_SIZE;
    if (this.#solvedEnd === start) {
      segments.reserveCapacity();
      segments.storeSegment(segment, this.#losingCount);
    }
    const bitIndex = segments.getBitOffset(segment);
    const end = this.#solveSegment(
      segment,
      bitIndex,
      (this.#solvedEnd - start) | 0,
      Math.min(upTo - start, SEGMENT_SIZE - 1) | 0,
    );
    this.#solvedEnd =
      start +
      (getLosingBit(segments.losingBits, bitIndex)
        ? segments.storeRamp(segment, this.#losingCount) * SEGMENT_SIZE
        : end);
    return this.#solvedEnd;
  }

  /**
   * Solves `segment` from `offset` to the end of the block or ramp that contains offset `last`, and returns that end
   * offset.
   */
  #solveSegment(segment: number, bitIndex: number, offset: number, last: number): number {
    const { losingBits } = this.#segments;
    this.#moves.listMoves(this.#segments, segment);
    const shortMoves = this.#shortMoves.fill(0);
    for (let prefix = segment; prefix > 0; prefix = (prefix / 10) | 0) {
      addPosition(shortMoves, 4, prefix % 10);
      addPosition(shortMoves, 4, prefix % 100);
    }
    while (offset <= last) {
      const thousandsDigit = (offset / 1000) | 0;
      const hundredsDigit = ((offset / 100) | 0) % 10;
      for (let word = 0; word < 4; word++) shortMoves[word] = shortMoves[word + 4] as number;
      addPosition(shortMoves, 0, thousandsDigit);
      addPosition(shortMoves, 0, (segment % 10) * 10 + thousandsDigit);
      addPosition(shortMoves, 0, hundredsDigit);
      addPosition(shortMoves, 0, thousandsDigit * 10 + hundredsDigit);
      this.#findCrossBlockWins(losingBits, offset, thousandsDigit, hundredsDigit);
      // 0 is not a position, so it must not start a ramp.
      if ((segment | offset) === 0) addPosition(this.#winningBits, 0, 0);
      this.#solveBlock(losingBits, bitIndex + offset, hundredsDigit);
      offset +=
        hundredsDigit > 0 || !getLosingBit(losingBits, bitIndex + offset)
          ? 100
          : thousandsDigit > 0
            ? 1000
            : SEGMENT_SIZE;
    }
    return offset;
  }

  /** Sets `#winningBits` to the positions of the block at `offset` that have a losing successor in an earlier block. */
  #findCrossBlockWins(losingBits: DataView, offset: number, thousandsDigit: number, hundredsDigit: number): void {
    const { entries, constantEnd, listEnd } = this.#moves;
    let winningBits0 = 0;
    let winningBits1 = 0;
    let winningBits2 = 0;
    let winningBits3 = 0;
    // Skips the first tens-digit move, the tens digit alone, whose successor is always in the same block.
    for (let entryIndex = constantEnd + FIELD_COUNT; entryIndex < listEnd; entryIndex += FIELD_COUNT) {
      const successorIndex =
        ((entries[entryIndex] as number) + offset - getDigitTerm(entries, entryIndex, thousandsDigit, hundredsDigit)) |
        0;
      winningBits0 |= getLosingBits(losingBits, successorIndex);
      winningBits1 |= getLosingBits(losingBits, successorIndex + 23);
      winningBits2 |= getLosingBits(losingBits, successorIndex + 45);
      winningBits3 |= getLosingBits(losingBits, successorIndex + 68);
    }
    winningBits0 = spreadEvenWord(winningBits0);
    winningBits1 = spreadOddWord(winningBits1);
    winningBits2 = spreadEvenWord(winningBits2);
    winningBits3 = spreadOddWord(winningBits3);
    for (let entryIndex = 0; entryIndex < constantEnd; entryIndex += FIELD_COUNT) {
      const digitTerm = getDigitTerm(entries, entryIndex, thousandsDigit, hundredsDigit);
      const successorIndex = ((entries[entryIndex] as number) + offset - digitTerm) | 0;
      winningBits0 |= getLosingBits(losingBits, successorIndex);
      // From the other three words, a move below WORD_SIZE stays inside the block.
      if ((entries[entryIndex + 1] as number) + digitTerm < WORD_SIZE) continue;
      winningBits1 |= getLosingBits(losingBits, successorIndex + 25);
      winningBits2 |= getLosingBits(losingBits, successorIndex + 50);
      winningBits3 |= getLosingBits(losingBits, successorIndex + 75);
    }
    const winningBits = this.#winningBits;
    winningBits[0] = winningBits0;
    winningBits[1] = winningBits1;
    winningBits[2] = winningBits2;
    winningBits[3] = winningBits3;
  }

  /**
   * Solves the block at `bitIndex`. This is the only serial step: the lowest unresolved position is losing, and all
   * its predecessors are winning.
   */
  #solveBlock(losingBits: DataView, bitIndex: number, hundredsDigit: number): void {
    const predecessorMasks = this.#predecessorMasks;
    const moves0 = this.#shortMoves[0] as number;
    const moves1 = this.#shortMoves[1] as number;
    const moves2 = this.#shortMoves[2] as number;
    const moves3 = this.#shortMoves[3] as number;
    // `winningBits0` is the current word, and the others are the words after it.
    let winningBits0 = this.#winningBits[0] as number;
    let winningBits1 = this.#winningBits[1] as number;
    let winningBits2 = this.#winningBits[2] as number;
    let winningBits3 = this.#winningBits[3] as number;
    let blockLosingCount = 0;
    for (let wordIndex = 0; wordIndex < 4; wordIndex++) {
      const firstMaskIndex = getMaskIndex(hundredsDigit, wordIndex * WORD_SIZE) + wordIndex;
      let unresolvedBits = ~winningBits0 & WORD_MASK;
      let wordLosingBits = 0;
      while (unresolvedBits !== 0) {
        const bit = unresolvedBits & -unresolvedBits;
        const losingIndex = 31 - Math.clz32(bit);
        const carry = WORD_SIZE - losingIndex;
        const maskIndex = firstMaskIndex + (losingIndex << 2);
        wordLosingBits |= bit;
        blockLosingCount++;
        unresolvedBits &= ~((moves0 << losingIndex) | (predecessorMasks[maskIndex] as number));
        winningBits1 |= (moves0 >> carry) | (moves1 << losingIndex) | (predecessorMasks[maskIndex + 1] as number);
        winningBits2 |= (moves1 >> carry) | (moves2 << losingIndex) | (predecessorMasks[maskIndex + 2] as number);
        winningBits3 |= (moves2 >> carry) | (moves3 << losingIndex) | (predecessorMasks[maskIndex + 3] as number);
      }
      setLosingBits(losingBits, bitIndex + wordIndex * WORD_SIZE, wordLosingBits);
      winningBits0 = winningBits1;
      winningBits1 = winningBits2;
      winningBits2 = winningBits3;
    }
    this.#losingCount += blockLosingCount;
  }
}
