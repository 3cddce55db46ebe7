import { expect, test } from "vitest";
import { CountGame } from "winning-move";
import { COUNT_SETTINGS } from "../support/checks";

const normal = new CountGame();
const misere = new CountGame({ misere: true });

/** Solves the game by backward induction. The result is indexed by the remaining count. */
function solveByRules(maxAdd, goal, isMisere) {
  const rows = [{ howMany: isMisere ? 0 : -1, grundy: 0, turnsLeft: 0 }];
  for (let remainingCount = 1; remainingCount <= goal; remainingCount++) {
    const moves = Array.from({ length: Math.min(maxAdd, remainingCount) }, (_, index) => index + 1);
    const winning = moves.filter((move) => rows[remainingCount - move].howMany === -1);
    const choices = winning.length > 0 ? winning : moves;
    const turns = choices.map((move) => rows[remainingCount - move].turnsLeft);
    const best = winning.length > 0 ? Math.min(...turns) : Math.max(...turns);
    let grundy = 0;
    while (moves.some((move) => rows[remainingCount - move].grundy === grundy)) grundy++;
    rows.push({ howMany: winning[0] ?? -1, grundy, strongestMove: choices[turns.indexOf(best)], turnsLeft: best + 1 });
  }
  return rows;
}

test.each(COUNT_SETTINGS)("every method follows the rules on $backend (misère: $misere)", (options) => {
  const game = new CountGame(options);
  const goal = 60;
  const nexts = Array.from({ length: goal }, (_, index) => index + 1);
  for (const maxAdd of [1, 2, 3, 4, 7, 12, 59, 60, 61]) {
    const rows = solveByRules(maxAdd, goal, game.misere);
    const getExpected = (method) => nexts.map((next) => rows[goal - next + 1][method]);
    for (const method of ["howMany", "strongestMove", "turnsLeft", ...(game.misere ? [] : ["grundy"])]) {
      expect(
        nexts.map((next) => game[method](maxAdd, goal, next)),
        method,
      ).toEqual(getExpected(method));
      expect([...game[`${method}Batch`](maxAdd, goal, nexts)], `${method}Batch`).toEqual(getExpected(method));
    }
  }
});

test("whoever says 21 loses", () => {
  expect([misere.howMany(3, 21, 1), misere.howMany(3, 21, 2), misere.howMany(3, 1, 1)]).toEqual([-1, 3, -1]);
});

test("the longest games are counted exactly", () => {
  const goal = Number.MAX_SAFE_INTEGER;
  for (const game of [normal, misere]) {
    expect([game.turnsLeft(1, goal, 1), game.turnsLeft(1, goal, 2)]).toEqual([goal, goal - 1]);
    expect(game.turnsLeftBatch(1, goal, [1, 2])).toEqual(Float64Array.of(goal, goal - 1));
  }
});

test("invalid options and queries are rejected, and so is grundy in misère play", () => {
  for (const options of [null, true, { misere: 1 }]) expect(() => new CountGame(options)).toThrow(TypeError);
  expect(() => misere.grundy(3, 20, 10)).toThrow(/normal play.*misere/);
  expect(() => misere.grundyBatch([], [], [])).toThrow(/normal play.*misere/);
  for (const method of ["grundy", "strongestMove", "turnsLeft"]) {
    expect(() => normal[method](3, 20, 21)).toThrow(RangeError);
    expect(() => normal[method]("3", 20, 10)).toThrow(TypeError);
  }
});

test.each([
  [false, 3],
  [true, 2],
])("howMany and howManyBatch work unbound (misère: %s)", (misere, answer) => {
  const game = new CountGame({ misere });
  const { howMany, howManyBatch } = game;
  expect([howMany(3, 20, 10), ...howManyBatch(3, 20, [10])]).toEqual([answer, answer]);
});

test.each([
  [false, 1],
  [true, -1],
])("a subclass has its methods called, and super follows the rule (misère: %s)", (misere, answer) => {
  const calls = [];
  class Logged extends CountGame {
    howMany(...query) {
      calls.push("one");
      return super.howMany(...query);
    }
    howManyBatch(...columns) {
      calls.push("batch");
      return super.howManyBatch(...columns);
    }
  }
  const game = new Logged({ misere });
  const answers = [game.howMany(3, 21, 1), ...game.howManyBatch(3, 21, [1]), game.strongestMove(3, 21, 1)];
  expect(answers).toEqual([answer, answer, 1]);
  expect(calls).toEqual(["one", "batch", "one"]);
});
