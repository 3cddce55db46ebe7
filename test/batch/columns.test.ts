// What every batch of both games does with a caller's column.

import { beforeEach, describe, expect, test } from "vitest";
import { CountGame, TakeSubstringGame } from "winning-move";
import {
  ARRAY_TYPES,
  BACKENDS,
  CHUNK_ROWS,
  COUNT_SETTINGS,
  catchError,
  expectSameElements,
  fc,
  INVALID_CELLS,
} from "../support/checks";

beforeEach(() => TakeSubstringGame.clearCache());

/** Each batch takes one column: the positions, or the goals. */
const BATCHES = [
  ...BACKENDS.flatMap((backend) =>
    ["winningMove", "grundy", "turnsLeft"].map((method) => ({
      name: `${method} on ${backend}`,
      ResultClass: Int32Array,
      solveSingle: (n) => new TakeSubstringGame({ backend })[method](n),
      runBatch: (rows, invalidAnswer, out) =>
        new TakeSubstringGame({ backend, invalidAnswer })[`${method}Batch`](rows, out),
    })),
  ),
  ...BACKENDS.flatMap((backend) =>
    ["howMany", "grundy", "strongestMove", "turnsLeft"].map((method) => ({
      name: `the counting game's ${method} on ${backend}`,
      ResultClass: method === "turnsLeft" ? Float64Array : Int32Array,
      solveSingle: (goal) => new CountGame()[method](6, goal, 1),
      runBatch: (rows, invalidAnswer, out) =>
        new CountGame({ backend, invalidAnswer })[`${method}Batch`](6, rows, 1, out),
    })),
  ),
];

const createIterable = (cells, length = cells.length) => ({ length, [Symbol.iterator]: () => cells.values() });
const LONG_ROW_COUNT = 2 * CHUNK_ROWS + 3;

