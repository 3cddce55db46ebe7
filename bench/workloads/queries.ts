// The substring game's batches and single calls, on an already solved table.

import { type Backend, TakeSubstringGame, type TakeSubstringGameOptions } from "winning-move";
import { createLookupLoop } from "../baselines/bare-loops.js";
import { generatePositions } from "./inputs.js";
import { ARRAY_CONVERTERS, type ArrayType, createPositionWorkload, INVALID_ANSWER } from "./positions.js";
import { computeReferenceMisereTable, computeReferenceTable, listWinningMoves, REFERENCES } from "./reference.js";
import { createFillWorkload, createOutput, describePosition, type Workload } from "./workload.js";

interface BatchOptions extends TakeSubstringGameOptions {
  arrayType?: ArrayType;
  method?: keyof typeof REFERENCES;
  clearsCache?: true;
  /** Each multiple of this value is missing: NaN, null or 0, depending on `arrayType`. */
  invalidEvery?: number;
}

export function createBatch(
  backend: Backend,
  rowCount: number,
  { arrayType = "Int32Array", method = "winningMove", clearsCache, invalidEvery, ...options }: BatchOptions = {},
): Workload {
  const game = new TakeSubstringGame({ backend, ...(invalidEvery && { invalidAnswer: INVALID_ANSWER }), ...options });
  const createLoop = (positions: Int32Array, out: Int32Array): (() => void) => {
    const [input, runBatch] = [ARRAY_CONVERTERS[arrayType](positions), game[`${method}Batch`].bind(game)];
    return () => {
      if (clearsCache) TakeSubstringGame.clearCache();
      runBatch(input, out);
    };
  };
  const table = options.misere ? computeReferenceMisereTable() : REFERENCES[method]();
  return createPositionWorkload(rowCount, createLoop, table, invalidEvery);
}

export function createBareBatch(rowCount: number): Workload {
  const table = computeReferenceTable();
  return createPositionWorkload(rowCount, (positions, out) => createLookupLoop(table, positions, out), table);
}

export function createBatchWithLargeRow(backend: Backend, rowCount: number, [n, answer]: [number, number]): Workload {
  const game = new TakeSubstringGame({ backend, limit: n });
  return createPositionWorkload(rowCount, (positions, out, expected) => {
    [positions[rowCount >> 1], expected[rowCount >> 1]] = [n, answer];
    return () => game.winningMoveBatch(positions, out);
  });
}

/** Solving within the loop would change how V8 compiles it, and differently for each backend. */
function createSolvedGame(backend: Backend, method: keyof typeof REFERENCES): TakeSubstringGame {
  const game = new TakeSubstringGame({ backend });
  game[`${method}Batch`](new Int32Array(10_000).fill(1_000_000));
  return game;
}

export function createSingleCalls(backend: Backend, rowCount: number, method: keyof typeof REFERENCES): Workload {
  const game = createSolvedGame(backend, method);
  const createLoop = (positions: Int32Array, out: Int32Array) => (): void => {
    for (let row = 0; row < out.length; row++) out[row] = game[method](positions[row] as number);
  };
  return createPositionWorkload(rowCount, createLoop, REFERENCES[method]());
}

/** Reduces `moves` to one number, because retaining a million arrays would time the garbage collector. */
function computeDigest(moves: number[]): number {
  let sum = 0;
  for (let index = 0; index < moves.length; index++) sum += (index + 1) * (moves[index] as number);
  return sum;
}

export function createAllWinningMoves(backend: Backend, rowCount: number): Workload {
  const [game, table] = [createSolvedGame(backend, "winningMove"), computeReferenceTable()];
  const [positions, out] = [generatePositions(rowCount), createOutput(rowCount)];
  const expected = positions.map((n) => computeDigest(listWinningMoves(n, (successor) => table[successor])));
  const run = (): void => {
    for (let row = 0; row < rowCount; row++) out[row] = computeDigest(game.allWinningMoves(positions[row] as number));
  };
  return createFillWorkload(out, expected, (row) => `the digest of ${describePosition(positions[row])}`, run);
}
