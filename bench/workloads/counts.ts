// The counting game's queries.

import { type Backend, CountGame } from "winning-move";
import { createFormulaLoop } from "../baselines/bare-loops.js";
import { type CountQueries, generateCountQueries } from "./inputs.js";
import { ARRAY_CONVERTERS, type ArrayType, INVALID_ANSWER } from "./positions.js";
import { type CountMethod, computeReferenceCounts } from "./reference.js";
import { createFillWorkload, createOutput, UNWRITTEN, type Workload } from "./workload.js";

export interface CountOptions {
  arrayType?: ArrayType;
  method?: CountMethod;
  misere?: boolean;
  /** About one row in `invalidEvery` has an invalid `next` of 0. */
  invalidEvery?: number;
  /** Added to every goal. The columns are then `Float64Array`s. */
  goalOffset?: number;
  /** A scalar that replaces the `maxAdd` column. */
  maxAdd?: number;
}

export function createCountWorkload(
  queries: CountQueries,
  out: ArrayLike<number>,
  run: () => unknown,
  { method = "howMany", misere = false }: CountOptions = {},
): Workload {
  const { maxAdd, goal, next } = queries;
  const answers = computeReferenceCounts(queries, method, misere);
  const expected = answers.map((answer, row) => (next[row] ? answer : INVALID_ANSWER));
  return createFillWorkload(out, expected, (row) => `${maxAdd[row]}, ${goal[row]}, ${next[row]}`, run);
}

export function createCountBatch(backend: Backend | "auto", rowCount: number, options: CountOptions = {}): Workload {
  const { arrayType = "Int32Array", method = "howMany", misere, invalidEvery, goalOffset } = options;
  const game = new CountGame({ backend, misere, invalidAnswer: invalidEvery && INVALID_ANSWER });
  const { maxAdd, goal, next } = generateCountQueries(rowCount);
  // The JIT specializes a loop for the array types that it has seen, so `arrayType` cases first pass every type.
  if (options.arrayType) for (const convert of Object.values(ARRAY_CONVERTERS)) game.howManyBatch(3, convert(goal), 1);
  if (options.maxAdd) maxAdd.fill(options.maxAdd);
  if (invalidEvery) next.set(next.map((value, row) => ((value + row) % invalidEvery === 0 ? 0 : value)));
  const offsetGoals = goalOffset ? Float64Array.from(goal, (value) => value + goalOffset) : undefined;
  const convert = ARRAY_CONVERTERS[offsetGoals ? "Float64Array" : arrayType];
  const [adds, goals, nexts] = [options.maxAdd ?? convert(maxAdd), offsetGoals ?? convert(goal), convert(next)];
  const queries = { maxAdd, goal: offsetGoals ?? goal, next };
  if (method === "turnsLeft") {
    const turns = new Float64Array(rowCount).fill(UNWRITTEN);
    return createCountWorkload(queries, turns, () => game.turnsLeftBatch(adds, goals, nexts, turns), options);
  }
  const [out, runBatch] = [createOutput(rowCount), game[`${method}Batch`].bind(game)];
  return createCountWorkload(queries, out, () => runBatch(adds, goals, nexts, out), options);
}

export function createCountCalls(rowCount: number): Workload {
  const [game, queries, out] = [new CountGame(), generateCountQueries(rowCount), createOutput(rowCount)];
  const { maxAdd, goal, next } = queries;
  return createCountWorkload(queries, out, () => {
    for (let row = 0; row < out.length; row++) {
      out[row] = game.howMany(maxAdd[row] as number, goal[row] as number, next[row] as number);
    }
  });
}

export function createBareCounts(rowCount: number): Workload {
  const [queries, out] = [generateCountQueries(rowCount), createOutput(rowCount)];
  return createCountWorkload(queries, out, createFormulaLoop(queries.maxAdd, queries.goal, queries.next, out));
}
