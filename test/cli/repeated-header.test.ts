import { expect, test } from "vitest";
import { COUNT_FIELDS, POSITION } from "../../src/cli/queries/fields";
import { DialectDetector } from "../../src/cli/read/detect/detector";
import { RepeatedHeaderCheck } from "../../src/cli/read/parse/repeated-header";
import { InputBuffer } from "../../src/cli/read/tokenize/input-buffer";
import { Tokenizer } from "../../src/cli/read/tokenize/tokenizer";
import { InputError } from "../../src/cli/runtime/errors";
import { fc } from "../support/checks";
import { getFuzzOptions } from "../support/fuzz";
import { createRandom, randomSeeds } from "./random";

/** `synonyms` has the names that select each field. The first header uses the first. */
const SELECTIONS = [
  { synonyms: [["n", "N", "position", "Num_ber"]] },
  { synonyms: [["start_at", "StartAt", "start at", "START-AT"]], isNamed: true },
  { synonyms: [["café", "CAFÉ", "cafe\u0301"]], isNamed: true },
  { synonyms: [["число", "ЧИСЛО"]], isNamed: true },
  { synonyms: [["2020", "2021", "2020.0"]], isNamed: true },
  {
    synonyms: [
      ["maxAdd", "Max Add", "max_add"],
      ["goal", "GOAL"],
      ["next", "Next"],
    ],
  },
];
const OTHER_NAMES = ["id", "won", "first name", "größe", "a,b", "2019", ""];
const OTHER_FIELDS = [...OTHER_NAMES, "ID", "2022", "NA", "5", "23x", "unknown"];

function tokenizeLine(text, separator) {
  const record = new Tokenizer(separator);
  const bytes = Buffer.from(`${text}\n`);
  record.tokenize(bytes, 0, bytes.length, "multiline");
  return record;
}

function catchInputError(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function detectFormat(file, queryFields, options) {
  const input = new InputBuffer();
  input.append(Buffer.from(file));
  return catchInputError(() => new DialectDetector(queryFields, options).readRecords(input));
}

test("the prefilter of RepeatedHeaderCheck hides no header that the full check finds", async () => {
  const resultCounts = { repeated: 0, moved: 0, data: 0 };
  const property = fc.property(randomSeeds, (seed) => {
    const random = createRandom(seed);
    const { synonyms, isNamed } = random.pickItem(SELECTIONS);
    const separator = random.pickItem(",;\t| ");
    const formatField = (field) => (field.includes(separator) || random.pickBoolean(0.1) ? `"${field}"` : field);
    const formatRow = (fields, isComment) => (isComment ? "# " : "") + fields.map(formatField).join(separator);
    const selectedNames = synonyms.map(([name]) => name);
    const names = random.shuffleItems([
      ...selectedNames,
      ...random.shuffleItems(OTHER_NAMES).slice(random.pickInteger(4, 6)),
    ]);
    const options = random.pickBoolean(0.3)
      ? { columns: selectedNames.map((name) => names.indexOf(name)), hasHeader: true }
      : { names: isNamed ? selectedNames : undefined };
    const rowName = random.pickBoolean(0.1) ? `"1"${separator}` : "";
    const file = `${formatRow(names, random.pickBoolean(0.1))}\n${rowName}${names.map(() => 5).join(separator)}\n`;
    const { dialect, selection } = detectFormat(file, synonyms.length > 1 ? COUNT_FIELDS : [POSITION], options) ?? {};
    if (!dialect?.header || dialect.separator !== separator) return;

    const check = new RepeatedHeaderCheck(dialect, selection);
    // The prefilter reads `fields` and the full check reads `record`, so the first header as `fields` disables the prefilter.
    const firstHeader = tokenizeLine(dialect.header.fields.map((name) => `"${name}"`).join("\t"), "\t");
    for (let rowIndex = 0; rowIndex < 10; rowIndex++) {
      const isComment = random.pickBoolean(0.3);
      let fields = names.map((name) => random.pickItem(synonyms[selectedNames.indexOf(name)] ?? [name]));
      if (random.pickBoolean()) fields = random.shuffleItems(fields);
      while (random.pickBoolean(0.4))
        fields.splice(random.pickInteger(0, fields.length), random.pickInteger(0, 1), random.pickItem(OTHER_FIELDS));
      const row = formatRow(fields, isComment);
      const record = tokenizeLine(row, separator);
      const expected = catchInputError(() => check.isRepeatedHeader(record, firstHeader, 3));
      const actual = catchInputError(() => check.isRepeatedHeader(record, record, 3));
      expect(actual, JSON.stringify({ file, row, options })).toBe(expected);
      resultCounts[expected === true ? "repeated" : expected ? "moved" : "data"]++;
    }
  });
  const fuzzOptions = getFuzzOptions(300);
  await fc.assert(property, fuzzOptions);
  for (const count of Object.values(resultCounts)) expect(count).toBeGreaterThan(fuzzOptions.numRuns / 2);
});
