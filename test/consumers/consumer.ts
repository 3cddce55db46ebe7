// The script that every runtime runs on the installed package, and the assertions on its report.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import { computeHash } from "../../bench/workloads/workload";
import { computeSha256, GRUNDY_CHECKSUM, TABLE_CHECKSUM } from "../support/checks";
import { ROOT } from "../support/command";
import { writeFiles } from "../support/packed";

export const { temporaryDirectory, tarball, project } = inject("packed");
export const INSTALLED = join(project, "node_modules/winning-move");

export const readPage = (path) => readFileSync(join(INSTALLED, path), "utf8");

/** The code of each fenced block of `text` in `language`. */
export const extractCodeBlocks = (text, language) =>
  Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), ([, code]) => code);

export const getToolPath = (name) => join(import.meta.dirname, "node_modules/.bin", name);
export const getRootToolPath = (name) => join(ROOT, "node_modules/.bin", name);

/** Writes files to a directory of their own in the project that installed the tarball. */
export const writeConsumer = (name, files) => writeFiles(join(project, name), files);

export const IMPORT = 'import { CountGame, SumGame, TakeSubstringGame } from "winning-move";';
export const REQUIRE = 'const { CountGame, SumGame, TakeSubstringGame } = require("winning-move");';

/** An expression for a promise of the report, as JSON. */
export const REPORT = `(async () => {
  const game = new TakeSubstringGame({ limit: 2e7 });
  await game.prepare();
  let forcedWasmError;
  try { new TakeSubstringGame({ backend: "wasm" }); } catch (error) { forcedWasmError = error.message; }
  const allPositions = new Int32Array(1e6).map((_, row) => row + 1);
  const strongestPlay = [false, true].flatMap((misere) => {
    const sameBackendGame = new TakeSubstringGame({ backend: game.backend, misere });
    return [sameBackendGame.strongestMoveBatch(allPositions), sameBackendGame.turnsLeftBatch(allPositions)].map(${computeHash});
  });
  return JSON.stringify({
    backend: game.backend,
    fallbackReason: game.fallbackReason,
    forcedWasmError,
    strongestPlay,
    answers: [...game.winningMoveBatch([239, 18123352]), new CountGame().howMany(3, 20, 10)],
    counts: ["auto", game.backend].map((backend) => new CountGame({ backend }).howManyBatch(6, allPositions, 1).reduce((sum, move) => sum + move)),
    theory: [game.grundy(154168), game.turnsLeft(239), new SumGame({ backend: game.backend }).winningMove([239, 566]).move],
    ranks: [game.nthLosingPosition(19466), game.winningMoveBatch(BigInt64Array.of(BigInt(566)))[0]],
    grundy: game.grundyTable().subarray(1).join("\\n") + "\\n",
    table: game.table().subarray(1).join("\\n") + "\\n",
  });
})()`;

async function expectReport(json, expected) {
  const { table, grundy, strongestPlay, ...report } = JSON.parse(json);
  // The goals 1 to 7 give 1, 2, 3, 4, 5, 6 and -1, and the sequence repeats.
  const counts = Array(2).fill(142_857 * 20 + 1);
  expect(report).toEqual({ answers: [9, 18, 3], counts, theory: [16, 63, 2], ranks: [900_000, 66], ...expected });
  expect(strongestPlay).toEqual(inject("strongestPlay"));
  expect(await computeSha256(table)).toBe(TABLE_CHECKSUM);
  expect(await computeSha256(grundy)).toBe(GRUNDY_CHECKSUM);
}

export const expectWasm = (json) => expectReport(json, { backend: "wasm" });

export function expectFallback(json, cause) {
  const reason = expect.stringMatching(cause);
  return expectReport(json, { backend: "js", fallbackReason: reason, forcedWasmError: reason });
}
