// The tokenizer against Papa Parse. FUZZ_FACTOR multiplies the number of cases.

import Papa from "papaparse";
import { expect, test } from "vitest";
import { InputBuffer } from "../../src/cli/read/tokenize/input-buffer";
import { Tokenizer } from "../../src/cli/read/tokenize/tokenizer";
import { fc } from "../support/checks";
import { chunkSizeLists, getFuzzOptions } from "../support/fuzz";
import { cutIntoChunks } from "../support/read";

function tokenizeFile(text, separator, chunkSizes = [text.length]) {
  const [input, record, records] = [new InputBuffer(), new Tokenizer(separator), []];
  for (const chunk of [...cutIntoChunks(Buffer.from(text), chunkSizes), undefined]) {
    input.append(chunk);
    while (input.seekRecord() && input.tokenizeRecord(record)) {
      const fields = Array.from({ length: record.fieldCount }, (_, index) => {
        record.selectField(index);
        const value = record.bytes.toString("utf8", record.valueStart, record.valueEnd);
        return record.isQuoted ? value.replaceAll('""', '"') : value;
      });
      records.push({ line: input.line, fields, hasStrayQuote: record.hasStrayQuote });
      input.consumeThrough(record.end, 1 + record.lineBreakCount);
    }
  }
  return records;
}

const PIECES = ["a", "7", "é", "#", '"', '""', ",", ";", "|", "\t", " ", "\n", "\r\n"];
const texts = (maxLength) =>
  fc.array(fc.constantFrom(...PIECES), { maxLength, size: "max" }).map((pieces) => pieces.join(""));
const separators = fc.constantFrom(",", ";", "\t", "|", " ");

test("a well-formed file has the fields and line numbers that Papa Parse finds, however it is cut", async () => {
  const rows = fc.array(fc.array(fc.tuple(texts(4), fc.boolean()), { minLength: 1, maxLength: 5 }), {
    minLength: 1,
    maxLength: 6,
  });
  const newlines = fc.constantFrom("\n", "\r\n", "\r");
  const property = fc.property(rows, separators, newlines, chunkSizeLists, (rows, delimiter, newline, chunkSizes) => {
    // Papa Parse keeps the padding of a field, and does not merge spaces.
    const needsQuotes = (text) => text.includes(delimiter) || /^$|^"|^\s|\s$|\n/.test(text);
    const formatField = ([text, isQuoted]) =>
      isQuoted || needsQuotes(text) ? `"${text.replaceAll('"', '""')}"` : text;
    const lines = rows.map((fields) => fields.map(formatField).join(delimiter));
    const text = lines.join(newline);
    const records = tokenizeFile(text, delimiter, chunkSizes);
    expect(records.map(({ fields }) => fields)).toEqual(Papa.parse(text, { delimiter, newline }).data);
    const lineNumbers = lines.map((_, index) => index + lines.slice(0, index).join("").split("\n").length);
    expect(records.map(({ line }) => line)).toEqual(lineNumbers);
  });
  await fc.assert(property, getFuzzOptions(2000));
});

test("any text gives the same records however it is cut, and those with no stray quote agree with Papa Parse", async () => {
  const property = fc.property(
    texts(30),
    fc.constantFrom(",", ";", "|"),
    chunkSizeLists,
    (text, delimiter, chunkSizes) => {
      const records = tokenizeFile(`${text}\n`, delimiter);
      expect(tokenizeFile(`${text}\n`, delimiter, chunkSizes)).toEqual(records);
      if (/[ \t\r]/.test(text) || records.some(({ hasStrayQuote }) => hasStrayQuote)) return;
      expect(records.map(({ fields }) => fields)).toEqual(
        Papa.parse(`${text}\n`, { delimiter, newline: "\n" }).data.slice(0, -1),
      );
    },
  );
  await fc.assert(property, getFuzzOptions(3000));
});

test.each([
  ['a,, "b" ,\t c \n', ",", [["a", "", "b", "c"]]],
  ['  a   "" b  \n', " ", [["a", "", "b"]]],
  ['"a"\t"Hi" she said\n', "\t", [['"a"', '"Hi" she said']]],
  [
    '"a,b","c" d\n"e\nf",g\n',
    ",",
    [
      ["a,b", '"c" d'],
      ["e\nf", "g"],
    ],
  ],
  ["a\r\r\nb\r\rc", ",", [["a"], ["b"], [""], ["c"]]],
])("%j at %j is %j", (text, separator, expected) => {
  expect(tokenizeFile(text, separator, [1]).map(({ fields }) => fields)).toEqual(expected);
});

test.each([1, 9, 100])("every BOM before a multiline record is skipped, in chunks of %i bytes", (chunkSize) => {
  const records = tokenizeFile('\ufeff\ufeff\ufeff"a\nb",239\n', ",", [chunkSize]);
  expect(records).toEqual([{ line: 1, fields: ["a\nb", "239"], hasStrayQuote: false }]);
});
