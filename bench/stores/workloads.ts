// Workloads on 1,000,000 rows of real stores.

import { CountGame, TakeSubstringGame } from "winning-move";
import { createCountWorkload } from "../workloads/counts.js";
import { generateCountQueries } from "../workloads/inputs.js";
import { createPositionWorkload, generatePositionsAndAnswers, INVALID_ANSWER } from "../workloads/positions.js";
import { createFillWorkload, createOutput, describePosition, type Workload } from "../workloads/workload.js";
import type { ColumnFactory, ColumnValues } from "./columns.js";

const ROW_COUNT = 1e6;

export const GAME_WITH_NULLS = new TakeSubstringGame({ invalidAnswer: INVALID_ANSWER });

export const toNullable = (answer: number): number | null => (answer === INVALID_ANSWER ? null : answer);

/** Each position that is a multiple of `nullEvery` is null. `convert` is timed with the batch. */
export async function createStoreBatch<Source>(
  createSource: (positions: Int32Array) => Source | Promise<Source>,
  nullEvery?: number,
  convert = (source: Source): ColumnValues => source as ColumnValues,
): Promise<Workload> {
  const game = nullEvery ? GAME_WITH_NULLS : new TakeSubstringGame();
  const source = await createSource(generatePositionsAndAnswers(ROW_COUNT, nullEvery)[0]);
  const createLoop = (_: Int32Array, out: Int32Array) => () => game.winningMoveBatch(convert(source), out);
  return createPositionWorkload(ROW_COUNT, createLoop, undefined, nullEvery);
}

/** Times `computeResult`, on a source with 1% nulls. `getCells` runs only in the check. */
export async function createRoundTrip<Source, Result>(
  createSource: (positions: Int32Array) => Source | Promise<Source>,
  computeResult: (source: Source) => Result | Promise<Result>,
  getCells: (result: Result) => Iterable<unknown> | null | undefined,
): Promise<Workload> {
  const [positions, answers] = generatePositionsAndAnswers(ROW_COUNT, 100);
  const [source, expected] = [await createSource(positions), Array.from(answers, toNullable)];
  let result: Result;
  const run = async (): Promise<void> => {
    result = await computeResult(source);
  };
  const describeQuery = (row: number): string => describePosition(positions[row]);
  const check = (): void => createFillWorkload([...(getCells(result) ?? [])], expected, describeQuery, run).check();
  return { run, check, isAsync: true };
}

export async function createStoreCounts(create: ColumnFactory): Promise<Workload> {
  const [queries, game, out] = [generateCountQueries(ROW_COUNT), new CountGame(), createOutput(ROW_COUNT)];
  const [adds, goals, nexts] = [await create(queries.maxAdd), await create(queries.goal), await create(queries.next)];
  return createCountWorkload(queries, out, () => game.howManyBatch(adds, goals, nexts, out));
}
