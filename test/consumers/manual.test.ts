// The manual's examples, as they are printed, on the tarball. The README's commands and the stores' recipes have their own tests.

import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { runProgram, runProgramWithEnv } from "../support/packed";
import { extractCodeBlocks, IMPORT, project, readPage, writeConsumer } from "./consumer";

const directory = writeConsumer("manual", {
  "orders.csv": readPage("docs/orders.csv"),
  "mine.mjs": extractCodeBlocks(readPage("docs/benchmark.md"), "js")[0],
});

const PATH = [join(project, "node_modules/.bin"), process.env.PATH].join(delimiter);
const runShell = (command) => runProgramWithEnv({ PATH }, directory, "sh", "-c", command);

/** A statement that is followed by its result: `game.winningMove(239); // 9`. */
const WITH_RESULT = /^(?!const )(.*); \/\/ (.*)$/gm;
const normalizeResult = (text) => text.replace(/\(\d+\)| /g, "");

test.each([...extractCodeBlocks(readPage("docs/api.md"), "ts"), extractCodeBlocks(readPage("README.md"), "ts")[0]])(
  "%s",
  (block) => {
    const code = block.replace(/^import .*/, "").replace(WITH_RESULT, "printResult($1);");
    writeConsumer("manual", {
      "example.mjs": `${IMPORT} import { inspect } from "node:util";
      const printResult = (result) => console.log("Result:", inspect(result, { breakLength: Infinity }));
      const game = new TakeSubstringGame();
      { ${code} }`,
    });
    const results = Array.from(runProgram(directory, "node", "example.mjs").matchAll(/^Result: (.*)/gm), ([, result]) =>
      normalizeResult(result),
    );
    // A description may follow a result, after a comma or a colon.
    const expected = Array.from(block.matchAll(WITH_RESULT), ([, , result]) =>
      normalizeResult(result.replace(/[,:] [a-z ]{3}[^\]}]*$/, "")),
    );
    expect(results).toEqual(expected);
  },
);

/** Each command of a `console` block, with all that the page shows under it. */
const CONSOLE_EXAMPLES = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .flatMap((name) => extractCodeBlocks(readPage(`docs/${name}`), "console"))
  .flatMap((block) => Array.from(block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm), (match) => match.slice(1)));

test.each(CONSOLE_EXAMPLES)("%s prints exactly what the manual shows", (command, output) => {
  // Some examples are of errors, so the exit status is not checked.
  expect(runShell(`{ ${command}; } 2>&1 || true`)).toBe(output);
});

test("the command's page shows no command without its output", () => {
  expect(extractCodeBlocks(readPage("docs/command.md"), "sh")).toEqual([]);
  expect(CONSOLE_EXAMPLES.length).toBeGreaterThan(5);
});

test("the solver that the benchmark's page shows can be benchmarked", () => {
  expect(runShell('winning-move bench --quick --filter "table to 1000000" --against ./mine.mjs')).toMatch(
    /\| mine\.mjs +\| \d/,
  );
});
