import { describe, expect, test } from "vitest";
import { fc } from "../support/checks";
import { chunkSizeLists } from "../support/fuzz";
import { readFile } from "../support/read";
import { irregularTables } from "./irregular-tables";

const integersUpTo = (max) => fc.oneof(fc.integer({ min: 1, max: 2000 }), fc.integer({ min: 1, max }));

const GAMES = {
  substring: { names: [["n", "N", "Position", "number"]], query: integersUpTo(1e10) },
  count: {
    names: [
      ["maxAdd", "Max Add", "max_add"],
      ["goal", "GOAL"],
      ["next", "Next"],
    ],
    query: fc
      .tuple(integersUpTo(2 ** 31 - 1), integersUpTo(2 ** 53 - 1), integersUpTo(1e12))
      .map(([add, goal, next]) => [add, goal, Math.min(next, goal)]),
  },
};

const ENCODINGS = {
  utf8: (text) => Buffer.from(text),
  utf8WithBom: (text) => Buffer.from(`\ufeff${text}`),
  utf16le: (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  windows1252: (text) => Buffer.from(text, "latin1"),
};

const groupDigits = (n, separator) => String(n).replace(/\B(?=(\d{3})+$)/g, separator);
const NUMBER_FORMATS = [
  (n) => `${n}`,
  (n) => `+00${n}`,
  (n, separator) => `${n}${separator === ";" ? "," : "."}0`,
  (n) => `${String(n)[0]}.${String(n).slice(1)}0E+${String(n).length - 1}`,
  (n, separator) => groupDigits(n, separator === ";" ? "\u00a0" : ","),
];

const dialect = fc.record({
  encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  separator: fc.constantFrom(",", ";", "\t", "|", " "),
  // Used in order, for each choice that a row or a field has.
  randomValues: fc.array(fc.nat(), { minLength: 20 }),
  ...Object.fromEntries(
    ["header", "title", "notes", "reversed", "quoteAll", "sepLine", "plain", "lastNewline"].map((key) => [
      key,
      fc.boolean(),
    ]),
  ),
});

/** The file, what --append must make of it as raw text, and the flags that are true of it. A null query is a invalid row. */
function generateFile(queries, names, { encoding, newline, separator, randomValues, header, ...has }) {
  let drawCount = 0;
  const pick = (choices) => choices[randomValues[drawCount++ % randomValues.length] % choices.length];
  const hasNotes = header && has.notes;
  const usedSeparator = names.length > 1 || hasNotes ? separator : ",";
  const formatField = (text) => {
    const needsQuotes =
      text.includes(usedSeparator) || /["\r\n]/.test(text) || (usedSeparator !== ";" && text.includes(","));
    return has.quoteAll || needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const row = (fields, note) => {
    const all = hasNotes ? [...fields, note] : fields;
    return (header && has.reversed ? all.toReversed() : all).map(formatField).join(usedSeparator);
  };
  const rows = [];
  const plain = (...texts) => rows.push(...texts.map((text) => [text, ""]));
  if (has.sepLine && usedSeparator !== " ") plain(`sep=${usedSeparator}`);
  if (header && has.title) plain("Practice set 2", "");
  const picked = names.map(pick);
  if (header) rows.push([row(picked, "id"), `${usedSeparator}answer`]);
  // Any other blank row may be a missing value, and would get an empty answer.
  const blanks = names.length > 1 || hasNotes ? [[""]] : [];
  for (const query of queries) {
    if (!has.plain) plain(...pick([[], [], ...blanks, ['# a "long" comment, of 5; or "so']]));
    const formatNumber = (n) => (has.plain ? String(n) : pick(NUMBER_FORMATS)(n, usedSeparator));
    const numbers = query === null ? names.map(() => "0") : [query].flat().map(formatNumber);
    const note = pick(["x", "7", "é", "a,b", "a;5|6", `a${newline}5`, 'say "no"']);
    rows.push([row(numbers, note), usedSeparator + ([query].flat()[0] ?? (usedSeparator === " " ? '""' : ""))]);
  }
  const join = (texts) => texts.join(newline) + (has.lastNewline ? newline : "");
  const appended = ENCODINGS[encoding.startsWith("utf16") ? "utf8WithBom" : encoding](
    join(rows.map((row) => row.join(""))),
  );
  const column = header && names.length === 1 ? picked[0] : undefined;
  return {
    file: ENCODINGS[encoding](join(rows.map(([text]) => text))),
    output: appended.toString("latin1"),
    trueFlags: { separator: usedSeparator, hasHeader: header, column },
  };
}

const flagSubsets = fc.subarray(["separator", "hasHeader", "column"], { minLength: 1 });
const pickFlags = (flags, trueFlags) => Object.fromEntries(flags.map((flag) => [flag, trueFlags[flag]]));

describe.each(Object.keys(GAMES))("%s queries in any dialect, cut anywhere", (game) => {
  const { names, query } = GAMES[game];

  test("read back the same", async () => {
    const property = fc.property(fc.array(query), dialect, chunkSizeLists, (queries, dialect, chunkSizes) => {
      expect(readFile(generateFile(queries, names, dialect).file, { game, chunkSizes })).toMatchObject({
        queries,
        error: undefined,
      });
    });
    await fc.assert(property, { numRuns: 300 });
  });

  test("read back the same with any true flags", async () => {
    const property = fc.property(
      fc.array(query),
      dialect,
      chunkSizeLists,
      flagSubsets,
      (queries, dialect, chunkSizes, flags) => {
        const { file, trueFlags } = generateFile(queries, names, dialect);
        expect(readFile(file, { game, chunkSizes, ...pickFlags(flags, trueFlags) })).toMatchObject({
          queries,
          error: undefined,
        });
      },
    );
    await fc.assert(property, { numRuns: 300 });
  });

  test("are answered in place by --append, which names each invalid row and keeps every byte", async () => {
    const property = fc.property(
      fc.array(fc.option(query)),
      dialect,
      chunkSizeLists,
      (queries, dialect, chunkSizes) => {
        const { file, output } = generateFile(queries, names, dialect);
        const result = readFile(file, { game, chunkSizes, append: true, continueOnError: true });
        expect(result).toMatchObject({ queries, output, error: undefined });
        expect(result.warnings.filter((note) => note.includes("must be"))).toHaveLength(
          queries.filter((query) => !query).length,
        );
      },
    );
    await fc.assert(property, { numRuns: 300 });
  });
});

describe.each(Object.keys(GAMES))(
  "irregular tables of %s queries, by name or by number, with any true flags",
  (game) => {
    test("give the rows that were written, or fail", async () => {
      const clean = { generatedCount: 0, read: 0 };
      const property = fc.property(irregularTables(game), chunkSizeLists, ({ file, queries, options }, chunkSizes) => {
        const result = readFile(file, { ...options, chunkSizes });
        if (!result.error) expect(result.queries).toEqual(queries);
        if (queries.includes(null)) return;
        clean.generatedCount++;
        if (!result.error) clean.read++;
      });
      await fc.assert(property, { numRuns: 1500 });
      // Refusing every file would pass the property.
      expect(clean.read / clean.generatedCount).toBeGreaterThan(0.9);
    });

    test("can be read again after --append", async () => {
      let readAgain = 0;
      const property = fc.property(irregularTables(game), ({ file, queries, options }) => {
        const appended = readFile(file, { ...options, append: true, continueOnError: true });
        if (appended.error || String(appended.queries) !== String(queries)) return;
        const again = readFile(Buffer.from(appended.output, "latin1"), { ...options, continueOnError: true });
        expect(again).toMatchObject({ queries, error: undefined });
        readAgain++;
      });
      await fc.assert(property, { numRuns: 750 });
      expect(readAgain).toBeGreaterThan(600);
    });
  },
);

test("files with an odd header are read, and a true flag changes nothing", async () => {
  const quoted = (name) => `"${name}"`;
  const styles = {
    plain: (names, rows) => [names, ...rows],
    numpy: ([first, ...others], rows) => [[`# ${first}`, ...others], ...rows],
    underlined: (names, rows) => [names, names.map((name) => "-".repeat(name.length + 2)), ...rows],
    rowNames: (names, rows) => [names.map(quoted), ...rows.map((row, index) => [quoted(index + 1), ...row])],
  };
  const table = fc.record({
    queries: fc.array(integersUpTo(1e10), { minLength: 1 }),
    top: fc.constantFrom("", "Results\n", "2024 results\n\n", "# by Ann\n", "My games\nExported in May\n"),
    style: fc.constantFrom(...Object.keys(styles)),
    names: fc.constantFrom(["n"], ["id", "n"], ["n", "score"], ["id", "n", "score"]),
    separator: fc.constantFrom(",", ";", "\t", "|", " "),
  });
  let rejectedCount = 0;
  const property = fc.property(table, flagSubsets, ({ queries, top, style, names, separator }, flags) => {
    const fields = queries.map((n) => names.map((name) => (name === "n" ? n : 7)));
    const between = (row) => row.join(row[0][0] === "-" ? " " : separator);
    const file = top + styles[style](names, fields).map(between).join("\n");
    const bare = readFile(file);
    // Between spaces, these dashes are wider than the names, and so may not stand over the fields.
    if (bare.error && style === "underlined" && separator === " ") return void rejectedCount++;
    expect(bare).toMatchObject({ queries, error: undefined });
    const stated = pickFlags(flags, { separator, hasHeader: true, column: "n" });
    expect(readFile(file, stated)).toMatchObject({ queries, error: undefined });
  });
  await fc.assert(property, { numRuns: 1000 });
  expect(rejectedCount).toBeLessThan(1000 * 0.05);
});

test("any bytes give the same queries or the same clean error, however they are cut", async () => {
  const piece = fc.constantFrom(
    ...'0123,,;;\t  \n\n\n\r""#.e-x|\xa0\0',
    "239",
    ".0",
    ",900",
    "e+0",
    "\xef\xbb\xbf",
    "n",
    "goal",
    "sep=",
    "# ",
    "\xff\xfe",
    "id,n\n",
    "3,20,10\n",
    '{"n":5}\n',
  );
  const bytes = fc.oneof(
    fc.uint8Array({ size: "medium" }),
    fc.array(piece, { maxLength: 30, size: "max" }).map((pieces) => Buffer.from(pieces.join(""), "latin1")),
  );
  const options = fc.constantFrom(
    {},
    { column: 1 },
    { column: 2 },
    { column: "x" },
    { game: "count" },
    { continueOnError: true },
  );
  const property = fc.property(bytes, options, chunkSizeLists, (file, options, chunkSizes) => {
    const whole = readFile(file, options);
    expect(whole.queries.flat().every((n) => n === null || (Number.isSafeInteger(n) && n >= 1))).toBe(true);
    expect(whole.error ?? "").not.toMatch(/\p{Cc}|undefined/u);
    for (const sizes of [chunkSizes, [1]]) expect(readFile(file, { ...options, chunkSizes: sizes })).toEqual(whole);
  });
  await fc.assert(property, { numRuns: 1500 });
});
