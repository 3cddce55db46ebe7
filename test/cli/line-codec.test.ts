import { expect, test } from "vitest";
import { getLineCodec } from "../../src/cli/runtime/line-codec";
import { FORMATS, Formatter } from "../../src/cli/write/formats";
import { computeSha256, expectSameElements, fc, TABLE_CHECKSUM } from "../support/checks";
import { joinLines, runCommand } from "../support/command";
import { readFile } from "../support/read";

/** Digit counts are uniformly distributed. */
const integerUpTo = (max) =>
  fc.tuple(fc.integer({ min: 1, max }), fc.nat(15)).map(([n, lastIndex]) => Number(String(n).slice(0, lastIndex + 1)));
const shortOrLongArray = (item) => fc.oneof(fc.array(item), fc.array(item, { minLength: 300 }));

test("the codec instantiates in this runtime", () => {
  expect(getLineCodec(Infinity)).toBeDefined();
});

test.each(FORMATS)("%s writes every number as String does", async (format) => {
  const formatter = new Formatter(format, format === "text" ? ["answer"] : ["n", "answer"]);
  const formatRow = {
    text: ([, answer]) => answer,
    csv: String,
    jsonl: ([n, answer]) => JSON.stringify({ n, answer }),
  }[format];
  const row = fc.tuple(
    integerUpTo(Number.MAX_SAFE_INTEGER),
    fc.oneof(integerUpTo(2 ** 31 - 1), fc.constantFrom(-1, 0, 1000, 1e6, 1e8, 1e9)),
  );
  const property = fc.property(shortOrLongArray(row), (rows) => {
    const columns = [Float64Array.from(rows, ([n]) => n), Int32Array.from(rows, ([, answer]) => answer)];
    const bytes = formatter.format(columns.slice(format === "text" ? 1 : 0), rows.length);
    expect(Buffer.from(bytes).toString()).toBe(joinLines(...rows.map(formatRow)));
  });
  await fc.assert(property);
});

test("long runs of plain lines read as they do a byte at a time, whatever follows them", async () => {
  const line = fc.tuple(integerUpTo(99_999_999), fc.constantFrom("\n", "\r\n")).map((parts) => parts.join(""));
  const irregularLine = fc.constantFrom(
    "",
    "0\n",
    "\n",
    "007\n",
    "123456789\n",
    "10000000000\n",
    "5\r",
    "1:\n",
    "1/\n",
    "1\xb1\n",
    "1.000\n",
    "12",
  );
  const file = fc
    .tuple(fc.array(line, { minLength: 100 }), irregularLine, fc.array(line))
    .map((parts) => Buffer.from(parts.flat().join(""), "latin1"));
  const property = fc.property(file, fc.integer({ min: 300, max: 2000 }), (bytes, chunkSize) => {
    expect(readFile(bytes, { chunkSizes: [chunkSize] })).toEqual(readFile(bytes, { chunkSizes: [1] }));
  });
  await fc.assert(property, { numRuns: 500 });
});

test("input larger than the codec's buffer is read completely", () => {
  const numbers = Array.from({ length: 200_000 }, (_, index) => 1 + (index % 97));
  expectSameElements(readFile(numbers.join("\n")).queries, numbers);
});

test("with no WebAssembly, the command reads and writes the same", { timeout: 180_000 }, async () => {
  const input = Array.from({ length: 1e6 }, (_, index) => index + 1).join("\n");
  const { stdout } = runCommand("substring", { input, nodeFlags: ["--jitless"] });
  expect(await computeSha256(stdout)).toBe(TABLE_CHECKSUM);
});
