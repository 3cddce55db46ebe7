// JS implementation of assembly/outcomes/ranges.ts: evaluates a range of positions from the index. It also fills the
// table, because the method of lanes.ts needs SIMD.

import { FIELD_COUNT, getDigitTerm, MoveList } from "./moves.js";
import { getRampOffset } from "./search.js";
import { findLowestSetBit, getLosingBits, type SegmentIndex } from "./segments.js";

/** Writes `length` answers `first`, `first + 1`, … from `out[start]` on, with -1 for 0. `length` must be even. */
export function fillRamp(out: Int32Array, start: number, first: number, length: number): void {
  for (let i = 0; i < length; i += 2) {
    out[start + i] = first + i;
    out[start + i + 1] = first + i + 1;
  }
  if (first === 0) out[start] = -1;
}

/**
 * Writes a decade's smallest one-digit winning moves from `out[start]` on, with -1 where there is none, and returns
 * a bitmask of the winning positions still unresolved. `window` has the losing bits from 9 positions before the
 * decade on, and `digits` has bit 9 − d set for each digit d.
 */
function evaluateDecade(out: Int32Array, start: number, window: number, digits: number): number {
  if (window & 512) {
    fillRamp(out, start, 0, 10);
    return 0;
  }
  let unresolvedBits = 0;
  for (let units = 0; units < 10; units++) {
    const winningDigits = (window >> units) & digits;
    const noWinMask = (winningDigits - 1) >> 31;
    out[start + units] = (Math.clz32(winningDigits) - 22) | noWinMask;
    unresolvedBits |= noWinMask & (1 << units);
  }
  return unresolvedBits & ~(window >> 9);
}

export class RangeWriter {
  readonly #segments: SegmentIndex;
  readonly #moves = new MoveList();
  /** For each pair of decades, a bitmask of the winning positions that have no one-digit winning move. */
  readonly #unresolvedBits = new Int32Array(5);

  constructor(segments: SegmentIndex) {
    this.#segments = segments;
  }

  /** Writes the answer for each `offset` in `segment`, from `first` to `last`, to `out[start + offset]`. */
  evaluateSegment(out: Int32Array, start: number, segment: number, first: number, last: number): void {
    const { losingBits } = this.#segments;
    const segmentBitOffset = this.#segments.getBitOffset(segment);
    if (segmentBitOffset >= 0) this.#moves.listMoves(this.#segments, segment);
    for (let offset = first - (first % 100); offset <= last; offset += 100) {
      const rampOffset = getRampOffset(losingBits, segmentBitOffset, offset, 100);
      if (rampOffset >= 0) {
        fillRamp(out, start + offset, rampOffset, 100);
      } else {
        this.#applyOneDigitMoves(out, start + offset, segmentBitOffset + offset, segment * 100 + ((offset / 100) | 0));
        this.#applyMoves(out, start + offset, offset);
      }
    }
  }

  /** Evaluates the block at `bitIndex` by its one-digit moves, which resolve most positions and need no move list. */
  #applyOneDigitMoves(out: Int32Array, start: number, bitIndex: number, blockIndex: number): void {
    const { losingBits } = this.#segments;
    let digits = 0;
    for (let prefix = blockIndex; prefix > 0; prefix = (prefix / 10) | 0) digits |= 512 >> (prefix % 10);
    for (let tens = 0, unresolvedBits = 0; tens < 10; tens++, start += 10, bitIndex += 10) {
      const window = bitIndex > 0 ? getLosingBits(losingBits, bitIndex - 9) : 0;
      const decadeUnresolvedBits = evaluateDecade(out, start, window, (digits | (512 >> tens)) & 511);
      unresolvedBits = tens & 1 ? unresolvedBits | (decadeUnresolvedBits << 10) : decadeUnresolvedBits;
      this.#unresolvedBits[tens >> 1] = unresolvedBits;
    }
  }

  /**
   * Lowers the answer of each unresolved position in the block at `offset` to its smallest winning move of 10 or
   * more.
   */
  #applyMoves(out: Int32Array, start: number, offset: number): void {
    const { losingBits } = this.#segments;
    const { entries, constantEnd, listEnd } = this.#moves;
    const unresolvedBits = this.#unresolvedBits;
    const thousandsDigit = (offset / 1000) | 0;
    const hundredsDigit = ((offset / 100) | 0) % 10;
    for (let entryIndex = 0; entryIndex < listEnd; entryIndex += FIELD_COUNT) {
      const digitTerm = getDigitTerm(entries, entryIndex, thousandsDigit, hundredsDigit);
      const move = ((entries[entryIndex + 1] as number) + digitTerm) | 0;
      if (move < 10) continue;
      const successorIndex = ((entries[entryIndex] as number) + offset - digitTerm) | 0;
      const slope = entryIndex < constantEnd ? 0 : 1;
      for (let pair = 0; pair < 5; pair++) {
        const window = getLosingBits(losingBits, successorIndex + pair * (20 - 2 * slope));
        let winningBits = ((window & 0x3ff) | ((window << slope) & 0xffc00)) & (unresolvedBits[pair] as number);
        for (; winningBits !== 0; winningBits &= winningBits - 1) {
          const bit = findLowestSetBit(winningBits);
          const outIndex = start + pair * 20 + bit;
          const candidateMove = move + (-slope & (pair * 2 + ((9 - bit) >>> 31)));
          if (candidateMove >>> 0 < (out[outIndex] as number) >>> 0) out[outIndex] = candidateMove;
        }
      }
    }
  }
}
