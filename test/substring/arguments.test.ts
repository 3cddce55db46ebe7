import { describe, expect, test } from "vitest";
import { TakeSubstringGame } from "winning-move";
import {
  BACKENDS,
  CHUNK_ROWS,
  catchError,
  expectSameElements,
  INVALID_CELLS,
  NOT_NUMBERS,
  NOT_NUMERIC,
  NOT_POSITIVE_INTEGERS,
} from "../support/checks";

test.each([
  [null, TypeError],
  ["wasm", TypeError],
  [{ backend: 1 }, TypeError],
  [{ backend: "gpu" }, RangeError],
  [{ limit: "2000000" }, TypeError],
  [{ invalidAnswer: null }, TypeError],
  [{ invalidAnswer: -1 }, RangeError],
  [{ invalidAnswer: -2.5 }, RangeError],
  [{ invalidAnswer: -(2 ** 31) - 1 }, RangeError],
  [{ limit: 999_999 }, RangeError],
  [{ limit: 1e10 + 1 }, RangeError],
  [{ limit: 1e6 + 0.5 }, RangeError],
])("the options %j are rejected", (options, type) => {
  expect(() => new TakeSubstringGame(options)).toThrow(type);
});

describe.each(BACKENDS)("on %s", (backend) => {
  const game = new TakeSubstringGame({ backend });

  describe("arrays", () => {
    test("a returned array is a copy", () => {
      const table = game.table();
      expect(table.buffer.byteLength).toBe(1_000_001 * 4);
      table.fill(7);
      game.winningMoveRange(1, 300).fill(7);
      expect(game.winningMove(239)).toBe(9);
    });

    test.each([
      ["batch", 2, (out) => game.winningMoveBatch([239, 566], out)],
      ["range", 3, (out) => game.winningMoveRange(9, 11, out)],
      ["table", 1_000_001, (out) => game.table(out)],
    ])("a %s fills out, and nothing around it", (_, length, call) => {
      const exact = new Int32Array(length);
      expect(call(exact)).toBe(exact);
      expectSameElements(exact, call());

      const longer = new Int32Array(length + 2).fill(7);
      const result = call(longer.subarray(1));
      expect(result.buffer).toBe(longer.buffer);
      expectSameElements(result, exact);
      expect([longer[0], longer[length + 1]]).toEqual([7, 7]);

      expect(() => call(new Int32Array(length - 1))).toThrow(RangeError);
      for (const out of [null, [], new Uint32Array(length), { [Symbol.toStringTag]: "Int32Array", length }]) {
        expect(() => call(out)).toThrow(TypeError);
      }
    });

    test.each([3, 10_001])("out may be the %i positions themselves, but may not partly overlap them", (length) => {
      const memory = Int32Array.from({ length: length + 1 }, (_, index) => index + 1);
      const positions = memory.subarray(0, length);
      expect(() => game.winningMoveBatch(positions, memory.subarray(1))).toThrow(RangeError);
      expect(() => game.winningMoveBatch(new Uint8Array(memory.buffer, 0, 1), memory)).toThrow(RangeError);
      expectSameElements(game.winningMoveBatch(positions, positions), game.winningMoveRange(1, length));
    });

    test("an empty batch has no answers", () => {
      expect(game.winningMoveBatch([])).toEqual(new Int32Array(0));
      expect(game.winningMoveBatch(new BigInt64Array(0))).toEqual(new Int32Array(0));
    });
  });

  describe("errors", () => {
    test.each([
      ["n", (value) => game.winningMove(value)],
      ["n", (value) => game.legalMoves(value)],
      ["n", (value) => game.allWinningMoves(value)],
      ["first", (value) => game.winningMoveRange(value, 9)],
      ["last", (value) => game.winningMoveRange(1, value)],
      ["first", (value) => game.losingPositions(value, 9)],
      ["last", (value) => game.losingPositions(1, value)],
      ["first", (value) => game.listLosingPositions(value, 9)],
      ["last", (value) => game.listLosingPositions(1, value)],
      ["first", (value) => game.countLosingPositions(value, 9)],
      ["last", (value) => game.countLosingPositions(1, value)],
      ["positions in row 1", (value) => game.winningMoveBatch([1, value])],
    ])("an invalid %s is rejected at the call (%#)", (name, call) => {
      for (const value of name.includes("row") ? NOT_NUMERIC : NOT_NUMBERS)
        expect(() => call(value)).toThrow(TypeError);
      for (const value of [...NOT_POSITIVE_INTEGERS, 1e6 + 1, 2 ** 32 + 5])
        expect(() => call(value)).toThrow(RangeError);
      expect(() => call("239")).toThrow(`${name} must be an integer from 1 to 1000000, but is "239"`);
      expect(() => call(1e6 + 1)).toThrow(/limit option/);
    });

    test("a range must have first <= last", () => {
      expect(() => game.winningMoveRange(5, 4)).toThrow(RangeError);
      expect(() => game.losingPositions(5, 4)).toThrow(RangeError);
      expect(() => game.listLosingPositions(5, 4)).toThrow(RangeError);
      expect(() => game.countLosingPositions(5, 4)).toThrow(RangeError);
    });

    test("positions must be an array of numbers, with no holes", () => {
      for (const positions of [239, "239", null, {}, new Set([1]), new Array(2)]) {
        expect(() => game.winningMoveBatch(positions)).toThrow(TypeError);
      }
    });

    test.each(INVALID_CELLS)("an invalid value is found in any row of a %o, and out is unchanged", (Type, values) => {
      const toElement = Type.name.startsWith("Big") ? BigInt : Number;
      for (const invalidValue of values) {
        for (const [index, length] of [
          [2, 3],
          ...[0, 1, 2, 3, 4, 5, 6, 7, CHUNK_ROWS - 1, CHUNK_ROWS, 9000, 9002].map((invalidIndex) => [
            invalidIndex,
            9003,
          ]),
        ]) {
          const positions = Type.from({ length }, (_, row) => (row === index ? invalidValue : toElement(row + 1)));
          const out = new Int32Array(length).fill(7);
          const error = catchError(() => game.winningMoveBatch(positions, out));
          expect(error).toBeInstanceOf(["number", "bigint"].includes(typeof invalidValue) ? RangeError : TypeError);
          expect(error).toMatchObject({ index, message: expect.stringContaining(String(invalidValue)) });
          expect(out.every((value) => value === 7)).toBe(true);
        }
      }
      expect(game.winningMove(239)).toBe(9);
    });

    test("a bigint is rejected as a scalar, and accepted in a column", () => {
      expect(() => game.winningMove(239n)).toThrow("the bigint 239n");
      expect([...game.winningMoveBatch([239n, 566])]).toEqual([9, 66]);
    });

    test("nthLosingPosition rejects an invalid k, and one whose position lies above the limit", () => {
      for (const value of NOT_NUMBERS) expect(() => game.nthLosingPosition(value)).toThrow(TypeError);
      for (const value of [...NOT_POSITIVE_INTEGERS, 19_467, 2 ** 32 + 5]) {
        expect(() => game.nthLosingPosition(value)).toThrow(RangeError);
      }
      expect(game.nthLosingPosition(19_466)).toBe(900_000);
    });

    test("a negative position is not read as an unsigned one above 2³¹", () => {
      const large = new TakeSubstringGame({ backend, limit: 1e10 });
      expect(() => large.winningMoveBatch(new Int32Array(100).fill(-(2 ** 31)))).toThrow(RangeError);
    });
  });
});