describe.each(BATCHES)("$name", ({ ResultClass, solveSingle, runBatch }) => {
  test("accepts an iterable with a length, and treats its nulls as invalid rows", () => {
    expect([...runBatch(createIterable([239n, null, 566, undefined]), -2)]).toEqual([
      solveSingle(239),
      -2,
      solveSingle(566),
      -2,
    ]);
    expect(catchError(() => runBatch(createIterable([239, null])))).toMatchObject({ name: "TypeError", index: 1 });
  });

  test("rejects an iterable that has no length, or whose length differs from the number of values that it yields", () => {
    for (const rows of ["239", new Set([239]), [239].values()]) expect(() => runBatch(rows, -2)).toThrow(TypeError);
    expect(() => runBatch(createIterable([239], 2), -2)).toThrow(/length must be the number of rows that it yields/);
    const infiniteIterable = { length: 2, [Symbol.iterator]: () => ({ next: () => ({ value: 239 }) }) };
    expect(() => runBatch(infiniteIterable, -2)).toThrow(/length must be the number of rows that it yields/);
  });

  test.each([undefined, -2])("rejects an object in a cell, and leaves out unchanged (%s)", (invalidAnswer) => {
    for (const object of [{ valueOf: () => 239 }, [239], new Date(239), Object(239n), Object.create(null)]) {
      const out = new ResultClass(LONG_ROW_COUNT).fill(7);
      const error = catchError(() => runBatch([...Array(LONG_ROW_COUNT - 1).fill(239), object], invalidAnswer, out));
      expect(error).toBeInstanceOf(TypeError);
      expect(error).toMatchObject({ index: LONG_ROW_COUNT - 1, message: expect.stringContaining("cast the column") });
      expect(out.every((value) => value === 7)).toBe(true);
    }
  });

  test.each([undefined, -2])("rejects a column of text (%s)", (invalidAnswer) => {
    for (const text of ["239", " 239.0 ", "-2.5e3", "23,900"]) {
      const cells = [null, "NA", Number.NaN, text, "566"];
      for (const rows of [cells, createIterable(cells), { ...cells, length: cells.length }]) {
        const error = catchError(() => runBatch(rows, invalidAnswer));
        expect(error).toBeInstanceOf(TypeError);
        expect(error).toMatchObject({ index: 3, message: expect.stringContaining("cast the column") });
      }
    }
  });

  test("treats strings as invalid rows if the column has a number, or if none is numeric", () => {
    expect([...runBatch(["566", 239], -2)]).toEqual([-2, solveSingle(239)]);
    expect([...runBatch(["566", 239n], -2)]).toEqual([-2, solveSingle(239)]);
    expect([...runBatch(["NA", null, "", "23x"], -2)]).toEqual([-2, -2, -2, -2]);
  });

  test.each([undefined, -2])("rejects an object that lacks an index, whatever its length (%s)", (invalidAnswer) => {
    for (const [json, index] of [
      ['{"length":2000000000}', 0],
      ['{"length":9007199254740991,"0":239,"2":566}', 1],
    ]) {
      expect(catchError(() => runBatch(JSON.parse(json), invalidAnswer))).toMatchObject({ name: "TypeError", index });
    }
  });

  test("treats an undefined cell of an array-like object, and an array hole, as invalid rows", () => {
    expect([...runBatch({ length: 2, 0: undefined, 1: 239 }, -2)]).toEqual([-2, solveSingle(239)]);
    expect([...runBatch(Array(2).fill(239, 1), -2)]).toEqual([-2, solveSingle(239)]);
  });

  test("leaves out unchanged if the last chunk has an invalid row, and may answer in place", () => {
    const rows = new ResultClass(LONG_ROW_COUNT).fill(239).fill(0, LONG_ROW_COUNT - 1);
    expect(catchError(() => runBatch(rows, undefined, rows)).index).toBe(LONG_ROW_COUNT - 1);
    expect(rows.lastIndexOf(239)).toBe(LONG_ROW_COUNT - 2);
    expectSameElements(runBatch(rows, -2, rows), [...Array(LONG_ROW_COUNT - 1).fill(solveSingle(239)), -2]);
  });

  test("never calls a caller's constructor, and does not corrupt the shared solver", () => {
    let constructorCallCount = 0;
    const createSubclassArray = (Type, length) =>
      new (class extends Type {
        constructor(size) {
          super(size);
          constructorCallCount++;
        }
        set() {
          throw new Error("the caller's set() was called with an internal buffer");
        }
      })(length);
    const rows = createSubclassArray(Int32Array, LONG_ROW_COUNT).fill(239).fill(0, 5, 6);
    const answers = runBatch(rows, -2, createSubclassArray(ResultClass, LONG_ROW_COUNT + 1));
    expectSameElements(answers, Array(LONG_ROW_COUNT).fill(solveSingle(239)).fill(-2, 5, 6));
    expect(constructorCallCount).toBe(2);
    expect(BACKENDS.map((backend) => new TakeSubstringGame({ backend }).winningMove(239))).toEqual([9, 9]);
  });

  test.each([566, 2 ** 40])("reads no rows from an earlier batch if an array with %i grows as it is read", (first) => {
    runBatch(Array(20).fill(first), -2);
    const rows = [first, 0];
    const get = () => {
      rows.length = 5;
      return 239;
    };
    expect([...runBatch(Object.defineProperty(rows, 1, { get }), -2)].slice(1)).toEqual([solveSingle(239)]);
  });

  test("is correct even if reading a cell runs another batch, or clears the cache", () => {
    const rows = Array(LONG_ROW_COUNT).fill(239);
    const get = () => {
      runBatch(Array(LONG_ROW_COUNT).fill(566));
      TakeSubstringGame.clearCache();
      return 239;
    };
    Object.defineProperty(rows, CHUNK_ROWS + 5, { get });
    expectSameElements(runBatch(rows), Array(LONG_ROW_COUNT).fill(solveSingle(239)));
  });

  test.each([3, LONG_ROW_COUNT])(
    "is correct if the getters of a typed array of %i rows run another batch",
    (rowCount) => {
      const addReentrantAccessors = (array) => {
        for (const key of ["length", "buffer", "byteOffset", "byteLength", "BYTES_PER_ELEMENT", "constructor", "set"]) {
          const value = array[key];
          const get = () => {
            runBatch(new Int32Array(LONG_ROW_COUNT).fill(566));
            TakeSubstringGame.clearCache();
            return value;
          };
          Object.defineProperty(array, key, { get });
        }
        return array;
      };
      const rows = addReentrantAccessors(new (class extends Int32Array {})(rowCount).fill(239));
      const out = addReentrantAccessors(new ResultClass(rowCount));
      runBatch(rows, undefined, out);
      expectSameElements([...out], Array(rowCount).fill(solveSingle(239)));
    },
  );

  test("is unaffected by an earlier, longer batch", () => {
    runBatch(Array(LONG_ROW_COUNT).fill(566));
    expect([...runBatch([null, 239, 0.5, "566"], -2)]).toEqual([-2, solveSingle(239), -2, -2]);
  });
});

