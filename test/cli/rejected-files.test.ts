// Files that stop the run, the queries that precede the error, and its message.

import { describe, expect, test } from "vitest";
import { readFile } from "../support/read";

const count = { game: "count" };

describe("no row is dropped or misread in silence", () => {
  test.each([
    ["NaN\n239", [], /^line 1: .*"NaN"/],
    ["\\N\n239", [], /^line 1: .*"\\N"/],
    ["#N/A\n239", [], /^line 1: .*"#N\/A"/],
    ['""\n239', [], /^line 1: .*empty/],
    ["abc", [], /^line 1: .*"abc"/],
    ["n\nabc\n239", [], /^line 2: n must be .*"abc"/],
    ["id,n\nann,abc\nbob,239", [], /^line 2: .*"abc"/],
    ['n\n239\n""\n566', [239], /^line 3: .*empty/],
    ["239\nn\n566", [239], /^line 2: .*"n"/],
    ["?\n239", [], /^line 1: .*"\?"/],
    ["#NV\n239", [], /^line 1: .*"#NV"/],
    ["\uff12\uff13\uff19\n566", [], /^line 1: n must/],
    ["\u200b239\n566", [], /^line 1: n must/],
    ["n\n-\n239", [], /^line 2: .*"-"/],
    ["n\n23,000", [], /^line 2: .*ambiguous/],
    ["Starting position\n23 900", [], /^line 2: .*ambiguous/],
    ["Number of stones\n1 000 000", [], /^line 2: .*ambiguous/],
    ["# one number\n23 900", [], /^line 2: .*ambiguous/],
    ["n,x\n239,100,", [], /^line 2: .*ambiguous.*--separator/],
    ['"n","x"\n"1",239,', [], /^line 2: .*row name.*--column/],
    ['"n";"x"\n"17";239;', [], /^line 2: .*row name.*--column/],
    ["23,900;Smith, J", [], /^line 1: .*ambiguous/, { column: 1 }],
    ["id,n,note\nSmith, 5,17,x", [], /^line 2: expected 3 columns/],
    ["# id,n\n1,\n2,566", [], /^line 2: .*empty/],
    ["n\n239", [], /^line 1: .*"n"/, { hasHeader: false }],
    ['{"n":239}\n{"n":239.00000000000000000001}', [239], /^line 2: .*"239.00000000000000000001"/],
    ['{"maxAdd":1,"goal":9007199254740993,"next":1}', [], /^line 1: .*"9007199254740993"/, count],
    ['{"n":239}\n{"id":5}', [239], /^line 2: no key is named n/],
    ['{"n":1,"number":2}', [], /^line 1: more than one key/],
    ['{"n":239}\n[566]', [239], /^line 2: expected a JSON object/],
    ['[\n  {\n    "n": 239\n  }\n]', [], /^line 1: .*JSON array.*jq/],
    ['{\n  "n": 239\n}', [], /^line 1: expected a JSON object on one line/],
    ['{"n":239', [], /^line 1: expected a JSON object/],
    ...["true", "1.5", "-3"].map((value) => [`{"n":${value}}`, [], /^line 1: n must be/]),
    ['{"n":239,"NaN":-Infinity}', [], /^line 1: .*not JSON; write null/],
    ['{"n":null}', [], /^line 1: "n" is null/],
    ['{"n":[239]}', [], /^line 1: "n" must be a number, but is an object or an array/],
    ['"a \\"b\\"",239\nc,566', [], /^line 1: .*backslash/, { column: 2 }],
    ['note,n\n"a \\"b\\", c",239', [], /^line 2: .*backslash/],
    ['a,n\n"x",5\n"x\\",\\"y",239', [5], /backslash/],
    ["label n\n# 239\nb 566", [], /^line 2: /],
    ["label n\na 239\n# 2 retry 566", [239], /^line 3: expected 2 columns/],
    ...["# target step start\n20,3,2", "# target,step,start\n20 3 2", "Games\n# target,step,start\n20,3,2"].map(
      (file) => [file, [], /--column/, count],
    ),
    ["id\tn\n-\t-\n1\t239", [], /^line 2: .*"-"/],
    ["1,239\n5;7", [], /^line 1: .*--separator/, { hasHeader: false, separator: ";", column: 2 }],
    ["\t239\n566\t5", [], /^line 1: /, { column: 1 }],
    ["\u201991", [], /^line 1: /],
    ["n\n- \n239", [], /^line 2: .*"-"/],
    ["     n\n23 900", [], /^line 2: .*ambiguous/],
    ["n    qty  name\n---  ---  -------\n239  5    Ann\n     88   Bob Ray", [239], /^line 4: .*under their names/],
    ["Smith, J,239\nAnn,566", [], /^line 1: .*--no-header/, { column: 2 }],
    ["# n\n23x\n239", [], /^line 2: .*"23x"/, { column: 1 }],
    ["# id,n\n1,unknown\n2,239", [], /^line 2: .*"unknown"/],
    ['"n","2024"\n"1",239,"x"', [], /^line 1: .*--header/, { column: 2 }],
    ["value\nTBD\n239", [], /^line 2: .*"TBD"/],
    ['{"n":239}', [], /^line 1: .*--column/, { column: 1 }],
    ['n,x\nTBD,1\n5,"a" b\n6,"open\n7,1', [null, null], /^line 4: a quote/, { continueOnError: true }],
    ["ann,NA\nbob,566", [], /^line 1: "ann,NA".*--no-header/, { column: 2 }],
    ["ann,\nbob,566", [], /^line 1: "ann,".*--no-header/, { column: 2 }],
    ["name,value\nann,\nbob,566", [], /^line 2: .*empty.*--column NAME/, { column: 2 }],
    ["name,value\nann,unknown\nbob,566", [], /^line 2: .*"unknown".*--column NAME/, { column: 2 }],
    ["ann,23_900\nbob,NA\ncy,566", [23_900], /^line 2: .*"NA"/, { column: 2 }],
    ["# goal max next\n20 30 10", [], /^line 1: no column is named maxAdd/, count],
    ["239 566", [], /^line 1: .*ambiguous.*--column/],
    ["23,900\n239", [], /^line 1: .*ambiguous/],
    ["239\n239,0", [239], /^line 2: expected 1 column/],
    ["239\n12,0\n", [239], /^line 2: expected 1 column/],
    ["id,n\n1,239\n2,23,900", [239], /^line 3: .*ambiguous/],
    ["id n\n1 239\n566", [239], /^line 3: expected 2 columns/],
    ["id\tn\n7\t5\t239", [], /^line 2: expected 2 columns/],
    ["n,position\n1,2", [], /^line 1: more than one .*--column/],
    ["name,value\nann,239\nbob,566", [], /^line 1: .*1 "name", 2 "value".*--column/],
    ['n,note\n239,"open\n566,x\n17,"shut"\n', [], /^line 2: a quote is not closed/],
    ['n,note\n239,x\n566,"open\n', [239], /^line 3: a quote is not closed/],
    ['n,note\r\n239,"a\r\nb"\r\nx,\r\n', [239], /^line 4: /],
    ["239\r\r566\rx", [239, null, 566], /^line 4: /],
    ["239\n\u001b[31m5", [239], /"\\u\{1b\}\[31m5"/],
    ["a,b\n1,2", [], /^line 1: no column is named "c"/, { column: "c" }],
    ["a,b\n1,2", [], /^line 2: there is no --column 3/, { column: 3 }],
    ["ann,23x\nbob,239", [], /^line 1: "ann,23x".*--no-header/, { column: 2 }],
    ["1,3,20,10", [], /^line 1: expected 3 columns/, count],
    ["a,b,c\n3,20,10", [], /^line 1: no column is named maxAdd/, count],
    ["3,20,10\n3,,10", [[3, 20, 10]], /^line 2: goal .*empty/, count],
    ["3 20 10\n3 20 21\n", [[3, 20, 10]], /^line 2: next .* to 20 \(the goal\)/, count],
  ])("%j", (file, queries, error, options = {}) => {
    expect(readFile(file, options)).toMatchObject({ queries, error: expect.stringMatching(error) });
  });

  test.each([[2 ** 19], [65_536]])("a row may be 1 MiB long and no longer, in chunks of %i", (chunkSize) => {
    const createFile = (length) => `n,note\n239,\n566,${"x".repeat(length - 4)}\n`;
    expect(readFile(createFile(2 ** 20), { chunkSizes: [chunkSize] })).toMatchObject({
      queries: [239, 566],
      error: undefined,
    });
    expect(readFile(createFile(2 ** 20 + 1), { chunkSizes: [chunkSize] })).toMatchObject({
      queries: [239],
      error: expect.stringMatching(/^line 3: .*1 MiB/),
    });
  });
});
