// Answers are matched to rows by their order, so no row may change its index. An invalid row is null.

import { describe, expect, test } from "vitest";
import { fc } from "../support/checks";
import { readFile, readWithCommand } from "../support/read";

describe("a missing value that is written as a blank row", () => {
  test.each([
    ["n / 239 / / 566 / / /", "substring", [239, null, 566, null, null]],
    ["/ / 566", "substring", [null, null, 566]],
    ["n / / / 566", "substring", [null, null, 566]],
    ["/ n / 566", "substring", [566]],
    ["Results / / n / / # part one / / 566", "substring", [null, null, 566]],
    ["# by Ann / / # in May / / 239 / / 566", "substring", [239, null, 566]],
    ["/ # n / / 239", "substring", [239]],
    ["# by Ann / n / / 239", "substring", [null, 239]],
    ["# id,n / , / 1,239", "substring", [null, 239]],
    ["n / 239 / / NA", "substring", [239, null, null]],
    ["n / --- / / 566", "substring", [null, 566]],
    ['n,x / , / 239,1 / / "","" / 566,3 / ,', "substring", [null, 239, null, 566, null]],
    [", / n,x / 239,1", "substring", [239]],
    ["⇥ / a⇥239", "substring --column 2", [null, 239]],
    ["/ 3,20,10 / ,, / / 5,20,10", "count", [[3, 20, 10], null, [5, 20, 10]]],
    ["n\r\r\n239\r\r\n\r\r\n566\r\r\n", "substring", [239, null, 566]],
    ["n\r239\r\r566\r", "substring", [239, null, 566]],
    ["id  n / --  --- / 1       / 2   566", "substring", [null, 566]],
    ["id  x / --  --- / 1       / 2   566", "substring --column 2", [null, 566]],
    ['{"n":239} / / {"n":566}', "substring", [239, 566]],
    ["n / 239 / / n / 566", "substring", [239, null, 566]],
    ["# id,n / 1,239 / , / # id,n / 2,566", "substring", [239, 566]],
  ])("in %j, %s gives %j", (file, line, queries) => {
    expect(readWithCommand(file, line)).toMatchObject({ queries, error: undefined });
  });

  test.each([
    ["/ 566", [null, 566], /^line 1 .*empty answer/],
    ["n / 239 / / / 566 / / /", [239, null, null, 566], /^line 3 .*empty answer/],
    ["n,x / 239,1 / , / 566,3 / ,", [239, null, 566], /^line 3 .*empty answer/],
    ["n,x / 239,1 / / 566,3", [239, 566], /^line 3 is skipped/],
  ])("by default, %j gives %j and one warning", (file, queries, warning) => {
    const result = readWithCommand(file, "substring", { continueOnError: false });
    expect(result).toMatchObject({ queries, warnings: [expect.stringMatching(warning)], error: undefined });
  });

  test("keeps its row index and line number, in --append's copy too, for any chunk sizes", async () => {
    const table = fc.record({
      fields: fc.array(fc.option(fc.integer({ min: 1, max: 999 }), { freq: 2 }), { maxLength: 30 }),
      lineEnds: fc.array(fc.constantFrom("\n", "\r\n", "\r\r\n"), { minLength: 1 }),
      hasHeader: fc.boolean(),
      separator: fc.constantFrom("", ",", ";", "\t"),
      chunkSizes: fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 }),
    });
    const property = fc.property(table, ({ fields, lineEnds, hasHeader, separator, chunkSizes }) => {
      const queries = [...fields, 239];
      const formatSecondField = (text) => (separator && text ? separator + text : separator);
      const header = hasHeader ? [[`n${formatSecondField("x")}`, "answer"]] : [];
      const rows = [...header, ...queries.map((n) => [`${n ?? ""}${formatSecondField(n && "y")}`, n ?? ""])];
      const joinLines = (lines) => `${lines.map((line, index) => line + lineEnds[index % lineEnds.length]).join("")}`;
      const file = joinLines(rows.map(([text]) => text));
      const options = { chunkSizes, continueOnError: true, column: hasHeader ? undefined : 1 };
      const result = readFile(file, options);
      expect(result.queries).toEqual(queries);
      const invalidLines = queries.flatMap((n, row) => (n ? [] : [`line ${header.length + row + 1}`]));
      expect(result.warnings.map((warning) => warning.split(":")[0])).toEqual(invalidLines);
      expect(readFile(file, { ...options, append: true }).output).toBe(
        joinLines(rows.map((row) => row.join(separator || ","))),
      );
    });
    await fc.assert(property, { numRuns: 1000 });
  });
});

