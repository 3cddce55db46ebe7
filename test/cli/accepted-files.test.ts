// Files that are read without an error, and their warnings.

import { describe, expect, test } from "vitest";
import { readFile } from "../support/read";

const count = { game: "count" };
const latin1 = (text) => Buffer.from(text, "latin1");

describe("dialects", () => {
  test.each([
    ["one column under any name", "Start value\n239\n566"],
    ["a sentence that mentions a name", "Start position\n239\n566"],
    ["trailing separators", "value,,\n239,,\n566,,"],
    ["another name for n", "id;POSITION\n1;239\n2;566"],
    ["spaces between columns", "who   n\nann 239\nbob 566"],
    ["an id beside n", "id position\n1 239\n2 566"],
    ["PowerShell's table", "\r\nName Position\r\n---- --------\r\nann       239\r\nbob       566\r\n\r\n"],
    ["decimal commas in one named column", "Zahl\n239,0\n5,66E+02"],
    ["a preamble line above any header", "Scores,,\na,b,c\nx,239,\ny,566,", { column: 2 }],
    ["short rows", "n,note\n239\n566,x"],
    ["a repeated comment and blank rows", '# say "hi\n\n239\n#\n566\n\x1a'],
    ["R's write.csv", '"","n"\n"1",239\n"2",566'],
    ["R's write.table", '"n" "id"\n"1" 239 7\n"2" 566 8'],
    ["R's write.table with an empty last field", '"n";"x"\n"17";239;\n"18";566;4', { column: 2 }],
    ["R's write.table with one column", '"n"\n"1"\t239\n"2"\t566'],
    ["numpy's header in a comment", "# id n\n1.0e+00 2.39e+02\n2.0e+00 5.66e+02"],
    ["a comment that is no header", "# the n to try\n239\n566"],
    ["PowerShell's Export-Csv", '#TYPE System.Object\r\n"Id","Number"\r\n"1","239"\r\n"2","566"\r\n'],
    ["a line break and quotes in a field", 'note,n\n"a\r\n""b""",239\n5" nail,566'],
    ["a comma in a semicolon file's header", "Name, first;n\nx;239\ny;566"],
    ["a declared separator", "sep=|\na,b|n\n1,2|239\n3,4|566"],
    ["a counter that looks like n", "N°;n\n1;239\n2;566"],
    ["legacy bytes", latin1("Gr\xf6\xdfe;x\n239;\xe9\n566\xa0;"), { column: "größe" }],
    ["a name such as 2024", "2024,n\n1,239\n2,566"],
    ["a field that says n", "id,n\n1,239,n\n2,566"],
    ["a field that says n, under a header in a comment", "# n,ok\n239,n\n566,y"],
    ["padding before quotes", 'a, b, n\n  "x,y", "say, ""1"", 2", 239\n1, "2,3" , "566"'],
    ["an empty field between spaces", '"a" "n"\n"1" "" 239\n"2" "" 566'],
    ["a comment's mark inside a field", 'n,note\n239,"a\n# b"\n# c,"d\n566,x'],
    ["a multiline field after a hash", 'label,note,n\n# 1,"two\nlines",239\n# 2,"x\ny",566'],
    ["quotes in two comments", 'label,n\n# see,"this\na,239\n# and that",too\nb,566'],
    ["a stray quote between tabs", 'note\tn\n"Big" one\t239\n"open\t566'],
    ["a tab before a lone quoted number", '\t"239"\n\t"566"'],
    ["a tab after the only name", "n\t\n239\t\n566\t"],
    ["trailing separators after an id", "id,n,score\n1,239,12,\n2,566,140,"],
    ["an unquoted comma that cannot move n", "n,note\n239,well, yes\n566,x"],
    ["decimal commas beside n", "a;239;1,5\nb;566;2,5", { column: 2 }],
    ["a pipe in a preamble line", "a | b\n1,239\n2,566", { column: 2 }],
    ["a header of many combining marks", `n,a${"\u0301\u0316".repeat(100_000)}\n239,1\n566,2`],
    ["a name in the other Unicode form", "x,cafe\u0301\n1,239\n2,566", { column: "CAF\u00c9" }],
    ["--header over numbers", "Title\n2023,2024\n1,239\n2,566", { column: 2, hasHeader: true }],
    ["--separator over a trailing comma", "n,x\n239,100,\n566,200,", { separator: "," }],
    ["JSON in a field", '{"a":1}\t239\n{"a":2}\t566', { column: 2 }],
    ["JSON in a field, under a header in a comment", '# data\tn\n{"a":1}\t239\n{"a":2}\t566'],
    ["labels that start with a hash", "note,n\n# 1,239\n# by Ann\n# 2,566"],
    ["such labels under a header in a comment", "# note,n\n# 1,239\nb,566"],
    ["byte-order marks from joined files", '\ufeffn,x\n239,a\n\ufeff# more\n\ufeff"566",b\n'],
    ["JSONL", '{"id":{"n":1},"N":239.000}\r\n{"position":" 5.66e2 ","x":0.30000000000000004}'],
    ["JSONL with --column", '{"n":1,"größe":239}\n{"gr\\u00f6\\u00dfe":566}', { column: "Größe" }],
    ["--column by number", "a,b\n1,239\n2,566", { column: 2 }],
    ["--column with no header", "ann,239\nbob,566", { column: 2 }],
    ["--column over n", "n,Start At\n1,239\n2,566", { column: "start_at" }],
  ])("%s", (_, file, options = {}) => {
    expect(readFile(file, options)).toMatchObject({ queries: [239, 566], error: undefined });
  });

  test.each([
    "3,20,10",
    "3\t20\t10\t",
    "  3   20  10 ",
    "next;x;max_add;GOAL\n10;y;3;20",
    "Goal Max Add Next\n20 3 10",
    "# goal next maxAdd\n20 10 3",
    "# next,goal,maxAdd,note\n10,20,3,",
    "# goal next maxAdd\n20,10,3",
    "# by maxAdd, goal and next\n3,20,10",
    '{"next":10,"max_add":"3","goal":2e1}',
    "My queries\n3,20,10",
  ])("the counting game in %j", (file) => {
    expect(readFile(file, count)).toMatchObject({ queries: [[3, 20, 10]], error: undefined });
  });

  test.each([
    ["who,Target,k,at\nAnn,20,3,10", ["k", "target", "at"]],
    ['{"to":20,"k":3,"at":10}', ["k", "to", "at"]],
    ["Ann;20;3;10", [3, 2, 4]],
  ])("the counting game in %j, with --column %j", (file, column) => {
    expect(readFile(file, { ...count, column })).toMatchObject({ queries: [[3, 20, 10]], error: undefined });
  });

  test("each preamble line is reported, and a header is not", () => {
    const { queries, warnings } = readFile("2024 results\nExported,2024-05-01\nMay\nPosition,,\n\nid,n,x\n1,239,\n");
    expect(queries).toEqual([239]);
    expect(warnings.map((warning) => /^line (\d) is skipped as a preamble line/.exec(warning)?.[1])).toEqual([
      "1",
      "2",
      "3",
      "4",
    ]);
  });

  test.each([
    ["O566\n239", 'line 1 is read as the header: "O566"'],
    ["label,n\n# 1,unknown\nb,566", "line 2 is skipped as a comment"],
    ["label,n\na,239\n# Smith, J,566", "line 3 is skipped as a comment"],
    ["stones\nunknown\n239", "line 2 is read as the header"],
    ["n\n\n239", "line 2 is blank"],
    ["239\n\n\n566", "line 2 is blank"],
    ['n,note\n239,"open\n566,3"\n', "line 2 has a quoted field"],
    ["ann,unknown\nbob,566", "line 1 is read as the header", { column: 2 }],
  ])("an uncertain parse of %j is reported", (file, warning, options = {}) => {
    expect(readFile(file, options).warnings).toContainEqual(expect.stringContaining(warning));
  });

  test("each kind of skipped row is reported once", () => {
    expect(readFile(`id,n\n${'1,5\n\n# 2,x\n"a,7\nb",8\n'.repeat(3)}`).warnings).toHaveLength(3);
  });

  test.each(["\nn\n239\n\n", "# by Ann\nid,n\n# part one\n1,239", 'n,note\n239,"a\nb"'])(
    "%j needs no report",
    (file) => {
      expect(readFile(file)).toMatchObject({ queries: [239], warnings: [] });
    },
  );

  test("under --header, a lone row is the header", () => {
    expect(readFile("ann,239\n", { column: 2, hasHeader: true })).toMatchObject({ queries: [], error: undefined });
  });

  test.each(["", "\n\n", "id,n\n", "\ufeff"])("%j has no queries", (file) => {
    expect(readFile(file)).toEqual({ queries: [], warnings: [], error: undefined });
  });
});
