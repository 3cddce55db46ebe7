import { beforeEach, describe, expect, test } from "vitest";
import { TakeSubstringGame } from "winning-move";
import { BACKENDS, computeChecksum, expectSameElements, fc, TABLE_CHECKSUM } from "../support/checks";
import { computeNaiveTable, listMovesBySlicing } from "../support/naive";

const expected = computeNaiveTable(1e6);
const losingPositions = [...expected.keys()].filter((n) => n > 0 && expected[n] === -1);
const position = fc.oneof(
  fc.integer({ min: 1, max: 1e6 }),
  fc.integer({ min: 1, max: 30_000 }),
  // The boundaries of segments and ramps.
  fc
    .tuple(fc.integer({ min: 1, max: 100 }), fc.nat(2))
    .map(([segment, offset]) => Math.min(segment * 10_000 + 1 - offset, 1e6)),
);
const range = fc
  .tuple(position, fc.nat(25_000))
  .map(([first, extraLength]) => [first, Math.min(first + extraLength, 1e6)]);

beforeEach(() => TakeSubstringGame.clearCache());

describe.each(BACKENDS)("on %s", (backend) => {
  const game = new TakeSubstringGame({ backend });

  test("the examples", () => {
    const positions = [5, 10, 17, 134, 239, 566, 23_900, 1_000_000];
    expect(positions.map((n) => game.winningMove(n))).toEqual([-1, 1, -1, 1, 9, 66, -1, 100_000]);
    expect(game.legalMoves(2309)).toEqual([2, 3, 9, 23, 30, 230, 309]);
    expect(game.legalMoves(7)).toEqual([]);
    expect(game.allWinningMoves(239)).toEqual([9, 23]);
    expect(game.backend).toBe(backend);
  });

  test("the table matches a naive solver and the known checksum", async () => {
    expectSameElements(game.table(), expected);
    expect(await computeChecksum(game.winningMoveRange(1, 1e6))).toBe(TABLE_CHECKSUM);
  });

  test("single calls and a batch of every n match a naive solver", () => {
    const positions = expected.map((_, n) => n).subarray(1);
    expectSameElements(
      positions.map((n) => game.winningMove(n)),
      expected.subarray(1),
    );
    expectSameElements(game.winningMoveBatch(positions), expected.subarray(1));
  });

  test("the first queries after clearCache, which search the index and fill no table, match a naive solver", () => {
    for (let first = 1; first <= 1e6; first += 900) {
      TakeSubstringGame.clearCache();
      const last = Math.min(first + 899, 1e6);
      const positions = Int32Array.from({ length: last - first + 1 }, (_, row) => first + row);
      const answers = first % 2700 === 1 ? game.winningMoveBatch(positions) : game.winningMoveRange(first, last);
      expectSameElements(answers, expected.subarray(first, last + 1));
    }
  });

  test("the counts of losing positions are the known ones", () => {
    const counts = [1, 2, 3, 4, 5, 6].map((power) => [...game.losingPositions(1, 10 ** power - 1)].length);
    expect(counts).toEqual([9, 22, 115, 450, 1542, 19_466]);
  });

  test("any order of calls gives the same answers", async () => {
    const calls = fc.oneof(
      fc.constant(() => TakeSubstringGame.clearCache()),
      position.map((n) => () => expect(game.winningMove(n)).toBe(expected[n])),
      fc.tuple(fc.array(position, { size: "large" }), fc.constantFrom(Array, Int32Array, Float64Array)).map(
        ([positions, Type]) =>
          () =>
            expectSameElements(
              game.winningMoveBatch(Type.from(positions)),
              positions.map((n) => expected[n]),
            ),
      ),
      range.map(
        ([first, last]) =>
          () =>
            expectSameElements(game.winningMoveRange(first, last), expected.subarray(first, last + 1)),
      ),
      range.map(([first, last]) => () => {
        const all = Array.from({ length: last - first + 1 }, (_, index) => first + index);
        expectSameElements(
          [...game.losingPositions(first, last)],
          all.filter((n) => expected[n] === -1),
        );
      }),
      range.map(([first, last]) => () => {
        const count = losingPositions.filter((n) => n >= first && n <= last).length;
        expect(game.countLosingPositions(first, last)).toBe(count);
      }),
      fc
        .nat(losingPositions.length - 1)
        .map((index) => () => expect(game.nthLosingPosition(index + 1)).toBe(losingPositions[index])),
    );
    await fc.assert(
      fc.property(fc.array(calls), (sequence) => {
        TakeSubstringGame.clearCache();
        for (const call of sequence) call();
      }),
    );
  });

  test("the winning moves are the legal moves that lead to a losing position", async () => {
    const property = fc.property(position, (n) => {
      const legal = [...new Set(listMovesBySlicing(n))].sort((a, b) => a - b);
      const winning = legal.filter((move) => expected[n - move] === -1);
      expect(game.legalMoves(n)).toEqual(legal);
      expect(game.allWinningMoves(n)).toEqual(winning);
      expect(game.winningMove(n)).toBe(winning[0] ?? -1);
    });
    await fc.assert(property, { numRuns: 1000 });
  });

  test("an iterator continues after clearCache", () => {
    const visited = [];
    for (const n of game.losingPositions(1, 50_000)) {
      if (visited.push(n) % 50 === 0) TakeSubstringGame.clearCache();
    }
    expect(visited).toEqual([...game.losingPositions(1, 50_000)]);
  });
});
