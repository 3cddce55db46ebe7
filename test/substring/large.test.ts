import { afterAll, describe, expect, test } from "vitest";
import { TakeSubstringGame } from "winning-move";
import {
  ARRAY_TYPES,
  BACKENDS,
  CHUNK_ROWS,
  computeChecksum,
  expectSameElements,
  fc,
  TABLE_CHECKSUM,
} from "../support/checks";
import { computeNaiveTable, listMovesByDivision, listMovesBySlicing } from "../support/naive";
// From a brute-force solver that keeps one bit for every position up to 10¹⁰.
import largeAnswers from "./large-answers.tsv?raw";

const expected = computeNaiveTable(1e7, listMovesByDivision);
const referenceRows = largeAnswers
  .trim()
  .split("\n")
  .slice(1)
  .map((row) => row.split("\t").map(Number));

const nearPowerOfTenMultiple = fc
  .tuple(fc.integer({ min: 1, max: 3e9 }), fc.integer({ min: 2, max: 9 }), fc.integer({ min: -1, max: 1 }))
  .map(([n, zeros, offset]) => Math.ceil(n / 10 ** zeros) * 10 ** zeros + offset);
const anyPosition = fc.oneof(
  fc.integer({ min: 1, max: 3e9 }),
  nearPowerOfTenMultiple,
  nearPowerOfTenMultiple,
  fc.constantFrom(1, 1e6, 1e6 + 100, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 239, 1e10),
);

