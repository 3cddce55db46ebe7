// The JS implementation of assembly/strongest/, whose memory.ts defines entries and keys. It solves one position at a
// time.

import { MOVE_BITS, MOVE_MASK, NO_WIN, TABLE_LIMIT } from "../../../assembly/constants.js";
import type { Chunk } from "../../batch/chunk.js";
import { BlockMoves, lookUpChunk } from "../tables/js.js";
import type { Field, TableKernel } from "../tables/solver.js";

function getWinEntry(keys: Uint16Array, n: number, move: number): number {
  return ((keys[n - move] as number) << MOVE_BITS) | move;
}

function getDelayScore(entries: Int32Array, n: number, move: number): number {
  return ((entries[n - move] as number) | MOVE_MASK) - move;
}

export class JsStrongestKernel implements TableKernel {
  readonly entries = new Int32Array(TABLE_LIMIT + 100);
  readonly #keys = new Uint16Array(TABLE_LIMIT + 100);
  readonly #blockMoves = new BlockMoves();
  readonly #misere: boolean;
  #lastLosingPosition = 0;

  constructor(misere: boolean) {
    this.#misere = misere;
  }

  fill(first: number, end: number): void {
    this.#keys.fill(NO_WIN, first, end);
    if (first === 0) {
      // Positions 1 to 9 have no move. The entry of 0 is a sentinel, so that subtracting n from n is never selected.
      this.#keys.fill(this.#misere ? NO_WIN : 1, 1, 10);
      this.entries[0] = -1;
    }
    for (let block = (first / 100) | 0; block * 100 < end; block++) this.#fillBlock(block);
  }

  evaluateChunk(chunk: Chunk, field: Field): Int32Array {
    return lookUpChunk(this.entries, chunk, field);
  }

  #fillBlock(block: number): void {
    const { entries } = this;
    const keys = this.#keys;
    const first = block * 100;
    const rampEntry = Math.min(
      getWinEntry(keys, first, first % 1000),
      getWinEntry(keys, first, first % 10_000),
      getWinEntry(keys, first, first % 100_000),
    );
    // A ramp contains no losing position, so only moves of at least `first - lastLosingPosition` can win.
    this.#blockMoves.listMoves(block, rampEntry >> MOVE_BITS < NO_WIN ? first - this.#lastLosingPosition : 0);
    const { moves, constantMoveCount, moveCount } = this.#blockMoves;
    for (let tens = block === 0 ? 1 : 0; tens < 10; tens++) {
      for (let units = 0, n = first + tens * 10; units < 10; units++, n++) {
        let entry = Math.min((rampEntry + n - first) | 0, getWinEntry(keys, n, n - first), getWinEntry(keys, n, units));
        for (let moveIndex = 0; moveIndex < moveCount; moveIndex++) {
          entry = Math.min(
            entry,
            getWinEntry(keys, n, (moves[moveIndex] as number) + (moveIndex < constantMoveCount ? 0 : tens)),
          );
        }
        if (entry >> MOVE_BITS < NO_WIN) entries[n] = entry;
        else this.#solveLosingPosition(n, tens);
      }
    }
  }

  #solveLosingPosition(n: number, tens: number): void {
    const { entries } = this;
    const { moves, constantMoveCount, moveCount } = this.#blockMoves;
    entries[n] = -1; // gives the move 0 the lowest score
    let maxScore = -1;
    for (let modulus = 10; modulus <= n; modulus *= 10)
      maxScore = Math.max(maxScore, getDelayScore(entries, n, n % modulus));
    for (let moveIndex = 0; moveIndex < moveCount; moveIndex++) {
      maxScore = Math.max(
        maxScore,
        getDelayScore(entries, n, (moves[moveIndex] as number) + (moveIndex < constantMoveCount ? 0 : tens)),
      );
    }
    const entry = (maxScore ^ MOVE_MASK) + (1 << MOVE_BITS);
    entries[n] = entry;
    this.#keys[n] = (entry >> MOVE_BITS) + 1;
    this.#lastLosingPosition = n;
  }
}
