// The kernel uses floating-point division, as do some JS loops.
// Both are compared with BigInt, with a different query in every lane.

import { describe, expect, test } from "vitest";
import { CountGame } from "winning-move";
import { CHUNK_ROWS, COUNT_SETTINGS, catchError, expectSameElements, fc } from "../support/checks";

const MAX_ADD = 2 ** 31 - 1;
const MAX_GOAL = Number.MAX_SAFE_INTEGER;
const INVALID = -7;

const isValidQuery = ([maxAdd, goal, next]) =>
  [maxAdd, goal, next].every((value) => Number.isSafeInteger(value) && value >= 1) && maxAdd <= MAX_ADD && next <= goal;

function solveWithBigInt(query, misere) {
  if (!isValidQuery(query)) return { howMany: INVALID, grundy: INVALID, strongestMove: INVALID, turnsLeft: INVALID };
  const [maxAdd, goal, next] = query.map(BigInt);
  const remainingCount = goal - next + (misere ? 0n : 1n);
  const remainder = Number(remainingCount % (maxAdd + 1n));
  const turnsLeft = Number(2n * (remainingCount / (maxAdd + 1n)) + (remainder > 0 ? 1n : 0n) + (misere ? 1n : 0n));
  return { howMany: remainder || -1, grundy: remainder, strongestMove: remainder || 1, turnsLeft };
}

/** For each column type, its factory and a predicate for the values that it represents exactly. */
const COLUMN_TYPES = {
  int32: [(values) => Int32Array.from(values), (value) => (value | 0) === value],
  uint32: [(values) => Uint32Array.from(values), (value) => value >>> 0 === value],
  int64: [(values) => BigInt64Array.from(values, BigInt), (value) => Number.isInteger(value)],
  float64: [(values) => Float64Array.from(values), () => true],
  plain: [(values) => values, () => true],
};
const TYPE_NAMES = Object.keys(COLUMN_TYPES);
const UNIFORM_TYPES = TYPE_NAMES.map((columnType) => [columnType, columnType, columnType]);

const getNeighbors = (value) => [value - 1, value, value + 1];
const listPowersOfTwo = (last) => Array.from({ length: last + 1 }, (_, power) => 2 ** power);
const createRangeFilter = (max) => (value) => value >= 1 && value <= max;
const MAX_ADD_VALUES = [
  ...new Set([...listPowersOfTwo(31).flatMap((power) => getNeighbors(power - 1)), 6, 48, 999, 1e9 + 6]),
].filter(createRangeFilter(MAX_ADD));

/** Queries whose remaining count is near `size` or near a multiple of maxAdd + 1, where a quotient could round wrongly. */
function createQueriesNear(size) {
  const queries = MAX_ADD_VALUES.flatMap((maxAdd) => {
    const below = size - (size % (maxAdd + 1));
    const remainingCounts = [size, below, below + maxAdd + 1].flatMap((remainingCount) => [
      ...getNeighbors(remainingCount),
      remainingCount + 2,
    ]);
    return remainingCounts.flatMap((remainingCount, index) =>
      [1, 2 + index].map((next) => [maxAdd, remainingCount + next - 1, next]),
    );
  });
  return queries.filter(isValidQuery);
}

/** A seeded order, so that neighbours differ in all three values. */
const shuffleQueries = async (queries) =>
  (await fc.sample(fc.shuffledSubarray(queries, { minLength: queries.length }), 1))[0];

