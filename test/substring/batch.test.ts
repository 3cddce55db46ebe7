import { beforeEach, describe, expect, test } from "vitest";
import { TakeSubstringGame } from "winning-move";
import {
  ARRAY_TYPES,
  BACKENDS,
  CHUNK_ROWS,
  catchError,
  expectSameElements,
  fc,
  INVALID_CELLS,
} from "../support/checks";

beforeEach(() => TakeSubstringGame.clearCache());

const OPERATIONS = [false, true].flatMap((misere) =>
  ["winningMove", "strongestMove", "turnsLeft", ...(misere ? [] : ["grundy"])].map((method) => ({ method, misere })),
);

/** Small positions, where normal and misère play differ, mixed with positions from the whole table. */
const getPosition = (row, max = 1e6) => 1 + (row % 5 === 0 ? row % 23 : (row * 7919) % Math.min(max, 1e6));

describe.each(BACKENDS)("on %s", (backend) => {
  describe.each(OPERATIONS)("$method in a batch (misère: $misere)", ({ method, misere }) => {
    const strict = new TakeSubstringGame({ backend, misere });
    const lenient = new TakeSubstringGame({ backend, misere, invalidAnswer: -(2 ** 31) });
    const batchMethod = `${method}Batch`;

    test("gives the single calls' answers for every array type, and in place", () => {
      for (const [Type, max, toElement = Number] of [...ARRAY_TYPES, [Array, 1e6, BigInt]]) {
        for (const length of [0, 63, 64, CHUNK_ROWS + 1]) {
          const positions = Array.from({ length }, (_, row) => getPosition(row, max));
          const column = Type.from(positions, toElement);
          const answers = strict[batchMethod](column, Type === Int32Array ? column : undefined);
          expectSameElements(answers, positions.map(strict[method], strict));
        }
      }
    });

    test.each([40, 2 * CHUNK_ROWS + 9])(
      "gives each invalid row of %i the invalidAnswer, and no other row",
      (length) => {
        for (const [Type, invalidValues] of INVALID_CELLS) {
          const toElement = Type.name.startsWith("Big") ? BigInt : Number;
          const positions = Array.from({ length }, (_, row) => getPosition(row, Type === Int16Array ? 30_000 : 1e6));
          // The second chunk has no invalid row.
          const isInvalidRow = (row) =>
            (row < CHUNK_ROWS && row % 3 === 0) || row === CHUNK_ROWS - 1 || row === length - 1;
          const column = Type.from(positions, (n, row) =>
            isInvalidRow(row) ? invalidValues[Math.floor(row / 3) % invalidValues.length] : toElement(n),
          );
          const expected = positions.map((n, row) => (isInvalidRow(row) ? -(2 ** 31) : strict[method](n)));
          const before = column.slice();
          TakeSubstringGame.clearCache();
          expectSameElements(lenient[batchMethod](column), expected);
          expect(column.every((value, row) => Object.is(value, before[row]))).toBe(true);
          if (Type === Int32Array) expectSameElements(lenient[batchMethod](column, column), expected);
        }
        expectSameElements(lenient[batchMethod](new Array(length)), Array(length).fill(-(2 ** 31)));
      },
    );

    test("names an invalid row in a second chunk, and leaves out unchanged", () => {
      const positions = new Int32Array(CHUNK_ROWS + 5).fill(239).fill(1e6 + 1, CHUNK_ROWS + 2);
      const out = new Int32Array(positions.length).fill(7);
      const error = catchError(() => strict[batchMethod](positions, out));
      expect(error).toBeInstanceOf(RangeError);
      expect(error).toMatchObject({ index: CHUNK_ROWS + 2, message: expect.stringContaining("1000001") });
      expect(out.every((value) => value === 7)).toBe(true);
    });

    test("with an invalidAnswer, still throws for any error other than an invalid row", () => {
      expect(() => lenient[method](0)).toThrow(RangeError);
      expect(() => lenient[method](239n)).toThrow(TypeError);
      expect(() => lenient[batchMethod](239)).toThrow(TypeError);
      expect(() => lenient[batchMethod]([1, null], new Int32Array(1))).toThrow(RangeError);
    });
  });

  test("only winningMoveBatch accepts positions above 1,000,000", () => {
    const game = new TakeSubstringGame({ backend, limit: 1e10, invalidAnswer: -2 });
    for (const repeatCount of [1, 100]) {
      const repeatRows = (...rows) => Array(repeatCount).fill(rows).flat();
      const rows = repeatRows(239n, null, 2_812_170_748, 1e10 + 1);
      expect([...game.winningMoveBatch(rows)]).toEqual(repeatRows(9, -2, 17_074, -2));
      expect([...game.turnsLeftBatch(rows)]).toEqual(repeatRows(63, -2, -2, -2));
      expect([...game.winningMoveBatch(Int32Array.from(repeatRows(239, -(2 ** 31))))]).toEqual(repeatRows(9, -2));
    }
    expect(() => new TakeSubstringGame({ backend, limit: 1e7 }).grundyBatch([2e6])).toThrow("whatever the limit");
  });

  test("grundyBatch throws in misère play, even with no rows", () => {
    const game = new TakeSubstringGame({ backend, misere: true, invalidAnswer: -2 });
    expect(() => game.grundyBatch([])).toThrow(/normal play.*misere/);
  });

  test.each([false, true])("listLosingPositions lists where the answer is -1 (misère: %s)", async (misere) => {
    const game = new TakeSubstringGame({ backend, misere, limit: 1e8 });
    const start = fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 2e7 }));
    const property = fc.property(start, fc.oneof(fc.nat(20), fc.nat(120_000)), (first, extraLength) => {
      const answers = game.winningMoveRange(first, first + extraLength);
      const expected = Float64Array.from(answers.keys(), (row) => first + row).filter((n) => answers[n - first] < 0);
      expectSameElements(game.listLosingPositions(first, first + extraLength), expected);
    });
    await fc.assert(property);
    expect(game.listLosingPositions(20, 21)).toEqual(Float64Array.of(20));
  });
});
