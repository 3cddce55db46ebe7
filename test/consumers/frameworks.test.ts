// Tools that wrap or rewrite the library.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "@babel/core";
import { expect, test } from "vitest";
import { reactive, ref } from "vue";
import { CountGame, SumGame, TakeSubstringGame } from "winning-move";
import { runProgram } from "../support/packed";
import { expectWasm, IMPORT, INSTALLED, REPORT, writeConsumer } from "./consumer";

const SUM_MOVES = [
  { board: 0, move: 2 },
  { board: 1, move: 5 },
  { board: 1, move: 56 },
];

test.each([
  ["ref", (game) => ref(game).value],
  ["reactive", (game) => reactive(game)],
  ["a reactive object", (game) => reactive({ game }).game],
])("every game works inside Vue's %s", (_, wrap) => {
  expect(wrap(new TakeSubstringGame()).winningMove(239)).toBe(9);
  expect(wrap(new CountGame()).turnsLeft(3, 20, 10)).toBe(5);
  expect(wrap(new SumGame()).allWinningMoves([239, 566])).toEqual(SUM_MOVES);
});

test("the library works after Babel has compiled it to ES5", async () => {
  const localImport = IMPORT.replace("winning-move", "./compiled.mjs");
  const directory = writeConsumer("babel", {
    "report.mjs": `${localImport} console.log(await ${REPORT});`,
    "sum.mjs": `${localImport} console.log(JSON.stringify(new SumGame().allWinningMoves([239, 566])));`,
  });
  const { code } = transformSync(readFileSync(join(INSTALLED, "dist/index.js"), "utf8"), {
    cwd: import.meta.dirname,
    presets: [["@babel/preset-env", { modules: false, targets: "ie 11" }]],
  });
  writeFileSync(join(directory, "compiled.mjs"), code);
  expect(JSON.parse(runProgram(directory, "node", "sum.mjs"))).toEqual(SUM_MOVES);
  await expectWasm(runProgram(directory, "node", "report.mjs"));
});
