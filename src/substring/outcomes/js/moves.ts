// JS implementation of assembly/outcomes/moves.ts, which defines the move base, the weights and the successor base
// index.

import { MAX_MOVES, SEGMENT_SIZE } from "../../../../assembly/constants.js";
import type { SegmentIndex } from "./segments.js";

/** Fields per move list entry: successorBase, moveBase, thousandsWeight and hundredsWeight. */
export const FIELD_COUNT = 4;

/** Returns the part of the move at `entryIndex` that `thousandsDigit` and `hundredsDigit` contribute. */
export function getDigitTerm(
  entries: Int32Array,
  entryIndex: number,
  thousandsDigit: number,
  hundredsDigit: number,
): number {
  return (
    (Math.imul(entries[entryIndex + 2] as number, thousandsDigit) +
      Math.imul(entries[entryIndex + 3] as number, hundredsDigit)) |
    0
  );
}

export class MoveList {
  readonly entries = new Int32Array(MAX_MOVES * FIELD_COUNT);
  /** The constant moves end at offset `constantEnd` of the list. The tens-digit moves follow, up to `listEnd`. */
  constantEnd = 0;
  listEnd = 0;

  /** Lists the moves of `segment`, except those whose successors all lie inside a ramp. */
  listMoves(segments: SegmentIndex, segment: number): void {
    const { entries } = this;
    let listEnd = 0;
    const addMove = (moveBase: number, thousandsWeight: number, hundredsWeight: number): void => {
      const successorBase = segments.getSuccessorBase(segment * SEGMENT_SIZE - moveBase);
      if (successorBase < 0) return;
      entries[listEnd++] = successorBase;
      entries[listEnd++] = moveBase;
      entries[listEnd++] = thousandsWeight;
      entries[listEnd++] = hundredsWeight;
    };
    const addSuffixes = (digits: number, scale: number, thousandsWeight: number, hundredsWeight: number): void => {
      for (let suffix = 0, placeValue = scale; digits > 0; digits = (digits / 10) | 0, placeValue *= 10) {
        suffix += (digits % 10) * placeValue;
        if (digits % 10 > 0) addMove(suffix, thousandsWeight, hundredsWeight);
      }
    };
    for (let prefix = segment; prefix > 0; prefix = (prefix / 10) | 0) addSuffixes(prefix, 1, 0, 0);
    addMove(0, 1, 0); // a
    addSuffixes(segment, 10, 1, 0); // …a
    addMove(0, 0, 1); // b
    addMove(0, 10, 1); // ab
    addSuffixes(segment, 100, 10, 1); // …ab
    this.constantEnd = listEnd;
    addMove(0, 0, 0); // t
    addMove(0, 0, 10); // bt
    addMove(0, 100, 10); // abt
    addSuffixes(segment, 1000, 100, 10); // …abt
    this.listEnd = listEnd;
  }
}
