import { beforeEach, describe, expect, test } from "vitest";
import { TakeSubstringGame } from "winning-move";
import {
  BACKENDS,
  computeChecksum,
  expectSameElements,
  fc,
  GRUNDY_CHECKSUM,
  NOT_NUMBERS,
  NOT_POSITIVE_INTEGERS,
} from "../support/checks";
import { computeNaiveTheory, listMovesBySlicing } from "../support/naive";

const NORMAL = computeNaiveTheory(1e6, false);
const MISERE = computeNaiveTheory(1e6, true);
const allPositions = Int32Array.from({ length: 1e6 }, (_, index) => index + 1);

beforeEach(() => TakeSubstringGame.clearCache());

test.each(
  [
    ["grundy", NORMAL, GRUNDY_CHECKSUM],
    ["strongestMove", NORMAL, "e52dd90f9a5769db65eac7fc79cb3f000b23c18a550d7b329192ba22422ca431"],
    ["turnsLeft", NORMAL, "a1ec47d9c081b642f04a61db207d66894b49eda0f96fbba46fb0bb2486c62934"],
    ["winningMove", MISERE, "3f7aa3e37b6aad79947c82a4d667a4f66f36eced788a60fb8caacb90c952ec41"],
    ["strongestMove", MISERE, "8a79b06666923e6b4afe7368da2e7d198f9675bfa93b244fc9a685d35a06a9d5"],
    ["turnsLeft", MISERE, "97ae4a9980a24fba832e5ba40cff2c16b5868a9c6faee8e7ed1b6ef36ce3fb7a"],
  ].map(([method, tables, expectedChecksum]) => ({
    method,
    misere: tables === MISERE,
    expected: tables[method].subarray(1),
    expectedChecksum,
  })),
)(
  "$method (misère: $misere) follows the rules for every n on both backends, and has the known checksum",
  async ({ method, misere, expected, expectedChecksum }) => {
    expect(await computeChecksum(expected)).toBe(expectedChecksum);
    for (const backend of BACKENDS) {
      TakeSubstringGame.clearCache();
      const game = new TakeSubstringGame({ backend, misere });
      expectSameElements(
        allPositions.map((n) => game[method](n)),
        expected,
      );
      TakeSubstringGame.clearCache();
      expectSameElements(game[`${method}Batch`](allPositions), expected);
    }
  },
);

describe.each(BACKENDS)("on %s", (backend) => {
  const normal = new TakeSubstringGame({ backend, limit: 1e8 });
  const misere = new TakeSubstringGame({ backend, limit: 1e8, misere: true });

  test("the Grundy table is a copy, and fills out and nothing around it", () => {
    expectSameElements(normal.grundyTable(), NORMAL.grundy);
    normal.grundyTable().fill(7);
    const longer = new Uint8Array(1_000_003).fill(99);
    expectSameElements(normal.grundyTable(longer.subarray(1)), NORMAL.grundy);
    expect([longer[0], longer.at(-1)]).toEqual([99, 99]);
    expect(() => normal.grundyTable(new Uint8Array(1e6))).toThrow(RangeError);
    for (const out of [null, [], new Int32Array(1_000_001)]) expect(() => normal.grundyTable(out)).toThrow(TypeError);
  });

  test("any order of calls, in normal and misère play, gives the same answers", async () => {
    const position = fc.oneof(fc.integer({ min: 1, max: 120 }), fc.integer({ min: 1, max: 60_000 }));
    const operation = fc.constantFrom(
      ...["winningMove", "grundy", "strongestMove", "turnsLeft"].map((method) => [normal, NORMAL, method]),
      ...["winningMove", "strongestMove", "turnsLeft"].map((method) => [misere, MISERE, method]),
    );
    const property = fc.property(fc.array(fc.tuple(operation, position, fc.nat(4))), (calls) => {
      for (const [[game, tables, method], n, clearSelector] of calls) {
        if (clearSelector === 0) TakeSubstringGame.clearCache();
        expect(game[method](n)).toBe(tables[method][n]);
      }
    });
    await fc.assert(property);
  });

  test.each(["grundy", "strongestMove", "turnsLeft"])("%s rejects an invalid n, and stops at 1,000,000", (method) => {
    for (const value of NOT_NUMBERS) expect(() => normal[method](value)).toThrow(TypeError);
    for (const value of [...NOT_POSITIVE_INTEGERS, 1e6 + 1]) expect(() => normal[method](value)).toThrow(RangeError);
    expect(() => normal[method](1e6 + 1)).toThrow(/to 1000000 .*whatever the limit.* 1000001/);
  });

  describe("misère play", () => {
    test("is an option, and has no Grundy values", () => {
      expect([normal.misere, misere.misere]).toEqual([false, true]);
      expect(() => misere.grundy(239)).toThrow(/normal play.*misere/);
      expect(() => misere.grundyTable()).toThrow(/normal play.*misere/);
      expect(() => new TakeSubstringGame({ backend, misere: "yes" })).toThrow(TypeError);
    });

    test("applies to the table and every range", () => {
      expectSameElements(misere.table(), MISERE.winningMove);
      for (let first = 1; first <= 30; first++) {
        for (let last = first; last <= 30; last++) {
          const expected = MISERE.winningMove.slice(first, last + 1);
          const losingPositions = [...expected.keys()].filter((row) => expected[row] === -1).map((row) => first + row);
          expect(misere.winningMoveRange(first, last)).toEqual(expected);
          expect([...misere.losingPositions(first, last)]).toEqual(losingPositions);
          expect(misere.countLosingPositions(first, last)).toBe(losingPositions.length);
        }
      }
    });

    test.each([5, 10_000])("applies to a batch of %i rows, of any array type and in place", (length) => {
      // The middle of the long batch has no small position.
      const positions = Array.from({ length }, (_, row) => (row > 4000 && row < 9000 ? row : 1 + ((row * 9) % 40)));
      const expected = positions.map((n) => MISERE.winningMove[n]);
      for (const Type of [Array, Uint16Array, Uint32Array, Float64Array]) {
        expectSameElements(misere.winningMoveBatch(Type.from(positions)), expected);
      }
      expectSameElements(misere.winningMoveBatch(BigInt64Array.from(positions, BigInt)), expected);
      const inPlace = Int32Array.from(positions);
      expectSameElements(misere.winningMoveBatch(inPlace, inPlace), expected);
    });

    test("applies to allWinningMoves", () => {
      for (let n = 1; n <= 300; n++) {
        const winning = listMovesBySlicing(n).filter((move) => MISERE.winningMove[n - move] === -1);
        expect(misere.allWinningMoves(n)).toEqual([...new Set(winning)].sort((a, b) => a - b));
      }
    });

    test("applies to countLosingPositions and nthLosingPosition, above 1,000,000 too", () => {
      const losingPositions = allPositions.filter((n) => MISERE.winningMove[n] === -1);
      expectSameElements(
        losingPositions.map((_, index) => misere.nthLosingPosition(index + 1)),
        losingPositions,
      );
      const count = misere.countLosingPositions(1, 1e8);
      expect(count).toBe(losingPositions.length + normal.countLosingPositions(1e6 + 1, 1e8));
      expect(misere.nthLosingPosition(count)).toBe(9e7);
      expect(() => misere.nthLosingPosition(count + 1)).toThrow(`1 to ${count}`);
      expect(misere.winningMove(18_123_352)).toBe(18);
    });
  });
});
