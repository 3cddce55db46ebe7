// The README's commands, as they are printed.

import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { runProgram } from "../support/packed";
import { extractCodeBlocks, project, readPage, temporaryDirectory } from "./consumer";

const readme = readPage("README.md");
const examples = extractCodeBlocks(readme, "sh").flatMap((block) => block.trim().split("\n"));

// `.ci/run` runs the whole suite in a clean clone, so one file is enough here.
const TEST_COMMAND = "npm test -- test/index.test.ts";

test("every shell example works in a fresh clone, and only the first builds", { timeout: 600_000 }, () => {
  const clone = join(temporaryDirectory, "readme-clone");
  runProgram(temporaryDirectory, "git", "clone", inject("repository"), clone);
  expect(examples.slice(0, 2)).toEqual([expect.stringMatching(/^npm start .*# prints 9$/), "npm test"]);
  const buildTimestamps = examples.with(1, TEST_COMMAND).map((example) => {
    const output = runProgram(clone, "sh", "-c", example);
    const expectedOutput = example.match(/# prints (.*)/)?.[1];
    if (expectedOutput) expect(output.trim().split("\n").at(-1), example).toBe(expectedOutput);
    return statSync(join(clone, "dist/cli.cjs")).mtimeMs;
  });
  expect(examples).toContainEqual(expect.stringMatching(/^npm pack/));
  expect(new Set(buildTimestamps).size).toBe(1);
  expect(runProgram(clone, "git", "status", "--short")).toBe("");
});

test("the README's command for a project runs the installed package", () => {
  const [, command] = readme.match(/`(npx [^`]*winning-move)`/);
  expect(command).toContain("--no-install");
  expect(runProgram(project, "sh", "-c", `${command} count 3 21 2 --misere`)).toBe("3\n");
});