describe("in concatenated files", () => {
  test.each([
    ["id,n / 1,239 / id,n / 2,566", ""],
    ["town,2020 / Alby,239 / town,2020 / Borg,566", "--column 2020"],
    ["town,2020 / Alby,239 / town,2020 / Borg,566", "--column 2 --header"],
    ['town,2020 / Alby,239 / "town",2021 / Borg,566', "--column 2 --header"],
    ["town  2020 / Alby  239 / town 2020 / Borg  566", "--column 2020"],
    ["town,2020 / Alby,239 / TOWN,2020, / Borg,566", "--column 2020"],
    [",2020 / Alby,239 / ,2021 / Borg,566", "--column 2 --header"],
    ["0,1 / 7,239 / 0,1 / 8,566", "--column 2 --header"],
    ['2019,Län,2020 / 1,Alby,239 / 2019," LÄN",2020 / 2,Borg,566', "--column 2020"],
    ["2020 / 239 / 2020 / 566", "--header"],
    ['"n","x" / "1",239,5 / "n", "x" / "1",566,5', ""],
  ])("a header that is repeated is an invalid row: %j with %j", (file, flags) => {
    const { queries, warnings } = readWithCommand(`${file}\n`, `substring ${flags}`);
    expect([queries, warnings.at(-1)]).toEqual([
      [239, null, 566],
      expect.stringMatching(/^line 3: .*repeats the header/),
    ]);
  });

  test("so is one of one column, in a file that is long enough to be read by WASM", () => {
    const { queries } = readFile(`2020\n${"239\n".repeat(100_000)}2020\n566\n`, {
      hasHeader: true,
      continueOnError: true,
    });
    expect(queries.slice(-3)).toEqual([239, null, 566]);
  });

  test.each([
    ["id,n / 7,239 / n,id / 566,100", "substring"],
    ["id,n / 7,239 / Position,x / 566,100", "substring"],
    ["n,id / 239,7 / ,n,id / 1,566,8", "substring --column 1"],
    ["id,n / 7,239 / n,score, / 10,239,", "substring"],
    ["id,n,2020 / 7,239,1 / n,id,2021 / 566,8,1", "substring"],
    ["town,2020,2021 / A,239,10 / 2020,2021,town / 239,10,C", "substring --column 2020"],
    [",2019,2020 / Alby,7,239 / ,2020,2021 / Bro,8,566", "substring --column 2020"],
    ["n / 239 / ,n / 1,566", "substring"],
    ["id,2020 / 7,239 / 2020,id / 566,100", "substring --column 2020"],
    ["# id n / 7 239 / # n id / 566 100", "substring"],
    ['"a,b",2020,x / 7,239,1 / # "a,b",2021,x / 8,566,1', "substring --column 2020"],
    ["     n  x  y / 0  239  7  8 /      x  position  y / 0    7  566  8", "substring"],
    ["id,start / 7,239 / start,id / 566,100", "substring --column 2"],
    ["town,2019,2020 / Alby,7,239 / town,2020,2021 / Borg,566,100", "substring --column 2020"],
    ["town,2019,2020 / Alby,7,239 / town,2021,2022 / Borg,566,100", "substring --column 2020"],
    ["3,20,10 / / goal,maxAdd,next / 20,3,1", "count"],
  ])("a header with the names in other columns stops the run: %j, %s", (file, line) => {
    const { queries, error } = readWithCommand(`${file}\n`, line);
    expect([queries.length, error]).toEqual([1, expect.stringMatching(/^line 3: .*other names/)]);
  });

  test("a row of words that may be data names the flag that reads it", () => {
    expect(readWithCommand("n,won / 239,y / unknown,n", "substring").error).toMatch(/^line 3: .*--column NUMBER/);
  });

  test.each([
    ["ok,n / n,2003 / n,NA / y,239", "", [2003, null, 239]],
    ["id,ok,n / a,y,239 / x,n,", "", [239, null]],
    ["town,2019,2020 / Alby,2020,566 / Borg,2019,2020", "--column 2020", [566, 2020]],
    ["2019,2020 / 7,239 / 2001,2002", "--column 2020", [239, 2002]],
    ["id n / 7 239 / # n is large here / 8 566", "", [239, 566]],
    ["n,won / 239,y / ,n / 566,y", "", [239, null, 566]],
    ["name,n,y,won,paid / Ann,239,2,Y,N / Bo,,,Y,N", "", [239, null]],
    [",2019,2020 / Alby,1,239 / ,2020,2050", "--column 2020", [239, 2050]],
    ["won n / y 239 / n / y 566", "", [239, null, 566]],
    ["n,won,paid / 239,y,y / ,n,n / NA,n,won", "", [239, null, null]],
    ["n,won / 239,y / unknown,n", "--column 1", [239, null]],
    ["id,n / 7,239 / Position,x,2024", "", [239, null]],
    ["position score / 239 1 / # next position / 566 2", "", [239, 566]],
    ["town,2019,2020 / Alby,1,239 / Bro,2020,2019 / Cy,2020,", "--column 2020", [239, 2019, null]],
    ["won,n,2019 / y,239,5 / n,,2019", "", [239, null]],
    ["town,2020 / Alby,239 / townsend,2020 / ,2021", "--column 2020", [239, 2020, 2021]],
    ["239,a / ,b / x,", "--column 1", [239, null, null]],
  ])("a row that only holds a name is data: %j with %j", (file, flags, queries) => {
    expect(readWithCommand(`${file}\n`, `substring ${flags}`)).toMatchObject({ queries, error: undefined });
  });
});