describe.each(COUNT_SETTINGS)("on $backend (misère: $misere)", (options) => {
  const game = new CountGame({ ...options, invalidAnswer: INVALID });
  const strict = new CountGame(options);
  const operations = ["howMany", "strongestMove", "turnsLeft", ...(options.misere ? [] : ["grundy"])];
  const createOutput = (operation, rowCount) =>
    new (operation === "turnsLeft" ? Float64Array : Int32Array)(rowCount).fill(-99);

  /**
   * Skips queries that `columnTypes` cannot represent.
   * `staleValue` fills the buffers past the last row, where it could select the code path.
   */
  function expectExact(allQueries, columnTypes, solver = game, staleValue = 0n) {
    const queries = allQueries.filter((query) =>
      query.every((value, index) => COLUMN_TYPES[columnTypes[index]][1](value)),
    );
    const columns = columnTypes.map((columnType, index) =>
      COLUMN_TYPES[columnType][0](queries.map((query) => query[index])),
    );
    const expected = queries.map((query) => solveWithBigInt(query, options.misere));
    game.howManyBatch(...Array(3).fill(new BigInt64Array(queries.length + 3).fill(staleValue)));
    for (const operation of operations) {
      const answers = solver[`${operation}Batch`](...columns, createOutput(operation, queries.length));
      const mismatchIndex = answers.findIndex((answer, row) => answer !== expected[row][operation]);
      expect(answers[mismatchIndex], `${operation}(${queries[mismatchIndex]}) from ${columnTypes}`).toBe(
        expected[mismatchIndex]?.[operation],
      );
    }
  }

  test("at every power of two, and at the adjacent multiples of the modulus", async () => {
    for (const size of listPowersOfTwo(53)) {
      const queries = await shuffleQueries(createQueriesNear(Math.min(size, MAX_GOAL)));
      expect(queries.length).toBeGreaterThan(300);
      for (const columnTypes of UNIFORM_TYPES) expectExact(queries, columnTypes);
    }
  });

  // One large row selects another code path for its chunk, so these batches have none.
  test.each([24, 25, 31, 32])("where every row is below 2 to the %i, and close to it", async (power) => {
    const queries = await shuffleQueries([1, 2, 3, 1000].flatMap((offset) => createQueriesNear(2 ** power - offset)));
    const below = queries.filter(([, goal]) => goal < 2 ** power);
    for (const columnTypes of UNIFORM_TYPES) expectExact(below, columnTypes);
  });

  test("one row past a code path's threshold, or one invalid row, leaves the other lanes correct", () => {
    const small = Array.from({ length: 11 }, (_, row) => [2 + row, 1000 + 37 * row, 1 + 5 * row]);
    const large = [24, 25, 31, 32].flatMap((power) => getNeighbors(2 ** power).concat(2 ** power + 3)).concat(MAX_GOAL);
    const invalidValues = [0, -1, -(2 ** 31), 1.5, Number.NaN, Infinity, 2 ** 31, 2 ** 32 - 1, 2 ** 32 + 5, 2 ** 53];
    const outliers = [
      ...large.flatMap((goal) => [
        [2, goal, 1],
        [MAX_ADD, goal, 1],
        [6, goal, goal],
        [6, goal - 1, goal],
      ]),
      ...invalidValues.flatMap((value) => [
        [value, 20, 10],
        [3, value, 10],
        [3, 20, value],
        [3, value, value],
      ]),
    ];
    for (const [index, query] of outliers.entries()) {
      for (const row of [index % 4, 4 + ((index + 1) % 4), 8 + (index % 3)]) {
        for (const columnTypes of UNIFORM_TYPES) expectExact(small.with(row, query), columnTypes);
      }
    }
  });

  test("with a different type for each column", async () => {
    const sizes = [2 ** 10, 2 ** 30, 2 ** 32 - 9, 2 ** 40];
    const sets = await Promise.all(
      sizes.map(async (size) => (await shuffleQueries(createQueriesNear(size))).slice(0, 41)),
    );
    const mixes = TYPE_NAMES.flatMap((adds) =>
      TYPE_NAMES.flatMap((goals) => TYPE_NAMES.map((nexts) => [adds, goals, nexts])),
    );
    for (const columnTypes of mixes)
      for (const queries of sets) expectExact([...queries, [3, 9, 10], [0, 9, 1]], columnTypes);
  });

  test("with a scalar for a column", async () => {
    for (const size of [2 ** 10, 2 ** 30, 2 ** 32, MAX_GOAL]) {
      const [query] = await shuffleQueries(createQueriesNear(size));
      for (const [varied, step] of [
        [0, -1],
        [1, -1],
        [2, 1],
      ]) {
        const queries = Array.from({ length: 11 }, (_, row) => query.with(varied, query[varied] + step * row));
        const columns = query.with(
          varied,
          queries.map((row) => row[varied]),
        );
        for (const operation of operations) {
          const expected = queries.map((row) => solveWithBigInt(row, options.misere)[operation]);
          expect([...game[`${operation}Batch`](...columns)]).toEqual(expected);
        }
      }
    }
  });

  test("at any length, whatever an earlier batch left in the buffers", async () => {
    const queries = await shuffleQueries([5, 10, 15, 20, 22, 23].flatMap((power) => createQueriesNear(2 ** power)));
    for (const rowCount of [1, 2, 3, 4, 5, 6, 7, ...getNeighbors(CHUNK_ROWS), CHUNK_ROWS + 6]) {
      for (const columnTypes of UNIFORM_TYPES) expectExact(queries.slice(0, rowCount), columnTypes, strict, -1n);
    }
    expect(queries.length).toBeGreaterThan(CHUNK_ROWS + 6);
  });

  // Up to 8 MB of answers go through a staging buffer. A larger batch has a separate validation pass.
  test.each([
    ["howMany", 2 ** 21],
    ["howMany", 2 ** 21 + 1],
    ["turnsLeft", 2 ** 20],
    ["turnsLeft", 2 ** 20 + 1],
  ])("%sBatch of %i rows is correct, and leaves out unchanged if its last row is invalid", (operation, rowCount) => {
    const period = Array.from(
      { length: 1009 },
      (_, row) => solveWithBigInt([6, 5000, 1 + row], options.misere)[operation],
    );
    const nexts = new Int32Array(rowCount).map((_, row) => 1 + (row % period.length));
    const out = createOutput(operation, rowCount);
    const runBatch = () => strict[`${operation}Batch`](6, 5000, nexts, out);
    const expected = nexts.map((next) => period[next - 1]);
    expectSameElements(runBatch(), expected);
    nexts[rowCount - 1] = 5001;
    out.fill(-99);
    expect(catchError(runBatch).index).toBe(rowCount - 1);
    expect(out.every((answer) => answer === -99)).toBe(true);
  });
});