test.each(COUNT_SETTINGS)(
  "the counting game's batches on $backend match its single calls, on any columns (misère: $misere)",
  async ({ backend, misere }) => {
    const game = new CountGame({ backend, misere, invalidAnswer: -2 });
    const strictGame = new CountGame({ backend, misere });
    const methods = ["howMany", "strongestMove", "turnsLeft", ...(misere ? [] : ["grundy"])];
    const edgeValues = [1, 2, 3, 20, 255, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32 + 5, 2 ** 53 - 1];
    const column = fc.constantFrom(...ARRAY_TYPES, [Array, 2 ** 53, BigInt]).chain(([Type, max, cell = Number]) => {
      const invalidCells = INVALID_CELLS.find(([Other]) => Other === Type)?.[1] ?? [0];
      const validCell = fc.constantFrom(...edgeValues.filter((value) => value <= max).map(cell));
      const cells = fc.oneof(
        { arbitrary: validCell, weight: 9 },
        { arbitrary: fc.constantFrom(...invalidCells), weight: 1 },
      );
      return fc.array(cells, { minLength: 2, maxLength: 2 }).map((values) => ({ Type, values }));
    });
    const solveQuery = (method, cells) => {
      try {
        return strictGame[method](...cells.map((cell) => (typeof cell === "bigint" ? Number(cell) : cell)));
      } catch {
        return -2;
      }
    };
    const property = fc.property(column, column, column, fc.constantFrom(...methods), (maxAdd, goal, next, method) => {
      // The second value is the only row of the second chunk.
      const columns = [maxAdd, goal, next].map(({ Type, values }) =>
        new Type(CHUNK_ROWS + 1).fill(values[0]).fill(values[1], -1),
      );
      const getChunkFirstRows = (answers) => [answers[0], answers[CHUNK_ROWS]];
      const expected = [0, CHUNK_ROWS].map((row) =>
        solveQuery(
          method,
          columns.map((cells) => cells[row]),
        ),
      );
      const answers = game[`${method}Batch`](...columns);
      expect(getChunkFirstRows(answers)).toEqual(expected);
      const runStrictBatch = () => getChunkFirstRows(strictGame[`${method}Batch`](...columns, answers.fill(7)));
      if (expected.includes(-2)) expect(catchError(runStrictBatch).index).toBe(expected.indexOf(-2) * CHUNK_ROWS);
      else expect(runStrictBatch()).toEqual(expected);
    });
    await fc.assert(property, { numRuns: 1500 });
  },
);

test.each(BACKENDS)("a later column's getter cannot overwrite an earlier column's rows, on %s", (backend) => {
  const game = new CountGame({ backend });
  class Reentrant extends Int32Array {
    get length() {
      game.howManyBatch([9, 9], [99, 99], [1, 1]);
      return super.length;
    }
  }
  expect([...game.howManyBatch(Int32Array.of(3, 5), Int32Array.of(20, 20), Reentrant.of(10, 10))]).toEqual([3, 5]);
});

test("a partial overlap is reported with both byte ranges", () => {
  const values = new Int32Array(5).fill(239);
  expect(() => new TakeSubstringGame().winningMoveBatch(values.subarray(0, 4), values.subarray(1))).toThrow(
    "out (bytes 4 to 20) partly overlaps positions (bytes 0 to 16)",
  );
});

test("turnsLeftBatch takes a Float64Array for out, which no narrower column may share", () => {
  const game = new CountGame();
  const out = new Float64Array(2);
  expect(() => game.turnsLeftBatch(1, [20, 20], 1, new Int32Array(2))).toThrow(/Float64Array/);
  expect(() => game.turnsLeftBatch(1, new Int32Array(out.buffer, 0, 2).fill(20), 1, out)).toThrow(/overlaps/);
});
