import { describe, expect, test } from "vitest";
import { CountGame } from "winning-move";
import { BACKENDS, catchError, computeChecksum, fc, NOT_NUMERIC, NOT_POSITIVE_INTEGERS } from "../support/checks";
import { createWinningCountSolver } from "../support/naive";

const MAX_GOAL = Number.MAX_SAFE_INTEGER;

describe.each(BACKENDS)("on %s", (backend) => {
  const game = new CountGame({ backend });

  describe("answers", () => {
    test.each([
      [3, 20, 10, 3],
      [5, 20, 10, 5],
      [5, 20, 9, -1],
      [4, 50, 50, 1],
      [2 ** 31 - 1, 2 ** 31 - 1, 1, 2 ** 31 - 1],
      [2 ** 31 - 1, 2 ** 31, 1, -1],
      [2 ** 31 - 1, MAX_GOAL, 1, 2 ** 31 - 1],
      [1, MAX_GOAL, 2, -1],
    ])("howMany(%i, %i, %i) is %i", (maxAdd, goal, next, answer) => {
      expect(game.howMany(maxAdd, goal, next)).toBe(answer);
      expect([...game.howManyBatch(maxAdd, goal, next)]).toEqual([answer]);
    });

    test("a game-tree search finds the same move, and no other", () => {
      for (let maxAdd = 1; maxAdd <= 12; maxAdd++) {
        for (let goal = 1; goal <= 100; goal++) {
          const nexts = Array.from({ length: goal }, (_, index) => index + 1);
          const answers = nexts.map((next) => [game.howMany(maxAdd, goal, next)].filter((answer) => answer !== -1));
          expect(answers).toEqual(nexts.map(createWinningCountSolver(maxAdd, goal)));
        }
      }
    });

    test("the original ranges have the known checksum", async () => {
      const answers = new Int32Array(3_503_500);
      const nexts = Int32Array.from({ length: 1000 }, (_, index) => index + 1);
      for (let maxAdd = 2, offset = 0; maxAdd <= 8; maxAdd++) {
        for (let goal = 1; goal <= 1000; offset += goal++) {
          game.howManyBatch(maxAdd, goal, nexts.subarray(0, goal), answers.subarray(offset));
        }
      }
      expect(await computeChecksum(answers)).toBe("669e16cf7605e436b985aed7805fe1f2b8b295110d4a34ce80bd7d08474f16f1");
    });

    test("goals up to 2⁵³ agree with BigInt, also next to a multiple of the modulus", async () => {
      const query = fc.tuple(
        fc.integer({ min: 1, max: 2 ** 31 - 1 }),
        fc.integer({ min: 2 ** 32, max: MAX_GOAL }),
        fc.nat(2),
      );
      const property = fc.property(query, fc.boolean(), ([maxAdd, goal, delta], nearMultiple) => {
        const next = 1 + delta + (nearMultiple ? goal % (maxAdd + 1) : 0);
        const remainder = Number((BigInt(goal) - BigInt(next) + 1n) % (BigInt(maxAdd) + 1n));
        expect(game.howMany(maxAdd, goal, next)).toBe(remainder || -1);
      });
      await fc.assert(property, { numRuns: 5000 });
    });
  });

  describe("batches", () => {
    test("columns may be arrays of any type, or scalars", () => {
      expect([...game.howManyBatch([3, 5, 5], 20, Uint8Array.of(10, 10, 9))]).toEqual([3, 5, -1]);
      expect([...game.howManyBatch(5, Float64Array.of(20, 19), { length: 2, 0: 10, 1: 10 })]).toEqual([5, 4]);
      expect(game.howManyBatch([], 20, [])).toHaveLength(0);
    });

    test.each([BigInt64Array, BigUint64Array])("columns may be a %o, and no value is rounded into range", (Type) => {
      const goals = Type.of(0n, 20n, BigInt(MAX_GOAL)).subarray(1);
      expect([...game.howManyBatch(Type.of(3n, 1n), goals, Type.of(10n, 2n))]).toEqual([3, -1]);
      for (const invalidValue of Type.of(0n, -1n, 2n ** 53n, 2n ** 53n + 1n, 2n ** 63n + 20n)) {
        const out = Int32Array.of(7, 7);
        const error = catchError(() => game.howManyBatch(3, Type.of(20n, invalidValue), 10, out));
        expect(error).toBeInstanceOf(RangeError);
        expect(error).toMatchObject({
          index: 1,
          message: expect.stringMatching(`^goal in row 1 .* is ${invalidValue}$`),
        });
        expect([...out]).toEqual([7, 7]);
      }
    });

    test("out may be longer than needed, or a column itself", () => {
      const out = Int32Array.of(7, 7, 7);
      expect([...game.howManyBatch([3, 5], 20, 10, out)]).toEqual([3, 5]);
      expect([...out]).toEqual([3, 5, 7]);
      const next = Int32Array.of(10, 9);
      expect(game.howManyBatch(5, 20, next, next)).toBe(next);
      expect([...next]).toEqual([5, -1]);
    });

    test("an invalid row is named, and out is unchanged", () => {
      const out = Int32Array.of(7, 7);
      const error = catchError(() => game.howManyBatch(3, [20, 20], [10, 21], out));
      expect(error).toBeInstanceOf(RangeError);
      expect(error).toMatchObject({ index: 1, message: expect.stringMatching(/next in row 1 .* to 20 .* 21/) });
      expect([...out]).toEqual([7, 7]);
    });

    test("Int32Array columns are rejected exactly where single calls are", () => {
      const boundaryValues = [-(2 ** 31), -1, 0, 1, 2, 2 ** 31 - 1];
      const getResultOrErrorName = (call) => {
        try {
          return call();
        } catch (error) {
          return error.name;
        }
      };
      for (const query of boundaryValues.flatMap((a) =>
        boundaryValues.flatMap((b) => boundaryValues.map((c) => [a, b, c])),
      )) {
        const batch = getResultOrErrorName(
          () => game.howManyBatch(...query.map((value) => Int32Array.of(1, value, 1)))[1],
        );
        expect(batch, String(query)).toBe(getResultOrErrorName(() => game.howMany(...query)));
      }
    });

    test("columns and out are checked", () => {
      const shared = Int32Array.of(1, 2, 3);
      expect(() => game.howManyBatch([3], [20, 20], 10)).toThrow(RangeError);
      expect(() => game.howManyBatch([3, 3], 20, 10, new Int32Array(1))).toThrow(RangeError);
      expect(() => game.howManyBatch(3, 20, shared.subarray(0, 2), shared.subarray(1))).toThrow(RangeError);
      expect(() => game.howManyBatch("3", 20, 10)).toThrow(TypeError);
      expect(() => game.howManyBatch(3, 20, 10, [0])).toThrow(TypeError);
    });

    test("an invalid scalar is rejected even when there are no rows", () => {
      expect(() => game.howManyBatch(0, [], [])).toThrow(RangeError);
      expect(() => game.howManyBatch([], 20, 21)).toThrow(RangeError);
    });
  });

  test("a bigint is accepted in a column, and rejected as a scalar", () => {
    expect([...game.howManyBatch([3n, 5], [20, 20n], [10n, 9n])]).toEqual([3, -1]);
    expect(() => game.howManyBatch(3, [2n ** 53n + 1n], 1)).toThrow(/^goal in row 0 .* is 9007199254740993$/);
    expect(() => game.howMany(3, 20n, 10)).toThrow(TypeError);
    expect(() => game.howManyBatch(3, 20n, [10])).toThrow(TypeError);
  });

  describe.each([
    [false, 3],
    [true, 2],
  ])("with an invalidAnswer (misère: %s)", (misere, answer) => {
    const { howMany, howManyBatch } = new CountGame({ backend, misere, invalidAnswer: -7 });

    test("an invalid row gets the invalidAnswer", () => {
      for (const invalidValue of ["239", null, undefined, true, ...NOT_POSITIVE_INTEGERS, 0n]) {
        const answers = howManyBatch([invalidValue, 3, 3, 3], [20, invalidValue, 20, 20n], [10, 10, invalidValue, 10]);
        expect([...answers]).toEqual([-7, -7, -7, answer]);
      }
      const goals = Int32Array.of(9, 20, -20);
      expect([...howManyBatch(3, goals, 10, goals)]).toEqual([-7, answer, -7]);
    });

    test("any other invalid argument still throws", () => {
      expect(() => howMany(3, 20, 21)).toThrow(RangeError);
      expect(() => howManyBatch(0, [20], [10])).toThrow(/^maxAdd must/);
      expect(() => howManyBatch([3], 20, 21)).toThrow(/^next must/);
      expect(() => howManyBatch([3], [20, 20], 10)).toThrow(RangeError);
      expect(() => howManyBatch([3], 20, 10, [0])).toThrow(TypeError);
      expect(() => new CountGame({ invalidAnswer: -1 })).toThrow(/^invalidAnswer must/);
    });
  });

  describe.each(["maxAdd", "goal", "next"])("an invalid %s", (name) => {
    const createQuery = (value) => Object.values({ maxAdd: 3, goal: 20, next: 10, [name]: value });

    test.each([
      [TypeError, NOT_NUMERIC],
      [RangeError, NOT_POSITIVE_INTEGERS],
    ])("is rejected, by name", (type, values) => {
      for (const value of values) {
        const single = catchError(() => game.howMany(...createQuery(value)));
        const batch = catchError(() => game.howManyBatch(...createQuery(value).map((cell) => [cell])));
        for (const error of [single, batch]) {
          expect(error).toBeInstanceOf(type);
          expect(error.message).toContain(name);
        }
        expect(batch.index).toBe(0);
      }
    });
  });

  test("maxAdd stops at 2³¹ − 1", () => {
    expect(() => game.howMany(2 ** 31, 20, 10)).toThrow(/maxAdd .* 2147483647, but is 2147483648/);
  });
});
