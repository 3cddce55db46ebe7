import { expect, test } from "vitest";
import { TakeSubstringGame } from "../../src/index";
import { joinLines, runCommand } from "../support/command";

test.each([
  ["substring 23900 5 --show grundy,strongestMove,turnsLeft", joinLines("0\t90\t954", "0\t0\t0")],
  ["substring 239 17 --show allWinningMoves", joinLines("9 23", "")],
  [
    "substring 239 --show allWinningMoves,winningMove --format csv",
    joinLines("n,allWinningMoves,winningMove", "239,9 23,9"),
  ],
  [
    "substring 239 17 --show allWinningMoves --format jsonl",
    joinLines('{"n":239,"allWinningMoves":[9,23]}', '{"n":17,"allWinningMoves":[]}'),
  ],
  ["substring --range 1000000..1000000 --show turnsLeft,grundy", joinLines("13815\t5")],
  ["substring 5 10 17 --misere", joinLines(0, -1, 7)],
  ["substring --range 1..19 --losing --misere", joinLines(10)],
  ["count 3 20 10 --show grundy,turnsLeft,howMany,strongestMove", joinLines("3\t5\t3\t3")],
  ["count 1 9007199254740991 1 --show turnsLeft", joinLines(Number.MAX_SAFE_INTEGER)],
  ["count 3 21 2 --misere", joinLines(3)],
  ["count 3 21 1 --misere", joinLines(-1)],
  ["sum 239 566 3:20:10", joinLines("1 39")],
  ["sum 239 239", joinLines(-1)],
  ["sum 3:20:21 3:20:10 --backend js --format csv", joinLines("board,move", "2,3")],
  ["sum 17 --format jsonl", joinLines('{"board":-1,"move":-1}')],
])("%s", (args, stdout) => {
  expect(runCommand(args)).toEqual({ status: 0, stdout, stderr: "" });
});

test.each([
  ["grundy", false],
  ["winningMove", true],
  ["strongestMove,allWinningMoves,turnsLeft", true],
])("--show %s agrees with the library over a range and a file (misère: %s)", (show, misere) => {
  const game = new TakeSubstringGame({ misere });
  const positions = Array.from({ length: 70_000 }, (_, index) => index + 1);
  const rows = positions.map((n) => show.split(",").map((name) => [game[name](n)].flat().join(" ")));
  const expected = `${rows.map((row) => row.join("\t")).join("\n")}\n`;
  const args = `substring --show ${show}${misere ? " --misere" : ""}`;
  expect(runCommand(`${args} --range 1..70000`).stdout === expected).toBe(true);
  expect(runCommand(args, { input: positions.join("\n") }).stdout === expected).toBe(true);
});

test.each([
  ["id;n\na;239\nb;x\n", "id;n;grundy;allWinningMoves\na;239;4;9 23\nb;x;;\n"],
  ["id n\na 239\nb 17\n", 'id n grundy allWinningMoves\na 239 4 "9 23"\nb 17 0 ""\n'],
  [
    '{"n":239}\n{"n":0}\n',
    '{"n":239,"grundy":4,"allWinningMoves":[9,23]}\n{"n":0,"grundy":null,"allWinningMoves":null}\n',
  ],
])("--append adds each answer shown to %j", (input, stdout) => {
  expect(runCommand("substring --append --on-error continue --show grundy,allWinningMoves", { input }).stdout).toBe(
    stdout,
  );
});

test("an n too large for a Grundy value is an invalid row, including on the line codec path", () => {
  const input = `${"17\n".repeat(1000)}1000001\n${"239\n".repeat(1000)}`;
  expect(runCommand("substring --show grundy --on-error continue", { input })).toEqual({
    status: 3,
    stdout: `${"0\n".repeat(1000)}\n${"4\n".repeat(1000)}`,
    stderr: expect.stringMatching(/^winning-move: .*line 1001: .*1000000 .*Grundy.*"1000001"\n$/),
  });
});

test("--explain follows --misere", () => {
  expect(runCommand("substring 5 --explain --misere").stdout).toMatch(/^5 is won: .* 0\./);
  expect(runCommand("substring 10 --explain --misere").stdout).toMatch(
    /^10 is lost.* 9 +the opponent, who has no move/s,
  );
});

test("--explain lists a sum's Grundy values and winning moves", () => {
  const { stdout } = runCommand("sum 239 566 --explain");
  expect(stdout).toMatch(
    /won.* 5\.\n\nboard 1 \(239\): Grundy value 4; .*take 2\nboard 2 \(566\): Grundy value 1; .*take 5 or 56\n$/,
  );
  expect(runCommand("sum 3:20:10 3:20:10 --explain").stdout).toMatch(
    /lost.*\n\n(board \d \(3:20:10\): Grundy value 3; no.*\n){2}$/,
  );
});

test.each([
  [1, "substring 5 1000001 --show turnsLeft", "1000000"],
  [1, "substring --range 1..1000001 --show grundy", "1000000"],
  [1, "sum 5 1000001", "board 2"],
  [1, "sum 3:20", "MAXADD:GOAL:NEXT"],
  [1, "sum 3:20:22", "one past the goal"],
  [1, "sum 3:9007199254740991:9007199254740993", "next"],
  [1, "sum -5", '"-5"'],
  [2, "substring 5 --show grundy --misere", "normal play"],
  [2, "count 3 20 10 --show grundy --misere", "normal play"],
  [2, "sum 5 --misere", "normal play"],
  [2, "count 3 20 10 --show allWinningMoves", "howMany"],
  [2, "substring 5 --show grundy,grundy", "twice"],
  [2, "substring --range 1..5 --losing --show grundy", "together"],
  [2, "sum", "boards"],
  [2, "sum 5 --show grundy", "--show"],
  [2, "sum --input boards.txt", "--input"],
])("status %i and a one-line message for: %s", (status, args, mention) => {
  const result = runCommand(args);
  expect(result).toEqual({ status, stdout: "", stderr: expect.stringMatching(/^winning-move: .*\n$/) });
  expect(result.stderr).toContain(mention);
});
