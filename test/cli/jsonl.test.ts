// The fast path for JSONL against JSON.parse.

import { describe, expect, test, vi } from "vitest";
import { encode } from "../../src/cli/read/decode/encoding";
import { createKeySelectors } from "../../src/cli/read/parse/json-keys";
import { JsonPattern } from "../../src/cli/read/parse/json-pattern";
import { fc } from "../support/checks";
import { chunkSizeLists, getFuzzOptions } from "../support/fuzz";
import { readFile } from "../support/read";

const VALUES = [
  "239",
  "566",
  "17",
  "0",
  "-1",
  "239.000",
  "2.39e2",
  "1.234e+09",
  "null",
  "true",
  '"23,900"',
  '"x"',
  '"\\u0037"',
  '"a\\"b"',
  '"é"',
  "[]",
  '[1, {"n": [2]}]',
  '{"n":5}',
  '{"n":5,"N":6}',
  '{"x":1, "n":"7"}',
];
const KEYS = [
  "id",
  "x",
  "id",
  "x",
  "n",
  "N",
  "\\u006e",
  "position",
  "größe",
  "gr\\u00f6\\u00dfe",
  "req",
  "Req",
  "req.n",
  "goal",
  "Answer",
];
/** Each has a sample record, which the first lines repeat so that a pattern is built from it. */
const SELECTIONS = [
  [{}, ['"n":239']],
  [{}, []],
  [{ column: "req.n" }, ['"req":{"x":1, "n":239}']],
  [{ column: "größe" }, ['"gr\\u00f6\\u00dfe":239']],
  [{ game: "count" }, ['"next":1', '"goal":20', '"max_add":3']],
];

const members = fc
  .tuple(fc.constantFrom(...KEYS), fc.constantFrom(...VALUES))
  .map(([key, value]) => `"${key}": ${value}`);
const lineEdits = fc.record({
  value: fc.option(fc.constantFrom(...VALUES), { freq: 2 }),
  before: fc.array(members, { maxLength: 1 }),
  after: fc.array(members, { maxLength: 1 }),
  mutation: fc.oneof(
    fc.constant(null),
    fc.constant(null),
    fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom("", ...'{}[],:" \\01e.-\t')),
  ),
});

function formatLine(selectedMembers, { value, before, after, mutation }) {
  const line = `{${[...before, ...selectedMembers.map((member) => member.replace(/239|20$/, value ?? "$&")), ...after].join(", ")}}`;
  if (!mutation) return line;
  const index = mutation[0] % line.length;
  return line.slice(0, index) + mutation[2] + line.slice(index + mutation[1]);
}

test("a file gives the same result with the patterns as with JSON.parse alone", async () => {
  const { match } = JsonPattern.prototype;
  let [lineCount, matchCount, usesPatterns] = [0, 0, true];
  // A spy would record every call.
  JsonPattern.prototype.match = function (text, start) {
    const end = usesPatterns ? match.call(this, text, start) : -1;
    if (end >= 0) matchCount++;
    return end;
  };
  const property = fc.property(
    fc.constantFrom(...SELECTIONS),
    fc.array(lineEdits, { minLength: 20 }),
    fc.boolean(),
    chunkSizeLists,
    ([selection, selectedMembers], edits, append, chunkSizes) => {
      const sample = `{${['"id":[{"a":[1]}]', ...selectedMembers].join()}}`;
      // After 20 invalid rows, later ones get no message, and so stay on the fast path.
      const lines = [
        ...Array(32).fill(sample),
        ...Array(20).fill("x"),
        ...edits.map((edit) => formatLine(selectedMembers, edit)),
      ];
      const [actual, expected] = [true, false].map((flag) => {
        usesPatterns = flag;
        return readFile(lines.join("\n"), { ...selection, continueOnError: true, append, chunkSizes });
      });
      expect(actual).toEqual(expected);
      lineCount += edits.length;
    },
  );
  await fc.assert(property, getFuzzOptions(300)).finally(() => {
    JsonPattern.prototype.match = match;
  });
  expect(matchCount / lineCount).toBeGreaterThan(0.15);
});

test("lines whose other keys vary are not given to JSON.parse", () => {
  const lines = Array.from({ length: 1000 }, (_, index) => JSON.stringify({ [`key${index}`]: [index], n: 1 + index }));
  const parse = vi.spyOn(JSON, "parse");
  const { queries } = readFile(lines.join("\n"));
  const callCount = parse.mock.calls.length;
  parse.mockRestore();
  expect(queries).toEqual(lines.map((_, index) => 1 + index));
  expect(callCount).toBeLessThan(40);
});

