// Times the built command as a whole process, from an input file to an output file.

import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EMPTY_SCRIPT } from "../names/contenders.js";
import { getCommandName } from "../names/scenarios.js";
import type { Sample } from "../results/run.js";
import { type Contender, createScenario, markAsYardstick, type Scenario } from "../scenarios/scenario.js";
import { TEXTBOOK_FILL } from "../scenarios/tables.js";
import { generatePositions } from "../workloads/inputs.js";
import { computeReferenceTable, REFERENCES } from "../workloads/reference.js";
import { resolveInDist } from "./paths.js";
import { COMMON_FORMATS, type FileFormat, IRREGULAR_FORMATS, KEYED_FORMATS } from "./query-files.js";
import type { Workspace } from "./workspace.js";

/** A file is a header followed by repetitions of one block of this many rows. */
const BLOCK_ROWS = 200_000;

function createFileParts(header: string, formatRow: FileFormat["formatRow"], rowCount: number): Buffer[] {
  const block = Buffer.from(Array.from(generatePositions(BLOCK_ROWS), (n, index) => formatRow(n, index + 1)).join(""));
  return [Buffer.from(header), ...Array.from({ length: rowCount / BLOCK_ROWS }, () => block)];
}

function createExpectedOutput({ header, formatRow, appends, isMissing }: FileFormat, rowCount: number): Buffer[] {
  const table = computeReferenceTable();
  const formatLine = (line: string, answer: unknown): string => `${appends ? `${line.trimEnd()},` : ""}${answer}\n`;
  const outputHeader = appends ? formatLine(header, "winningMove") : "";
  const formatAnswer = (n: number, id: number): string => formatLine(formatRow(n, id), isMissing?.(n) ? "" : table[n]);
  return createFileParts(outputHeader, formatAnswer, rowCount);
}

/** The expected output of --show with every key of REFERENCES, for positions 1 to 1,000,000. */
function formatAllAnswers(): Buffer {
  const tables = Object.values(REFERENCES).map((reference) => reference());
  const formatLine = (n: number): string => `${tables.map((table) => table[n]).join("\t")}\n`;
  return Buffer.from(Array.from({ length: 1e6 }, (_, row) => formatLine(row + 1)).join(""));
}

export function createCommandScenarios(workspace: Workspace): Scenario[] {
  const path = join(workspace.directory, "input");

  async function timeScript(args: string[], expected: Buffer[]): Promise<Sample> {
    const { report, output } = await workspace.runNode([resolveInDist("bench/timed-process.cjs"), ...args]);
    if (!output.equals(Buffer.concat(expected))) throw new Error("the command's output is wrong");
    return report;
  }
  const timeSubstring = (expected: Buffer[], flags: string[]): Promise<Sample> =>
    timeScript([resolveInDist("cli.cjs"), "substring", ...flags], expected);

  let allAnswers: Buffer | undefined;
  const showAll: Contender = {
    name: "--range with --show",
    takeSample: () => {
      allAnswers ??= formatAllAnswers();
      return timeSubstring([allAnswers], ["--range", "1..1000000", "--show", Object.keys(REFERENCES).join()]);
    },
  };

  function createFileContender(name: string, format: FileFormat, rowCount: number): Contender {
    const flags = [...(format.appends ? ["--append"] : []), ...(format.isMissing ? ["--on-error", "continue"] : [])];
    let files: Record<"input" | "output", Buffer[]> | undefined;
    const takeSample = (): Promise<Sample> => {
      files ??= {
        input: createFileParts(format.header, format.formatRow, rowCount),
        output: createExpectedOutput(format, rowCount),
      };
      // Written for each sample, so that the directory holds only one large input file at a time.
      for (const part of files.input) appendFileSync(path, part);
      return timeSubstring(files.output, ["--input", path, ...flags]).finally(() => rmSync(path));
    };
    return { name, takeSample };
  }

  const createShortContenders = (formats: Record<string, FileFormat>): Contender[] =>
    Object.entries(formats).map(([name, format]) => createFileContender(name, format, 1e6));

  const createContenderPairs = (formats: Record<string, FileFormat>): Contender[] =>
    Object.entries(formats).flatMap(([name, format]) => [
      createFileContender(name, format, 1e7),
      markAsYardstick(createFileContender(`${name}, a tenth as many`, format, 1e6)),
    ]);

  function timeEmptyScript(): Promise<Sample> {
    writeFileSync(join(workspace.directory, "empty.cjs"), "");
    return timeScript([join(workspace.directory, "empty.cjs")], []);
  }

  const emptyScript = markAsYardstick({ name: EMPTY_SCRIPT, takeSample: timeEmptyScript });
  const otherFormats = { ...KEYED_FORMATS, ...IRREGULAR_FORMATS };
  return [
    createScenario(getCommandName(1e6), createShortContenders(COMMON_FORMATS), emptyScript, TEXTBOOK_FILL),
    createScenario("command, four answers for 1,000,000 positions", showAll, TEXTBOOK_FILL),
    createScenario("command, 1,000,000 rows of other kinds", createShortContenders(otherFormats), TEXTBOOK_FILL),
    createScenario(getCommandName(1e7), createContenderPairs({ ...COMMON_FORMATS, ...KEYED_FORMATS }), emptyScript),
    createScenario("command, 10,000,000 rows of other kinds", createContenderPairs(IRREGULAR_FORMATS), emptyScript),
  ];
}
