// The rules and the formulas for one query of the counting game.

import { MAX_ADD, MAX_GOAL } from "../../assembly/constants.js";
import { convertBigInt, createIntegerError, isIntegerInRange } from "../validation/errors.js";

/** Returns the count of remaining numbers modulo `maxAdd + 1`. That is the winning move, or 0 in a losing position. */
export function computeRemainder(maxAdd: number, goal: number, next: number): number {
  const remainingCount = goal - next + 1;
  const modulus = maxAdd + 1;
  // Faster than %, and as exact: below 2⁵³, a quotient cannot round up to an integer.
  return (remainingCount - Math.floor(remainingCount / modulus) * modulus) | 0;
}

/** Returns `remainder || losingAnswer`, with no branch to mispredict. */
export function replaceZero(remainder: number, losingAnswer: number): number {
  return remainder | (((remainder - 1) >> 31) & losingAnswer);
}

/**
 * The remainder takes one turn unless it is 0, and each further `maxAdd + 1` numbers take two. `misereOffset` is 1 in
 * misère play, where the loser takes one more turn to say the goal.
 */
export function computeTurnsLeft(maxAdd: number, goal: number, next: number, misereOffset: number): number {
  const remainderTurns = Math.min(computeRemainder(maxAdd, goal - misereOffset, next), 1);
  const quotient = Math.floor((goal - misereOffset - next + 1) / (maxAdd + 1));
  return remainderTurns + 2 * quotient + misereOffset;
}

export function isValidQuery(maxAdd: unknown, goal: unknown, next: unknown): boolean {
  return isIntegerInRange(maxAdd, 1, MAX_ADD) && isIntegerInRange(goal, 1, MAX_GOAL) && isIntegerInRange(next, 1, goal);
}

/** `cells` are maxAdd, goal and next. A batch passes a `nameSuffix` such as " in row 5", and only a batch accepts a bigint. */
export function createQueryError(cells: readonly unknown[], nameSuffix = ""): Error {
  const [maxAdd, goal, next] = nameSuffix ? cells.map(convertBigInt) : cells;
  if (!isIntegerInRange(maxAdd, 1, MAX_ADD))
    return createIntegerError(`maxAdd${nameSuffix}`, maxAdd, 1, MAX_ADD, "", cells[0]);
  if (!isIntegerInRange(goal, 1, MAX_GOAL))
    return createIntegerError(`goal${nameSuffix}`, goal, 1, MAX_GOAL, "", cells[1]);
  return createIntegerError(`next${nameSuffix}`, next, 1, goal, " (the goal)", cells[2]);
}