describe.each(BACKENDS)("above 1,000,000 on %s", (backend) => {
  const game = new TakeSubstringGame({ backend, limit: 1e10 });
  afterAll(() => TakeSubstringGame.clearCache());

  test("every n to 10⁷ matches a naive solver, by range, by single call and by losingPositions", () => {
    expectSameElements(game.winningMoveRange(1, 1e7), expected.subarray(1));
    expectSameElements(
      expected.map((_, n) => (n ? game.winningMove(n) : -1)),
      expected,
    );
    const losingPositions = [...game.losingPositions(1, 1e7)];
    expect(losingPositions.every((n, index) => expected[n] === -1 && n > (losingPositions[index - 1] ?? 0))).toBe(true);
    expect(losingPositions).toHaveLength(220_213 + Number(expected[1e7] === -1));
  });

  test("a batch is correct when memory grows between validation and evaluation", async () => {
    TakeSubstringGame.clearCache();
    const before = game.table();
    // The table needs no growth, so all of it comes in the batch.
    const mixed = Array(40)
      .fill([[239, 9], ...referenceRows.filter(([n]) => n < 1e9), [566, 66]])
      .flat();
    const positions = Int32Array.from(mixed, ([n]) => n);
    expect([...game.winningMoveBatch(positions, positions)]).toEqual(mixed.map(([, answer]) => answer));
    expectSameElements(game.table(), before);
    expectSameElements(game.winningMoveBatch(before.map((_, n) => n).subarray(1)), before.subarray(1));
    expect(await computeChecksum(before.subarray(1))).toBe(TABLE_CHECKSUM);
  });

  test("single lookups stay correct as the table fills, memory grows and the cache is cleared", () => {
    const expectLookups = (last) => {
      const positions = Int32Array.from({ length: 3000 }, (_, row) => 1 + ((row * 7919) % last));
      const answers = positions.map((n) => game.winningMove(n));
      expectSameElements(
        answers,
        positions.map((n) => expected[n]),
      );
    };
    TakeSubstringGame.clearCache();
    expectLookups(50_000);
    game.table();
    expectLookups(1e6);
    game.winningMove(2e8);
    expectLookups(1e6);
    TakeSubstringGame.clearCache();
    expectLookups(1e6);
  });

  test("the brute-force answers up to 10¹⁰", () => {
    const answers = referenceRows.map(([, answer]) => answer);
    expect(referenceRows.map(([n]) => game.winningMove(n))).toEqual(answers);
    expect([...game.winningMoveBatch(Float64Array.from(referenceRows, ([n]) => n))]).toEqual(answers);
    expect([...game.winningMoveBatch(BigUint64Array.from(referenceRows, ([n]) => BigInt(n)))]).toEqual(answers);
    expect(referenceRows.map(([n]) => game.winningMoveRange(n, n)[0])).toEqual(answers);
    expect(referenceRows.map(([n]) => game.allWinningMoves(n)[0] ?? -1)).toEqual(answers);
  });

  test("the counts of losing positions up to 10¹⁰ are the known ones", () => {
    let count = 0;
    const counts = [7, 8, 9, 10].map((power) => {
      for (const _ of game.losingPositions(count ? 10 ** (power - 1) : 1, 10 ** power - 1)) count++;
      return count;
    });
    expect(game.listLosingPositions(2e9, 1e10).at(-1)).toBe(9e9);
    expect(counts).toEqual([220_213, 539_127, 5_958_309, 28_851_128]);
    expect([7, 8, 9, 10].map((power) => game.countLosingPositions(1, 10 ** power - 1))).toEqual(counts);
  });

  test("countLosingPositions and nthLosingPosition agree with the iterator on any range", async () => {
    const property = fc.property(anyPosition, fc.nat(30_000), (first, extraLength) => {
      const last = Math.min(first + extraLength, 1e10);
      const losingPositions = [...game.losingPositions(first, last)];
      const before = first > 1 ? game.countLosingPositions(1, first - 1) : 0;
      expect(game.countLosingPositions(first, last)).toBe(losingPositions.length);
      expectSameElements(
        losingPositions.map((_, index) => game.nthLosingPosition(before + index + 1)),
        losingPositions,
      );
    });
    await fc.assert(property, { numRuns: 300 });
    expect(game.nthLosingPosition(28_851_128)).toBe(9e9);
    expect(() => game.nthLosingPosition(28_851_129)).toThrow(/from 1 to 28851128/);
  });

  test("ranges, batches and single calls agree with the other backend, at the boundaries of segments and ramps", async () => {
    const other = new TakeSubstringGame({ backend: backend === "js" ? "wasm" : "js", limit: 1e10 });
    const property = fc.property(anyPosition, fc.nat(12_000), fc.nat(12_000), (middle, below, above) => {
      const [first, last] = [Math.max(middle - below, 1), Math.min(middle + above, 1e10)];
      const expected = other.winningMoveRange(first, last);
      const positions = Float64Array.from(expected, (_, row) => first + row);
      expectSameElements(game.winningMoveRange(first, last), expected);
      expectSameElements(game.winningMoveBatch(positions), expected);
      expect(game.winningMove(middle)).toBe(expected[middle - first]);
    });
    await fc.assert(property, { numRuns: 300 });
  });

  test("every array type gives the same answers, with small and large rows mixed", async () => {
    const sample = await fc.sample(fc.oneof(anyPosition, fc.integer({ min: 1, max: 1_000_200 })), 9000);
    for (const [Type, max, toElement = Number] of ARRAY_TYPES) {
      const positions = sample.map((n) => 1 + ((n - 1) % Math.min(max, 1e10)));
      const expected = positions.map((n) => game.winningMove(n));
      for (const length of [1, 63, 64, CHUNK_ROWS, CHUNK_ROWS + 1, 9000]) {
        expectSameElements(
          game.winningMoveBatch(Type.from(positions.slice(0, length), toElement)),
          expected.slice(0, length),
        );
      }
    }
  });

  test("around any losing position, and around 2³¹ and 2³², every method follows the rules", async () => {
    const largeLosingPosition = fc
      .integer({ min: 1e6, max: 3e9 })
      .map((n) => game.losingPositions(n, 1e10).next().value);
    const start = fc.oneof(largeLosingPosition, fc.constantFrom(1e6, 2 ** 31, 2 ** 32, 1e10 - 20));
    const property = fc.property(start, (middle) => {
      const positions = Array.from({ length: 41 }, (_, index) => middle - 20 + index);
      const answers = positions.map((n) => {
        const winning = listMovesBySlicing(n).filter((move) => game.winningMove(n - move) === -1);
        return winning.length ? Math.min(...winning) : -1;
      });
      expect([...game.winningMoveRange(middle - 20, middle + 20)]).toEqual(answers);
      expect([...game.winningMoveBatch(positions)]).toEqual(answers);
      expect([...game.losingPositions(middle - 20, middle + 20)]).toEqual(positions.filter((_, i) => answers[i] < 0));
    });
    await fc.assert(property, { numRuns: 300 });
  });

  test("the answers survive clearCache after memory has grown", () => {
    TakeSubstringGame.clearCache();
    expectSameElements(game.winningMoveRange(1, 2e6), expected.subarray(1, 2e6 + 1));
  });

  test("a limit applies only to its own instance", () => {
    const lower = new TakeSubstringGame({ backend, limit: 1_500_000 });
    expect(lower.winningMove(1_500_000)).toBe(expected[1_500_000]);
    expect(() => lower.winningMove(1_500_001)).toThrow(/1500000 \(the limit option/);
    // Positions above the limit may be solved already, or not yet.
    for (const solvedUpTo of [1, 1e7]) {
      TakeSubstringGame.clearCache();
      game.winningMove(solvedUpTo);
      const losingPositions = [...expected.subarray(0, 1_500_001).keys()].filter((n) => n > 0 && expected[n] === -1);
      expect(lower.nthLosingPosition(losingPositions.length)).toBe(losingPositions.at(-1));
      expect(() => lower.nthLosingPosition(losingPositions.length + 1)).toThrow(/up to 1500000 \(the limit option/);
    }
    expect(() => game.winningMove(1e10 + 1)).toThrow(RangeError);
  });

  test("a range too long for one array is rejected, with the limit", () => {
    const requestTooLongRange = () => game.winningMoveRange(1, 100_000_001);
    expect(requestTooLongRange).toThrow(RangeError);
    expect(requestTooLongRange).toThrow("at most 100000000");
  });
});
