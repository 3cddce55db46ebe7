// Node's Buffer. The tests in test/batch/ also run in browsers, which have none.

import { expect, test } from "vitest";
import { CountGame, TakeSubstringGame } from "winning-move";
import { catchError } from "./support/checks";

const buffer = Buffer.from(Int32Array.of(0, 239, 566).buffer, 4);

test.each([undefined, -2])("a Buffer as a column is a TypeError, with invalidAnswer %s", (invalidAnswer) => {
  expect(() => new TakeSubstringGame({ invalidAnswer }).grundyBatch(buffer)).toThrow(TypeError);
  expect(() => new CountGame({ invalidAnswer }).howManyBatch(3, buffer, 1)).toThrow(/^goal is a Buffer/);
});

test("the view that the error shows holds the positions", () => {
  const game = new TakeSubstringGame();
  const [view] = catchError(() => game.winningMoveBatch(buffer)).message.match(/new Int32Array.*/);
  expect([...game.winningMoveBatch(new Function("buffer", `return ${view}`)(buffer))]).toEqual([9, 66]);
});

test("a plain Uint8Array is a column, and a Buffer is a valid out for grundyTable", () => {
  const game = new TakeSubstringGame();
  expect([...game.winningMoveBatch(Uint8Array.of(239))]).toEqual([9]);
  expect(game.grundyTable(Buffer.alloc(1_000_001))[239]).toBe(4);
});