test.each([
  ['{"a":{"b":239}}', [239]],
  ['{"a":{"b":1},"a.b":239}', [239]],
  ['{"A":{"b":{"c":1},"B":239}}', [null]],
  ['{"a":[{"b":1}]}\n{"a":{"b":239}}', [null, 239]],
])("--column a.b reads %j as %j", (file, queries) => {
  expect(readFile(file, { column: "a.b", continueOnError: true }).queries).toEqual(queries);
});

test("a key that is always null is still the key, and one that no record has is an error", () => {
  expect(readFile('{"n":null}\n{"n":null}', { continueOnError: true }).error).toBeUndefined();
  expect(readFile('{"m":1}\n{"m":2}', { continueOnError: true }).error).toMatch(
    /^no record has a query.*choose from "m"/,
  );
});

/** Enough copies of `sample` that a pattern is built from it. */
const repeatSample = (sample) => `${sample}\n`.repeat(40);

test.each([
  ["latin1", null],
  ["utf8", 23_900],
])("a no-break space in %s gives %j, before and after a pattern is built", (encoding, expected) => {
  const line = '{"n":"23\u00a0900"}\n';
  const file = Buffer.from(line + repeatSample('{"n":"239"}') + line, encoding);
  expect(readFile(file, { continueOnError: true }).queries).toEqual([expected, ...Array(40).fill(239), expected]);
});

describe("a pattern lists at most 64 non-ASCII keys, of at most 100 characters", () => {
  const createKeys = (keyCount) => Array.from({ length: keyCount }, (_, index) => `é${index}`);

  test.each([
    ["64 keys", createKeys(64), true],
    ["65 keys", createKeys(65), false],
    ["a key of 100 characters", ["é".repeat(100)], true],
    ["a key of 101 characters", ["é".repeat(101)], false],
    ["a key of 20,000 characters", ["é".repeat(20_000)], false],
  ])("a record with %s", (_, keys, isMatchExpected) => {
    const sample = { ...Object.fromEntries(keys.map((key) => [key, 1])), n: 239 };
    const line = JSON.stringify(sample);
    const pattern = new JsonPattern(sample, createKeySelectors({ names: ["n"] }), [["n"]], []);
    expect(pattern.match(encode(`${line}\n`), 0) >= 0).toBe(isMatchExpected);
    expect(readFile(repeatSample(line))).toMatchObject({ queries: Array(40).fill(239), error: undefined });
  });
});

test.each([
  ['{"a":[1,_2],"n":566}', 566],
  ['{"a":[1,_],"n":566}', null],
  ['{"a":[1,_x],"n":566}', null],
  ['{"a":[1_,2]_x,"n":566}', null],
  ['{"a":{"b":1,_},"n":566}', null],
  ['{"a":[_x],"n":566}', null],
  ['{"a":[],"n":566}_x', null],
])("%s with 400,000 spaces for _ gives %j", (line, expected) => {
  const file = repeatSample('{"a":[1],"n":239}') + line.replaceAll("_", " ".repeat(400_000));
  expect(readFile(file, { continueOnError: true }).queries.slice(39)).toEqual([239, expected]);
});

describe("text before every object", () => {
  test.each([
    ["2026-03-04T10:00:00Z ", 2, {}],
    ["2026-03-04 10:00:00,123 INFO ", 200, { column: "n", continueOnError: true }],
    ["1772618400\t", 2, { append: true, continueOnError: true }],
    ["[10:00:00]", 1, { hasHeader: true }],
    ["10:00:00 next position ", 2, { continueOnError: true }],
  ])("is an error: %j on %i lines, with %j", (prefix, lineCount, options) => {
    expect(readFile(`Started\n${`${prefix}{"id": 1, "n": 239}\n`.repeat(lineCount)}`, options)).toMatchObject({
      queries: [],
      error: expect.stringMatching(/^line 2: .* has text before its JSON object; .* does$/),
    });
  });

  test.each([
    ['n meta\nunknown {"a":1}', {}],
    ['unknown\t{"a":1}', { column: 1 }],
  ])("is a field in the table %j, with %j", (file, options) => {
    expect(readFile(file, { ...options, continueOnError: true })).toMatchObject({ queries: [null], error: undefined });
  });
});
