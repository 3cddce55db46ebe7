// Code shared by the JS implementations of assembly/grundy/ and assembly/strongest/.

import { MAX_MOVES } from "../../../assembly/constants.js";
import { type Chunk, convertToInt32 } from "../../batch/chunk.js";
import type { Field, TableKernel } from "./solver.js";

export function lookUpChunk(entries: TableKernel["entries"], chunk: Chunk, { shift, mask }: Field): Int32Array {
  const rows = convertToInt32(chunk);
  for (let row = 0; row < rows.length; row++) rows[row] = ((entries[rows[row] as number] as number) >> shift) & mask;
  return rows;
}

/**
 * The moves of a block (100 positions) that exclude the units digit. `moves[0..constantMoveCount)` are the same for
 * the whole block. The rest, up to `moveCount`, are tens-digit moves, which increase by 1 per decade.
 */
export class BlockMoves {
  readonly moves = new Int32Array(MAX_MOVES);
  constantMoveCount = 0;
  moveCount = 0;

  /**
   * Lists the moves of `block`, except those whose initial value is below `minMove`. Only the lone tens digit starts
   * at 0.
   */
  listMoves(block: number, minMove: number): void {
    this.moveCount = 0;
    for (let prefix = block; prefix > 0; prefix = (prefix / 10) | 0) this.#addSuffixes(prefix, 1, minMove);
    this.constantMoveCount = this.moveCount;
    if (minMove === 0) this.moves[this.moveCount++] = 0;
    this.#addSuffixes(block, 10, minMove);
  }

  #addSuffixes(digits: number, scale: number, minMove: number): void {
    for (let suffix = 0, placeValue = scale; digits > 0; digits = (digits / 10) | 0, placeValue *= 10) {
      suffix += (digits % 10) * placeValue;
      if (digits % 10 > 0 && suffix >= minMove) this.moves[this.moveCount++] = suffix;
    }
  }
}
