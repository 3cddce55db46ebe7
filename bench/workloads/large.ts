// Queries above 1,000,000, already solved. A reference table would take minutes, so a sample of the answers is
// checked against the rules, and the checksum of all answers against the other backend's.

import { type Backend, TakeSubstringGame } from "winning-move";
import { createRandomGenerator } from "./inputs.js";
import { findWinningMove } from "./reference.js";
import { checkAnswer, computeHash, createOutput, describePosition, UNWRITTEN, type Workload } from "./workload.js";

const LIMIT = 10_000_000_000;

/** Prime, so that the sample covers every last digit. */
const SAMPLE_STEP = 499;

const createLargeGame = (backend: Backend): TakeSubstringGame => new TakeSubstringGame({ backend, limit: LIMIT });

const deriveAnswer = (game: TakeSubstringGame, n: number): number =>
  findWinningMove(n, (successor) => game.winningMove(successor));

function createSampledWorkload(
  game: TakeSubstringGame,
  out: Int32Array,
  getPosition: (row: number) => number,
  run: () => unknown,
): Workload {
  const check = (): void => {
    for (let row = 0; row < out.length; row += SAMPLE_STEP) {
      checkAnswer(describePosition(getPosition(row)), out[row], deriveAnswer(game, getPosition(row)));
    }
  };
  return { run, check, getChecksum: () => computeHash(out) };
}

export function createRange(backend: Backend, first: number, rowCount: number): Workload {
  const [game, out] = [createLargeGame(backend), createOutput(rowCount)];
  const run = (): unknown => game.winningMoveRange(first, first + rowCount - 1, out);
  return createSampledWorkload(game, out, (row) => first + row, run);
}

export function createLargeBatch(backend: Backend, max: number, rowCount: number): Workload {
  const [game, out] = [createLargeGame(backend), createOutput(rowCount)];
  const randomInteger = createRandomGenerator(361);
  const positions = new Float64Array(rowCount).map(() => randomInteger(max));
  const run = (): unknown => game.winningMoveBatch(positions, out);
  return createSampledWorkload(game, out, (row) => positions[row] as number, run);
}

/** The number of losing positions below 10, 100, … 10¹⁰. */
const LOSING_COUNTS = [9, 22, 115, 450, 1542, 19_466, 220_213, 539_127, 5_958_309, 28_851_128];

function checkLosingPosition(game: TakeSubstringGame, position: number, rank: number): void {
  if (deriveAnswer(game, position) !== -1)
    throw new Error(`it gave ${position} as losing position ${rank}, but it is a winning position`);
}

export function createCountAndNth(backend: Backend, callCount: number): Workload {
  const game = createLargeGame(backend);
  const randomInteger = createRandomGenerator(362);
  const lasts = new Float64Array(callCount).map(() => randomInteger(LIMIT));
  const firsts = lasts.map(randomInteger);
  const ranks = lasts.map(() => randomInteger(LOSING_COUNTS.at(-1) as number));
  const out = new Float64Array(2 * callCount).fill(UNWRITTEN);
  const run = (): void => {
    for (let row = 0; row < callCount; row++) {
      out[row] = game.countLosingPositions(firsts[row] as number, lasts[row] as number);
      out[callCount + row] = game.nthLosingPosition(ranks[row] as number);
    }
  };
  const countUpTo = (last: number): number => (last === 0 ? 0 : game.countLosingPositions(1, last));
  const check = (): void => {
    for (const [index, expectedCount] of LOSING_COUNTS.entries()) {
      const last = 10 ** (index + 1) - 1;
      checkAnswer(`the count from 1 to ${last}`, countUpTo(last), expectedCount);
    }
    for (const [row, rank] of ranks.entries()) {
      const [first, last, position] = [firsts[row], lasts[row], out[callCount + row]] as [number, number, number];
      checkAnswer(`the count from ${first} to ${last}`, out[row], countUpTo(last) - countUpTo(first - 1));
      checkAnswer(`the count up to losing position ${rank}`, countUpTo(position), rank);
      checkLosingPosition(game, position, rank);
    }
  };
  return { run, check, getChecksum: () => computeHash(out) };
}

/** Lists the losing positions up to `10 ** power`, which is itself a winning position. */
export function createLosingList(backend: Backend, power: number): Workload {
  const game = createLargeGame(backend);
  let losingPositions: Float64Array = new Float64Array(0);
  const run = (): void => {
    losingPositions = game.listLosingPositions(1, 10 ** power);
  };
  const check = (): void => {
    checkAnswer("the number of losing positions", losingPositions.length || UNWRITTEN, LOSING_COUNTS[power - 1]);
    if (losingPositions.some((n, row) => n <= (losingPositions[row - 1] ?? 0)))
      throw new Error("its losing positions do not ascend");
    for (let row = 0; row < losingPositions.length; row += SAMPLE_STEP)
      checkLosingPosition(game, losingPositions[row] as number, row + 1);
  };
  return { run, check, getChecksum: () => computeHash(losingPositions) };
}

/** Lower bound for `createLosingList`: allocates and fills an array of the same length. */
export function createNewArray(power: number): Workload {
  let numbers = new Float64Array(0);
  const run = (): void => {
    numbers = new Float64Array(LOSING_COUNTS[power - 1] as number).fill(1);
  };
  return { run, check: () => checkAnswer("the last entry", numbers.at(-1) ?? UNWRITTEN, 1) };
}
