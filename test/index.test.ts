import { expect, test } from "vitest";
import * as library from "winning-move";

test("the package exports the three games and nothing else", () => {
  expect(Object.keys(library).sort()).toEqual(["CountGame", "SumGame", "TakeSubstringGame"]);
});

test.each(Object.entries(library))("%s rejects an unknown option, and names those allowed", (_, Game) => {
  expect(() => new Game({ misery: true })).toThrow(TypeError);
  expect(() => new Game({ misery: undefined })).toThrow(/backend.*"misery"/);
  expect(() => new Game({ backend: "gpu" })).toThrow(/^backend must/);
});

test("prepare rejects an unknown option", async () => {
  const prepared = new library.TakeSubstringGame().prepare({ upto: 5 });
  await expect(prepared).rejects.toThrow(TypeError);
  await expect(prepared).rejects.toThrow(/upTo, signal, onProgress.*"upto"/);
});

test("a game uses WASM and accepts 1,000,000 by default", () => {
  expect({ ...new library.TakeSubstringGame() }).toEqual({
    backend: "wasm",
    fallbackReason: undefined,
    limit: 1e6,
    misere: false,
  });
  expect({ ...new library.TakeSubstringGame({ backend: "js", limit: 2e6 }) }).toEqual({
    backend: "js",
    fallbackReason: undefined,
    limit: 2e6,
    misere: false,
  });
});

test("the error for a scalar bigint suggests Number()", () => {
  const [substring, count, sum] = [new library.TakeSubstringGame(), new library.CountGame(), new library.SumGame()];
  const calls = [
    () => substring.winningMove(20n),
    () => substring.turnsLeft(20n),
    () => substring.winningMoveRange(1, 20n),
    () => count.howMany(3, 20n, 10),
    () => count.howManyBatch([3, 5], 20n, 10),
    () => sum.grundy([20n]),
    () => sum.grundy([{ maxAdd: 3, goal: 20n, next: 10 }]),
  ];
  for (const call of calls) {
    expect(call).toThrow(TypeError);
    expect(call).toThrow("pass Number(20n)");
  }
  // A number is not valid as `positions` either, so there is no such hint.
  expect(() => substring.winningMoveBatch(20n)).toThrow(/an array.*20n$/);
});
