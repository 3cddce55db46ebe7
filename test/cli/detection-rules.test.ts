// A file for each detection rule that no other test needs. Without its rule, it is misread or refused.

import { expect, test } from "vitest";
import { readWithCommand } from "../support/read";

const readSubstringFile = (file, flags, options) => readWithCommand(`${file}\n`, `substring ${flags}`, options);

test.each([
  ["a single phrase is a preamble line, though it starts as a number", "3 games / / Starting position / 239,00", ""],
  ["a row with the names outranks a comment with them", "# n = start / n,name,score / 239,Bo,7.28", ""],
  ["--header finds a comment above one column", "# Start value / 239", "--header"],
  ["--no-header leaves a comment one", "# by Ann / 239", "--no-header"],
  ["a printed index has no name", "   start / 0    239", "--column start"],
  ["an underline leaves no room for an index", "    n / --  --- / 1   239", "--header"],
  ["a row with dashes in its text is no underline", "n,note / 239,a--b", ""],
  ["a row with single spaces is not aligned", "qty     n  x / 123456 239 5", ""],
  ["R counts its rows from 1 under a quoted header", '"N"⇥"qty" / 1⇥239⇥5', ""],
  ["and under a single default name", "Number / 1⇥239", ""],
  ["JSON under a header is a field", 'meta|n / {"k": 0}|239', ""],
  ["a comment that lacks the column is no row", "# my cases / 5,x,239", "--column 3 --no-header"],
  ["a comment above a header is no row", "# Week,NA / id,start / 1,239", "--column 2"],
  ["the names confirm spaces", "n score / 239 1,5", ""],
  ["but not those in a preamble line", 'Start position / 2020,"cost","n" / 5,"NA",239', ""],
  ["one word is not split at spaces", "2024 results / 01|n / 3|239", ""],
  ["psql's underline does not make spaces the separator", " price |  n / -------+----- /  10.41 | 239", "--column 2"],
  ["a separator that the header shares comes first", '"n"|"cost" / "1"|239|$1,239', "--column 2"],
  ["a separator that lacks the column has no value in it", "5 2,25 239", "--column 3"],
  ["--header does not take a row of one field", "Positions / / value / 239", "--column 1 --header"],
  ["nor one that only ends in a separator", "start / 239,", "--column 1 --header"],
  ["a padded name in the selected column is a header", "Results 2024,, / start,, / 239,,", "--column 1 --header"],
  ["a name too few for the column is no header", "Q3 report / N / 1⇥239", "--column 2 --header"],
  ["a quoted row under a header is data", '"","y/n","x","z" / "1","n",239,"0%"', "--column 3"],
  ["a row with a default name is data, unless it is quoted", "239⇥n⇥1", "--column 1"],
  ["a quoted row with no default name is data", '"1" 239 ""', "--column 2"],
  ["an underlined header may hold a number", "01  Zahl / --  ---- / 8   239", "--column 2"],
  ["and has no competing header above it", "Position / Zahl / ---- / 239", "--column 1"],
  ["a default name under a preamble line is the header", "Position / n / 239", "--column 1"],
  ["spaces need not agree with a stated separator", "Ann 7 x,239", "--column 2 --separator ,"],
  ["a frame is counted as cut does, if that is asked for", "| 239 | 5 |", "--column 2 --separator |"],
])("%s: %j with %j", (_, file, flags) => {
  expect(readSubstringFile(file, flags)).toMatchObject({ queries: [239], error: undefined });
});

test.each([
  ["the row under an underline is data", "id start / -- ----- / 1  NULL / 2  239", "--column 2"],
  ["one dash underlines only one letter", "Zahl /    - /  239", "--column 1 --header"],
  ["a header's own trailing separator does not excuse another", "id,n,x, / 1,2,239,5, / 2,239,5,", ""],
])("%s: %j with %j starts with an invalid row", (_, file, flags) => {
  expect(readSubstringFile(file, flags)).toMatchObject({ queries: [null, 239], error: undefined });
});

test.each([
  [
    "a preamble line with the selected name may be the header",
    "Position / unknown / 239",
    "substring",
    /^line 2: n must .*"unknown"/,
  ],
  [
    "an underline has no underline",
    "Zahl / ---- /    - /  239",
    "substring --column 1",
    /^line 3: .*may be an invalid row/,
  ],
  [
    "a field of two words moves the others",
    "note    start  a, b / Flat 2  239    7",
    "substring --column start",
    /^line 2: .*is not aligned/,
  ],
  [
    "an underline of two runs has two columns",
    "Results / 01  n / --  -- / 3",
    "substring --header",
    /^line 4: expected 2 columns/,
  ],
  [
    "an underline of runs is split at spaces",
    "cost    n / ------  -- / 23,900",
    "substring --column 2",
    /^line 3: expected 2 columns/,
  ],
  [
    "a comment may give another order in words",
    "# goal first, then next / 20,3,2",
    "count",
    /^line 1: .*another order/,
  ],
  [
    "quoted names may hold any number",
    '"n","01" / "a",239',
    "substring --column 2",
    /^line 1: .*may be a header or a query/,
  ],
])("%s: %j is refused by %j", (_, file, line, cause) => {
  expect(readWithCommand(`${file}\n`, line, { continueOnError: false })).toMatchObject({
    queries: [],
    error: expect.stringMatching(cause),
  });
});

test("three names between spaces are three columns, though the numbers could be one", () => {
  expect(readWithCommand("MAXADD GOAL NEXT / 10 928 578", "count").queries).toEqual([[10, 928, 578]]);
});

test.each([
  ["a preamble line between spaces gets no name", "Results / 239 1", "--column 1", "Results\n239 1 239\n"],
  ["a header alone gets one", "id;start", "--column 2 --header", "id;start;answer\n"],
])("under --append, %s", (_, file, flags, output) => {
  expect(readSubstringFile(file, flags, { append: true }).output).toBe(output);
});
