// The JS implementation of assembly/grundy/, whose memory.ts defines masks. Here an int32 holds the masks of two
// positions.

import { TABLE_LIMIT } from "../../../assembly/constants.js";
import type { Chunk } from "../../batch/chunk.js";
import { BlockMoves, lookUpChunk } from "../tables/js.js";
import type { Field, TableKernel } from "../tables/solver.js";

export class JsGrundyKernel implements TableKernel {
  readonly #masks = new Uint16Array(TABLE_LIMIT + 100);
  readonly #maskPairs = new DataView(this.#masks.buffer);
  readonly entries = new Uint8Array(this.#masks.length);
  readonly #blockMoves = new BlockMoves();
  readonly #earlierPairs = new Int32Array(5);
  readonly #earlierMasks = new Uint16Array(this.#earlierPairs.buffer);

  fill(first: number, end: number): void {
    this.#masks.fill(0, first, end);
    // Positions 1 to 9 have no move. The mask of 0 is empty, so subtracting n from n has no effect.
    if (first === 0) this.#masks.fill(1, 1, 10);
    for (let block = (first / 100) | 0; block * 100 < end; block++) this.#fillBlock(block);
  }

  evaluateChunk(chunk: Chunk, field: Field): Int32Array {
    return lookUpChunk(this.entries, chunk, field);
  }

  #fillBlock(block: number): void {
    // The serial step handles one-digit moves.
    this.#blockMoves.listMoves(block, 10);
    const masks = this.#masks;
    const maskPairs = this.#maskPairs;
    const values = this.entries;
    const { moves, constantMoveCount, moveCount } = this.#blockMoves;
    const earlierPairs = this.#earlierPairs;
    const earlierMasks = this.#earlierMasks;
    const first = block * 100;
    // Only the block of TABLE_LIMIT has five digits. Its leading digit replaces a 0 in `digit3`.
    const digit0 = block % 10;
    const digit1 = ((block / 10) | 0) % 10;
    const digit2 = ((block / 100) | 0) % 10;
    const digit3 = ((block / 1000) | 0) % 10 || (block / 10_000) | 0;
    // Subtracting a suffix of three or more digits gives a multiple of 1,000, 10,000 or 100,000.
    let truncatedMasks = 0;
    for (let modulus = 1000; modulus <= first; modulus *= 10)
      truncatedMasks |= masks[first - (first % modulus)] as number;

    for (let tens = block === 0 ? 1 : 0; tens < 10; tens++) {
      const decade = first + tens * 10;
      // The union of the successor masks in earlier decades, for each pair of positions.
      let successors0 = 0;
      let successors1 = 0;
      let successors2 = 0;
      let successors3 = 0;
      let successors4 = 0;
      for (let moveIndex = 0; moveIndex < moveCount; moveIndex++) {
        const successorOffset =
          (decade - (moves[moveIndex] as number) - (moveIndex < constantMoveCount ? 0 : tens)) << 1;
        successors0 |= maskPairs.getInt32(successorOffset, true);
        successors1 |= maskPairs.getInt32(successorOffset + 4, true);
        successors2 |= maskPairs.getInt32(successorOffset + 8, true);
        successors3 |= maskPairs.getInt32(successorOffset + 12, true);
        successors4 |= maskPairs.getInt32(successorOffset + 16, true);
      }
      earlierPairs[0] = successors0;
      earlierPairs[1] = successors1;
      earlierPairs[2] = successors2;
      earlierPairs[3] = successors3;
      earlierPairs[4] = successors4;
      // The only serial step. The decade's first position is a successor of the other nine, which subtract their last
      // digit.
      let suffixMasks = truncatedMasks | (masks[first] as number);
      for (let units = 0, n = decade; units < 10; units++, n++) {
        const successors =
          suffixMasks |
          (earlierMasks[units] as number) |
          (masks[n - digit0] as number) |
          (masks[n - digit1] as number) |
          (masks[n - digit2] as number) |
          (masks[n - digit3] as number) |
          (masks[n - tens] as number);
        const mask = ~successors & (successors + 1);
        masks[n] = mask;
        values[n] = 31 - Math.clz32(mask);
        if (units === 0) suffixMasks |= mask & 0xffff;
      }
    }
  }
}
