import { describe, expect, test } from "vitest";
import { CountGame, SumGame, TakeSubstringGame } from "winning-move";
import { BACKENDS, catchError, fc, NOT_POSITIVE_INTEGERS } from "../support/checks";
import { listBoardMoves, searchSum } from "../support/naive";

const createCountBoard = (maxAdd, goal, next) => ({ maxAdd, goal, next });
const countBoard = fc
  .tuple(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 12 }), fc.nat(12))
  .map(([maxAdd, goal, spokenCount]) => createCountBoard(maxAdd, goal, 1 + Math.min(spokenCount, goal)));
const arbitraryBoard = (max) => fc.oneof(fc.integer({ min: 1, max }), countBoard);

describe.each(BACKENDS)("on %s", (backend) => {
  const game = new SumGame({ backend });

  test("the examples", () => {
    expect(game.allWinningMoves([239, 566])).toEqual([
      { board: 0, move: 2 },
      { board: 1, move: 5 },
      { board: 1, move: 56 },
    ]);
    expect(game.winningMove([239, 566, createCountBoard(3, 20, 10)])).toEqual({ board: 0, move: 39 });
    expect([game.grundy([]), game.winningMove([]), game.allWinningMoves([])]).toEqual([0, null, []]);
    expect(game.winningMove([1e6, 1e6])).toBeNull();
  });

  test("a search of the whole game tree finds the same moves", async () => {
    const sums = fc.oneof(
      fc.array(arbitraryBoard(30), { maxLength: 3 }),
      fc.array(arbitraryBoard(130), { maxLength: 2 }),
    );
    const memo = new Map();
    const property = fc.property(sums, (boards) => {
      const expected = searchSum(boards, memo);
      expect(game.allWinningMoves(boards)).toEqual(expected);
      expect(game.winningMove(boards)).toEqual(expected[0] ?? null);
      expect(game.grundy(boards) === 0).toBe(expected.length === 0);
    });
    await fc.assert(property, { numRuns: 400 });
  });

  test("on large boards, the winning moves are those that leave a value of 0", async () => {
    const property = fc.property(fc.array(arbitraryBoard(1e6), { maxLength: 6 }), (boards) => {
      const expected = boards.flatMap((before, board) =>
        listBoardMoves(before).flatMap(([move, after]) =>
          game.grundy(boards.with(board, after)) ? [] : [{ board, move }],
        ),
      );
      expect(game.allWinningMoves(boards)).toEqual(expected);
    });
    await fc.assert(property);
  });

  test("one board has its own game's value", () => {
    expect(game.grundy([154_168])).toBe(new TakeSubstringGame({ backend }).grundy(154_168));
    expect(game.grundy([createCountBoard(3, 20, 10)])).toBe(new CountGame().grundy(3, 20, 10));
  });

  test("the largest counting boards are answered by formula", () => {
    const [maxAdd, goal] = [2 ** 31 - 1, Number.MAX_SAFE_INTEGER];
    expect(game.grundy([createCountBoard(maxAdd, goal, 1), 239])).toBe(maxAdd - 4);
    expect(game.allWinningMoves([createCountBoard(maxAdd, goal, 1), 239])).toEqual([{ board: 0, move: maxAdd - 4 }]);
    // From a value of 0, the only way to 4 is to wrap around the modulus.
    expect(game.allWinningMoves([createCountBoard(maxAdd, 2 ** 31, 1), 239])[0]).toEqual({
      board: 0,
      move: maxAdd - 3,
    });
    expect(game.winningMove([createCountBoard(maxAdd, goal, goal + 1)])).toBeNull();
  });

  test.each([
    [TypeError, ["239", 239n, null, undefined, [3, 20, 10], {}, createCountBoard(3, "20", 10)]],
    [
      RangeError,
      [
        ...NOT_POSITIVE_INTEGERS,
        1e6 + 1,
        createCountBoard(0, 20, 10),
        createCountBoard(2 ** 31, 20, 10),
        createCountBoard(3, 20, 22),
      ],
    ],
  ])("an invalid board is named by its index (%#)", (type, boards) => {
    for (const board of boards) {
      for (const method of ["grundy", "winningMove", "allWinningMoves"]) {
        const error = catchError(() => game[method]([239, board]));
        expect(error).toBeInstanceOf(type);
        expect(error).toMatchObject({ index: 1, message: expect.stringContaining("boards[1]") });
      }
    }
  });

  test("boards must be an array", () => {
    for (const boards of [239, "239", undefined, createCountBoard(3, 20, 10), { length: 2 ** 40 }])
      expect(() => game.grundy(boards)).toThrow(TypeError);
  });
});

test("backend is the only option", () => {
  expect(() => new SumGame({ misere: true })).toThrow(/option must be .* but is "misere"/);
  for (const options of [null, { limit: 1e7 }, { backend: 1 }]) expect(() => new SumGame(options)).toThrow(TypeError);
  expect(() => new SumGame({ backend: "gpu" })).toThrow(RangeError);
});
