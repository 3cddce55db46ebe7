import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { BARE_STRATEGY } from "../../src/cli/read/detect/strategies/bare";
import { NAMED_STRATEGY } from "../../src/cli/read/detect/strategies/named";
import { NUMBERED_STRATEGY } from "../../src/cli/read/detect/strategies/numbered";
import { runCommand } from "../support/command";
import { readFile, readWithCommand } from "../support/read";

describe("the manual's refusals", () => {
  const manual = readFileSync(new URL("../../docs/query-files.md", import.meta.url), "utf8");
  const rows = Array.from(
    manual.matchAll(/^\| ([^|]+) \| `([^`]+)` \| `((?:substring|count)[^`]*)` \| `(--[^`]+)` \|/gm),
  );

  test.each(rows.map((row) => row.slice(1).map((field) => field.replaceAll("\\|", "|"))))(
    "%s: %j is refused, and its flag reads it",
    (_, file, line, flag) => {
      const [name] = flag.split(" ");
      expect(readWithCommand(file, line)).toMatchObject({ queries: [], error: expect.stringContaining(name) });
      const resolved = readWithCommand(file, `${name === "--column" ? line.split(" ")[0] : line} ${flag}`);
      expect(resolved.error).toBeUndefined();
      expect(resolved.queries.flat()).toContain(239);
    },
  );
});

describe.each([
  {
    strategyName: "named",
    strategy: NAMED_STRATEGY,
    examples: {
      checkSeparatorsAgree: ["a,n,b;n / 1,239,2;566"],
      checkNameMatches: ["n,position / 1,2"],
      checkRowName: ['"n","x" / "1",239,'],
      checkQuotedFirstField: ['name,n / "Smith, J",23,900'],
      checkGroupedDigits: ["Starting position / 23 900"],
      checkNameAlignment: ["n first name / 239 Ann"],
      checkFieldAlignment: ["name n / Ann 2 239"],
      checkPreamble: ["x,NaN / 2024,n / 1,239"],
      checkRowUnderHeader: ["# n / not known / 239"],
    },
  },
  {
    strategyName: "numbered",
    strategy: NUMBERED_STRATEGY,
    command: "substring --column 2",
    examples: {
      checkSeparatorsAgree: ["a,239,b;566"],
      checkTableFrame: ["| id | n | / |---|---| / | 100 | 239 |"],
      checkYearHeader: ["town,2020 / Alby,239"],
      checkColumnExists: ["a,b / 1,2", "substring --column 3"],
      checkFirstRowComment: ["# of May, 2024 / Ann,239"],
      checkColumnIndexRow: ["0,1,2 / 5,239,7"],
      checkQuotedNames: ['"n","2024" / "a",239'],
      checkFieldAlignment: ["name start / Ann 2 239"],
      checkRowUnderHeader: ["# name,n / Ann,unknown / Bo,239"],
      checkSkippedRows: ["Ann,NULL / Bo,239"],
      checkEarlierHeader: ["name start / Ann unknown / Bo 239"],
      checkSkippedComments: ["# 1,NULL / b,566"],
    },
  },
  {
    strategyName: "bare",
    strategy: BARE_STRATEGY,
    examples: {
      checkUnknownNames: ["target,step,start / 20,3,2", "count"],
      checkFirstRowWidth: ["239 566"],
      checkColumnOrder: ["# target step start / 20,3,2", "count"],
      checkColumnIndexRow: ["0,1,2 / 3,20,10", "count"],
      checkRowName: ['"x" / "1",'],
      checkFieldAlignment: ["Games / ----- -- / 3 20 10", "count"],
      checkPreamble: ["a,b,c,d / Games / 3,20,10", "count"],
      checkHeaderForData: ["2024 results / 239"],
    },
  },
])("the ambiguity checks of $strategyName columns", ({ strategy: { checks }, examples, command = "substring" }) => {
  test.each(checks.map((check, index) => [check.name, index]))("%s refuses its example", (name, index) => {
    const [file, line = command] = examples[name];
    const check = vi.spyOn(checks, index);
    const { queries, error } = readWithCommand(file, line);
    const outcome = check.mock.results.at(-1);
    check.mockRestore();
    expect(outcome?.type, error).toBe("throw");
    expect([queries, error]).toEqual([[], outcome.value.message]);
  });
});

// The manual's other examples, and more of their kinds. An invalid row is null.
test.each([
  ["town,2019,2020 / Alby,239,566", "--column 2020", [566]],
  ["Census / town 2019 2020 / Alby 239 566", "--column 2020", [566]],
  ["town 2019 2020 / Alby 239 NA", "--column 2020", [null]],
  ["Census / town,3,x / Alby,239,566", "--column 3 --header", [566]],
  [",0,1 / 0,239,566", "--column 0", [239]],
  ['{"2":239,"a":1}', "--column 2", [239]],
  ["id n / -- --- / 1  239", "", [239]],
  ["Position / Exported in May / id,n / 1,239", "", [239]],
  ["Start position / by Ann / 239", "", [239]],
  ["name;start;score / Ann;;1,5 / Bo;239;2,5", "--column 2", [null, 239]],
  ["a,b⇥239", "--column 2", [239]],
  ["Smith, J;239;1,5", "--column 2", [239]],
  ["id,start / 1,NULL / 2,239", "--column 2", [null, 239]],
  ["id start / -- ----- / 1  NULL", "--column 2", [null]],
  ["Stock, March / / id,start / 1,239", "--column 2", [239]],
  ["town,size,2019 / Alby,239,5", "--column 2", [239]],
  ["town,2020 / Alby,239", "--column 2 --header", [239]],
  ["Town,Size / name,start / Ann,239", "--column start", [239]],
  ["Results / # 1,23x / # 2,239", "--column 2", [null, 239]],
  ["# 1,NULL / b,239", "--column 2 --no-header", [null, 239]],
  ['"n","x" / "Ann",239,5', "", [239]],
  ["n⇥x / 1⇥239⇥5 / 2⇥566", "", [239, null]],
  ["start / 1⇥239 / 2⇥566", "--column 2 --header", [239, 566]],
  ["name,age,n,note / Smith, J,30,23900, / Ann,31,239,x", "", [null, 239]],
  ["id,n,x / 1,239,5, / 2,566,7", "", [239, null]],
  ["id,n,x / 1,239,5 / 2,566,7,", "", [239, null]],
  [",start / 0, / 1,239.0", "--column 2 --header", [null, 239]],
  [",start / Ann,pending / Bo,239", "--column 2", [null, 239]],
  ['"start" / "1" NA / "2" 239', "--column 2 --header", [null, 239]],
  ["start / NULL / 239", "--column 1 --header", [null, 239]],
  ["name,start / / 1, / / 2,239", "--column 2 --header", [null, 239]],
  ["name start score / Ann NA 1,5 / Bo 239 2,25", "--column 2 --header", [null, 239]],
  ["Report;; / town;2019;2020 / Alby;239;566", "--column 2 --header", [239]],
  ["name,age,n / Ann,31,239 / Smith, J,30,", "", [239, null]],
  ["name,age,n,note / Smith, J,30,, / Ann,31,239,x", "--separator ,", [null, 239]],
  ["label,n / # 2 retry, / a,239", "", [null, 239]],
  ['n⇥note / 239⇥"Ann / 5 High St" / 566⇥x', "", [239, 566]],
  ["1,2003 / 2,239", "--column 2", [2003, 239]],
  ["town,start / Alby,2003", "--column 2", [2003]],
  ["2003 / 239", "--column 1", [2003, 239]],
  ["801, 2024-03-01", "--column 1", [801]],
  ["Ann Lee, 239, 5", "--column 3", [5]],
  ["Flat 2 b⇥239", "--column 2", [239]],
  ["street,start / Flat 2,239", "--column 2", [239]],
  ["| id | n | / |---|---| / | 100 | 239 |", "", [239]],
  ["|start|x / 0|239|", "--column 2", [239]],
  ["|239 / Ann|566", "--column 2", [239, 566]],
  ["[n] / 239", "", [239]],
  ["id,n / x,n / 1,239", "", [null, 239]],
  ["Columns: id, n / id⇥n / 1⇥239", "", [239]],
  ["missing / 239", "--header", [239]],
  ["nil / 239", "--column nil", [239]],
  ...["undefined", "nil", "missing", ".", "n.a.", "(null)", "[NULL]"].map((value) => [
    `${value} / 239`,
    "",
    [null, 239],
  ]),
  ['Starting / Listening on port 80 / {"n":239}', "", [239]],
  ['Starting / {"n":NaN} / {"n":239}', "", [null, 239]],
  ['Starting / {"n":2 / {"n":239}', "", [null, 239]],
  ['meta|n|x / {"k":0}|239|{"j":1}', "", [239]],
  ["[2024] / n / 239", "", [239]],
  ["[2019, 2020] / / id,start / 1,239", "--column 2", [239]],
  ["[2024] / # id,n / 1,239", "", [239]],
  ['"Ann",239,"Game 1"', "--column 2", [239]],
  ['7;239;"Game 1 b";a b', "--column 2", [239]],
  ['"Bo", "239"', "--column 2", [239]],
  ["   n⇥  id /  239⇥   1", "", [239]],
  ["  id⇥ x⇥   n /    1⇥  ⇥ 239", "--column 3", [239]],
  ["[1] 239", "--column 2", [239]],
  ['[{"a":1}],239', "--column 2", [239]],
  ['name,n / "Ann",239, / "Bo",566,', "", [239, 566]],
  ['name,start / "Smith, J",23,900', "--column 2", [null]],
])("%j with %j gives %j", (file, flags, queries) => {
  expect(readWithCommand(`${file}\n`, `substring ${flags}`.trim())).toMatchObject({ queries, error: undefined });
});

test.each([
  ["n / 23,900 / 239", "--column 1 --header --separator ,", /^line 2: .*invalid row/],
  ["name start score / Ann NA 1,5 / Bo 239 2,25", "--column 2", /^line 2: .*invalid row/],
  ["name start score / Ann unknown 1,5 / Bo 239 2,25", "--column 2", /^line 2: .*invalid row/],
  ["name,start / / Ann,unknown / / Bo,239", "--column 2 --header", /^line 3: .*under line 1/],
  ["Report, / town,2020 / Alby,239", "--column 2 --header", /^line 2: .*invalid row/],
  ["name,, / Ann,239,5 / Bo,566,6", "--column 2 --header", /^line 2: .*invalid row/],
  ["A,239x / 2024,n / 1,239", "", /^line 1: .*invalid row/],
  ["# id,n / My games / 1,239", "", /^line 2: .*invalid row/],
  [",x / 239,", "", /^line 1: .*invalid row/],
  ["n / unknown / 239", "--column 1", /^line 2: .*under line 1/],
  ["id,start / Ann / 2,239", "--column 2", /^line 2: .*under line 1/],
  ["Exported in May / Flat 2 b|239", "--column 2", /ambiguous.*--separator/],
  ['n⇥" / 239⇥" / 566⇥x', "", /^line 1: a quoted field/],
  ["who,start,score / Ann,239,0.65 / Bo,NA,1 / ,566,0.7", "", /^line 1: .*1 "who", 2 "start", 3 "score"/],
  ["Results / who;start / Ann;239 / 7;566", "", /^line 2: .*1 "who", 2 "start"/],
  ["[2024] / 239", "", /^line 1: .*JSON array/],
  ["n.,x / 239,1", "", /no column is named n/],
  ['name;n / "Ann";5;239', "", /^line 2: .*--column NUMBER/],
  ['name n / "Ann Lee" 23 900', "", /^line 2: .*--column NUMBER/],
  ["n⇥note / 17⇥239⇥", "", /^line 2: .*--column NUMBER/],
  ...[
    "town;2019;2020",
    "town 2020",
    "town,2019.0",
    ",2020",
    "2019,2020",
    "Census / town,2020",
    "Census, / town,2020",
  ].map((preamble) => [preamble, "--column 2", /--header or --no-header/]),
  ["Stock, March / / town,2020 / Alby,239", "--column 2", /^line 3: .*--column NAME/],
  ...[
    "Ann  23,900",
    "Ann Lee  23,900",
    "Ann  $23,900",
    "# name  n / Ann  23,900",
    "# Sales, May / Ann  23,900",
    "Results / Ann 23,900",
    "Ann 239 red;5",
    "Ann NA red,5",
    "Ann 239 red,blue / Bo 566 x,7",
  ].map((file) => [file, "--column 2", /ambiguous.*--separator/]),
  ...[
    "| 100 | 239 |",
    "│ 100 │ 239 │",
    "| id | n / |---|--- / | 100 | 239",
    "+--+--+ / | id | n | / +--+--+ / | 100 | 239 | / +--+--+",
  ].map((file) => [file, "--column 2", /framed.*--column NAME.*--separator/]),
  ...['[{"n":239}]', "[239, 566]", "[239, / 566]", "[ / 239 / ]", "[]", "[[3,20,10]]", "[1,2] / [3,4]"].flatMap(
    (file) => ["", "--column 2"].map((flags) => [file, flags, /^line 1: .*jq -c '\.\[\]'/]),
  ),
])("%j with %j is refused", (file, flags, error) => {
  const result = readWithCommand(`${file}\n`, `substring ${flags}`.trim());
  expect(result).toMatchObject({ queries: [], error: expect.stringMatching(error) });
});

test.each([
  ["id,Gr\xf6\xdfe,Gr\xfc\xdfe\n1,239,566", "GRÖßE", 239],
  ["id,Preis \x80,Preis \xa3\n1,239,566", "Preis €", 239],
  ["id,irm\xc3\xa3\n1,239", "irmã", 239],
  ['{"caf\xe8":1,"caf\xe9":239}', "café", 239],
])("in the bytes %j, an accent of --column %s matches only itself", (bytes, column, query) => {
  expect(readFile(Buffer.from(bytes, "latin1"), { column })).toMatchObject({ queries: [query], error: undefined });
});

test("a JSON array that is too long for a row gets the same hint", () => {
  expect(readFile(JSON.stringify(Array(200_000).fill({ n: 239 }))).error).toMatch(/1 MiB.*jq -c/);
});

test("no row is lost among more labels with a hash than there may be comments", () => {
  expect(readFile(`note,n\n${"# 1,239\n".repeat(300)}`).queries).toEqual(Array(300).fill(239));
});

describe("a large unusual file ends with its answers or a plain message", () => {
  const wide = Array.from({ length: 10_000 }, (_, column) => `"c${column}"`).join();
  test.each([
    ["stray quotes between tabs", '239\t5"\t"b\n'.repeat(100_000), "9\n".repeat(100_000), "--column=1"],
    ["wide comments", `${`# ${wide}\n`.repeat(95)}n,${wide}\n239,${wide}\n`, "9\n"],
    ["99 long preamble lines", `${`${"a report ".repeat(10_000)}\n`.repeat(99)}id,n\n1,239\n`, "9\n"],
    ["too many preamble lines", `${"a report\n".repeat(101)}id,n\n1,239\n`, ""],
    ["deep JSON", `{"n":${"[".repeat(20_000)}${"]".repeat(20_000)}}\n`, ""],
  ])("%s", (_, input, stdout, ...flags) => {
    const result = runCommand(["substring", ...flags], { input });
    expect([result.status, result.stdout === stdout]).toEqual([stdout ? 0 : 1, true]);
    expect(result.stderr).toMatch(/^(winning-move: standard input: line \d+.*\n)*$/);
  });
});

test.each([
  ["PowerShell", "\r\n  n\r\n  -\r\n239\r\n566\r\n"],
  ["PowerShell, two columns", "Id   n\n--   -\n 1 239\n 2 566\n"],
  ["sqlite3", "n  \n---\n239\n566\n"],
  ["sqlite3, wide", `id  n\n--  ${"-".repeat(80)}\n1   239\n2   566\n`],
  ["psql", " id |  n  \n----+-----\n  1 | 239\n  2 | 566\n"],
  ["psql, one column", "  n  \n-----\n 239\n 566\n"],
])("the underline of %s is skipped, and reported", (_, file) => {
  const warnings = [expect.stringMatching(/underline/)];
  expect(readFile(file)).toEqual({ queries: [239, 566], warnings, error: undefined });
});
