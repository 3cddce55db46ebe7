import { expect, test } from "vitest";
import { runCommand } from "../support/command";
import { readFile } from "../support/read";

// Here a row's answer is its own n.
const append = (file, options) => readFile(file, { append: true, ...options });

test.each([
  ["one column", "239\n566", "239,239\n566,566"],
  ["mixed line ends", "n\r239\r\n566\n", "n,answer\r239,239\r\n566,566\n"],
  ["decimal commas in one column", "Zahl\n239,0\n", "Zahl;answer\n239,0;239\n"],
  ["an explicit separator", "n\n239\n", "n\tanswer\n239\t239\n", { separator: "\t" }],
  ["short rows", "n;a;b\n239\n566;x\n", "n;a;b;answer\n239;;;239\n566;x;;566\n"],
  ["short rows with quotes", 'n;a;b\n5\n"239"\n566;"x"\n', 'n;a;b;answer\n5;;;5\n"239";;;239\n566;"x";;566\n'],
  [
    "a trailing separator on most rows",
    "id,n,\na,5,\nb,239,\nc,566\n",
    "id,n,,answer\na,5,,5\nb,239,,239\nc,566,,566\n",
  ],
  ["a trailing separator on every row", "id,n\na,239,\n", "id,n,,answer\na,239,,239\n"],
  ["a trailing separator on one row", "id,n\na,239\nb,566,\n", "id,n,answer\na,239,239\nb,566,566,\n"],
  [
    "extra fields in an invalid row",
    'id,n\n"a,b",5,"c,d",7\n',
    'id,n,answer\n"a,b",5,,"c,d",7\n',
    { continueOnError: true },
  ],
  ["an extra field in one column", "5\n6,7\n6;7\n", "5,5\n6,,7\n6;7,\n", { continueOnError: true }],
  ["an extra field between spaces", "id n\n1 5\n2 6 7\n", 'id n answer\n1 5 5\n2 6 "" 7\n', { continueOnError: true }],
  ["an invalid row between spaces", "id n\n1 NA\n", 'id n answer\n1 NA ""\n', { continueOnError: true }],
  ["a preamble line between spaces", "Results\n1 239\n", "Results\n1 239 239\n", { column: 2 }],
  ["bytes that are not UTF-8", Buffer.from("n;\xe9\n5;\x81\xff\n", "latin1"), "n;\xe9;answer\n5;\x81\xff;5\n"],
  ["an empty last field with R's row names", '"a";"n"\n"1";239;\n', '"a";"n";answer\n"1";239;;239\n', { column: 2 }],
  ["R's row names", '"n"\n"1" 239\n', '"n" answer\n"1" 239 239\n'],
  ["a header in a comment", "# id n\n1 239\n", "# id n\n1 239 239\n"],
  ["only a header", "Title\nid;n\n", "Title\nid;n;answer\n"],
  ["only comments", "# nothing\n\n", "# nothing\n\n"],
  ["JSONL", '{ "n": 239, "x": {} } \r\n\n', '{ "n": 239, "x": {},"answer":239 } \r\n\n'],
  [
    "invalid JSONL rows",
    '{"n":0}\n{}\noops\n{"n":5}',
    '{"n":0,"answer":null}\n{"answer":null}\noops\n{"n":5,"answer":5}',
    { continueOnError: true },
  ],
])("%s", (_, file, output, options = {}) => {
  expect(append(file, options)).toMatchObject({ output, error: undefined });
  expect(append(file, { ...options, chunkSizes: [1] }).output).toBe(output);
});

test.each([
  ["sqlite3", "id  n  \n--  ---\n1   239\n2   5  \n", "id  n   answer\n--  --- ------\n1   239 239\n2   5   5\n"],
  [
    "sqlite3, trimmed",
    "n    é\n---  ----\n239  Zoë\n5    Bodo\n",
    "n    é    answer\n---  ---- ------\n239  Zoë  239\n5    Bodo 5\n",
  ],
  ["PowerShell", "  n\r\n  -\r\n239\r\n  5\r\n", "  n,answer\r\n  --------\r\n239,239\r\n  5,5\r\n"],
  [
    "psql",
    " id |  n\n----+-----\n  1 | 239\n  2 |   5\n",
    " id |  n|answer\n----+------------\n  1 | 239|239\n  2 |   5|5\n",
  ],
  ["Markdown", "|n|\n|--|\n|239|\n|5|\n", "|n||answer\n|--||------\n|239||239\n|5||5\n"],
])("the underline of %s is extended, so that both columns can be read again", (_, file, output) => {
  for (const chunkSizes of [[1], [99]])
    expect(Buffer.from(append(file, { chunkSizes }).output, "latin1").toString()).toBe(output);
  for (const column of ["n", "answer"])
    expect(readFile(output, { column })).toMatchObject({ queries: [239, 5], error: undefined });
});

test.each([
  ["n,Answer\n239,1\n", "", /^line 1: .*second "Answer"/],
  ['{"n":239}\n{"n":5,"answer":1}\n', '{"n":239,"answer":239}\n', /^line 2: .*second "answer"/],
  ["n\nx\n", "", /^line 2: /],
  ["n\n239\n\nx\n566\n", "n,answer\n239,239\n\n", /^line 4: /],
  ["n,note\n239,well, yes\n", "", /^line 2: .*too many fields/],
])("%j stops after %j", (file, output, error) => {
  expect(append(file)).toMatchObject({ output, error: expect.stringMatching(error) });
});

test.each([
  ["n,x\n239,1\n", 'a, "b"', 'n,x,"a, ""b"""\n239,1,9\n'],
  ["n;x\n239;1\n", "Zug, größer", "n;x;Zug, größer\n239;1;9\n"],
  ["n x\n239 1\n", "best move", 'n x "best move"\n239 1 9\n'],
  ["n\n239\n", "=1+1", "n,'=1+1\n239,9\n"],
  ['{"n":239}\n', 'é "\\', '{"n":239,"é \\"\\\\":9}\n'],
  ["n\n239\n", "g, t", "n,g,t\n239,4,63\n", "--show=grundy,turnsLeft"],
])("in %j, --as %j is escaped", (input, name, stdout, ...flags) => {
  expect(runCommand(["substring", "--append", "--as", name, ...flags], { input })).toEqual({
    status: 0,
    stdout,
    stderr: "",
  });
});

test.each([
  ["substring --as x", /--as needs --append/],
  ["substring --append --show grundy,turnsLeft --as x", /--as must give 2/],
  ["substring --append --show grundy,turnsLeft --as x,x", /--as must give 2 different/],
  ["count --column a,b", /--column must give 3/],
  ["count --column 1,2,2", /3 different/],
  ["count --column 1,-2,3", /a number from 1 up, not "-2"/],
  ["count --column a,b,c --no-header", /must be a number/],
])("%s is a usage error", (args, message) => {
  expect(runCommand(args, { input: "" })).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("a last line with no line break may fill the batch", () => {
  // The open quote defers all four rows to the end of the file, and `readFile` has a batch of four rows.
  expect(readFile('n\tx\n5\t"\n6\ta\n7\ta\n8\ta', { append: true })).toMatchObject({
    output: 'n\tx\tanswer\n5\t"\t5\n6\ta\t6\n7\ta\t7\n8\ta\t8',
    error: undefined,
  });
});
