// The answers that contenders are checked against. None of them comes from the package.

import { fillRampSkipTable, fillTextbookGrundyTable } from "../baselines/textbook.js";
import type { CountQueries } from "./inputs.js";
import { computeHash } from "./workload.js";

export const TABLE_LENGTH = 1_000_001;

/** `fill` is also a contender, so its output is verified against a known `checksum`. */
function fillAndVerify<Table extends ArrayLike<number>>(
  table: Table,
  fill: (table: Table) => void,
  checksum: number,
): Table {
  fill(table);
  if (computeHash(table) !== checksum) throw new Error("the reference table is wrong");
  return table;
}

export const TABLE_CHECKSUM = 3011290285;

export const computeReferenceTable = (): Int32Array =>
  fillAndVerify(new Int32Array(TABLE_LENGTH), fillRampSkipTable, TABLE_CHECKSUM);

export const computeReferenceGrundyTable = (): Uint8Array =>
  fillAndVerify(new Uint8Array(TABLE_LENGTH), fillTextbookGrundyTable, 4135723784);

/** Every legal move from `n`, unordered, possibly with duplicates. */
function listMoves(n: number): number[] {
  const moves: number[] = [];
  for (let prefix = n; prefix > 0; prefix = Math.floor(prefix / 10)) {
    for (let bound = 10; bound <= prefix * 10; bound *= 10) {
      const move = prefix - Math.floor(prefix / bound) * bound;
      if (move > 0 && move < n) moves.push(move);
    }
  }
  return moves;
}

type GetAnswer = (n: number) => number | undefined;

/** Returns the distinct winning moves in ascending order. `getAnswer` must cover the positions below `n`. */
export function listWinningMoves(n: number, getAnswer: GetAnswer): number[] {
  const moves = listMoves(n).filter((move) => getAnswer(n - move) === -1);
  return moves.filter((move, index) => moves.indexOf(move) === index).sort((a, b) => a - b);
}

export function findWinningMove(n: number, getAnswer: GetAnswer): number {
  return listWinningMoves(n, getAnswer)[0] ?? -1;
}

/** The player who moves last wins, so a position is winning if and only if its `turnsLeft` is odd. */
function computeStrongestPlay(): Record<"strongestMove" | "turnsLeft", Int32Array> {
  const [strongestMove, turnsLeft] = [new Int32Array(TABLE_LENGTH), new Int32Array(TABLE_LENGTH)];
  for (let n = 10; n < TABLE_LENGTH; n++) {
    let bestScore = -Infinity;
    for (const move of listMoves(n)) {
      const turns = (turnsLeft[n - move] as number) + 1;
      // Any win ranks above any loss.
      const score = turns % 2 === 1 ? TABLE_LENGTH - turns : turns;
      if (score < bestScore || (score === bestScore && move > (strongestMove[n] as number))) continue;
      bestScore = score;
      strongestMove[n] = move;
      turnsLeft[n] = turns;
    }
  }
  return { strongestMove, turnsLeft };
}

/** A reference table for each method that has a batch form. */
export const REFERENCES = {
  winningMove: computeReferenceTable,
  grundy: (): Int32Array => new Int32Array(computeReferenceGrundyTable()),
  strongestMove: (): Int32Array => computeStrongestPlay().strongestMove,
  turnsLeft: (): Int32Array => computeStrongestPlay().turnsLeft,
};

/** From 100 up, docs/algorithm.md proves that misère play has the answers of normal play. */
export function computeReferenceMisereTable(): Int32Array {
  const table = computeReferenceTable().fill(0, 1, 10);
  for (let n = 10; n < 100; n++) table[n] = findWinningMove(n, (successor) => table[successor]);
  return table;
}

/** `remainder` is the remaining count modulo `maxAdd + 1`. `turns` is the turn count without that remainder. */
const COUNT_ANSWERS = {
  howMany: (remainder: number): number => remainder || -1,
  grundy: (remainder: number): number => remainder,
  strongestMove: (remainder: number): number => remainder || 1,
  turnsLeft: (remainder: number, turns: number): number => Math.sign(remainder) + turns,
};

export type CountMethod = keyof typeof COUNT_ANSWERS;

/** Uses `%`, which is exact for safe integers. */
export function computeReferenceCounts(queries: CountQueries, method: CountMethod, misere: boolean): Float64Array {
  return Float64Array.from(queries.goal, (goal, row) => {
    const remainingCount = goal - (queries.next[row] as number) + (misere ? 0 : 1);
    const modulus = (queries.maxAdd[row] as number) + 1;
    const remainder = remainingCount % modulus;
    return COUNT_ANSWERS[method](remainder, (2 * (remainingCount - remainder)) / modulus + Number(misere));
  });
}
