import { expect, test } from "vitest";
import manifest from "../../package.json";
import { BACKENDS, computeSha256, TABLE_CHECKSUM } from "../support/checks";
import { joinLines, runCommand } from "../support/command";

test.each([
  ["substring 239 566", joinLines(9, 66)],
  ["substring +239 2.39e4 23_900", joinLines(9, -1, -1)],
  ["substring 10000000000 1022878", joinLines(1e9, 8)],
  ["substring --range 9..11", joinLines(-1, 1, -1)],
  ["count 3 20 10", joinLines(3)],
  ["substring 239 5 --format csv", joinLines("n,winningMove", "239,9", "5,-1")],
  ["substring --range=9..10 --format jsonl", joinLines('{"n":9,"winningMove":-1}', '{"n":10,"winningMove":1}')],
  [
    "substring --range 4000000000..4000000001 --format csv",
    joinLines("n,winningMove", "4000000000,-1", "4000000001,1"),
  ],
  ["count 1 9007199254740991 1 --format csv", joinLines("maxAdd,goal,next,howMany", "1,9007199254740991,1,1")],
  ["count 5 20 9 --format jsonl", joinLines('{"maxAdd":5,"goal":20,"next":9,"howMany":-1}')],
  ["substring --format csv", joinLines("n,winningMove")],
  ["substring --range 8..20 --losing", joinLines(8, 9, 11, 13, 15, 17, 19, 20)],
  ["substring --range 10..10 --losing --format csv", joinLines("n")],
  ["substring --range 4000000000..4000000001 --losing --format jsonl", joinLines('{"n":4000000000}')],
  ["--version", joinLines(manifest.version)],
])("%s", (args, stdout) => {
  expect(runCommand(args)).toEqual({ status: 0, stdout, stderr: "" });
});

test.each(BACKENDS)("the full range has the known checksum on %s", async (backend) => {
  expect(await computeSha256(runCommand(`substring --range 1..1000000 --backend ${backend}`).stdout)).toBe(
    TABLE_CHECKSUM,
  );
});

test("--losing lists the positions whose answer is -1", () => {
  const answers = runCommand("substring --range 1..2500000").stdout.split("\n");
  const losingPositions = answers.flatMap((answer, index) => (answer === "-1" ? [index + 1] : []));
  expect(runCommand("substring --range 1..2500000 --losing").stdout).toBe(`${losingPositions.join("\n")}\n`);
});

test.each([
  ["--separator tab --column 2", "1,2\t239"],
  ["--separator space --column 2", "1,2 239"],
  ["--separator : --header --column 2", "1:2\n3:239"],
  [["--column", "1st try"], "n,1st try\n1,239"],
])("substring %s reads %j", (flags, input) => {
  const args = ["substring", ...(Array.isArray(flags) ? flags : flags.split(" "))];
  expect(runCommand(args, { input })).toEqual({ status: 0, stdout: joinLines(9), stderr: "" });
});

test("--explain shows each move, where it leads and who wins there", () => {
  const { stdout } = runCommand("substring 239 --explain");
  const rows = [...stdout.matchAll(/^ +(\d+) +(\d+) +(you|the opponent)/gm)].map((row) => row.slice(1).join(" "));
  expect(rows).toEqual(["2 237 the opponent", "3 236 the opponent", "9 230 you", "23 216 you", "39 200 the opponent"]);
  expect(runCommand("substring 17 --explain").stdout).toContain("17 is lost");
  expect(runCommand("substring 5 --explain").stdout).toContain("no legal move");
});

test("--help has examples", () => {
  expect(runCommand("--help")).toEqual({ status: 0, stdout: expect.stringContaining("substring 239"), stderr: "" });
});

test.each([
  [1, "substring -5", '"-5"'],
  [1, "substring 239 0", '"0"'],
  [1, "substring 239,566", "ambiguous"],
  [1, ["substring", "239 566"], "ambiguous"],
  [1, "substring 1.5", '"1.5"'],
  [1, "substring abc", '"abc"'],
  [1, "substring 10000000001", "10000000000"],
  [1, "substring --range -5..3", '"-5"'],
  [1, "substring --range 9..3", "9 is greater than 3"],
  [1, "count 3 20 21", "next"],
  [1, "count 3 9007199254740993 1", '"9007199254740993"'],
  [2, "--format csv", "name a game"],
  [2, "chess", '"chess"'],
  [2, "substring --fast", '"--fast"'],
  [2, "substring --input", "needs a value"],
  [2, "substring --input --format csv", "needs a value"],
  [2, "substring --input a --input b", "twice"],
  [2, "substring 5 --format xml", '"xml"'],
  [2, "substring 5 --backend gpu", '"gpu"'],
  [2, "substring 5 --range 1..2", "together"],
  [2, "substring --range 1-9", "1..1000"],
  [2, "substring 5 6 --explain", "exactly one"],
  [2, "substring 5 --explain --format csv", "text"],
  [2, "substring 5 --column 1", "--column"],
  [2, "substring --column 1.5", "--column"],
  [2, "substring --losing", "--range"],
  [2, "substring 5 --append", "file"],
  [2, "substring --range 1..5 --on-error continue", "file"],
  [2, "substring --append --format text", "together"],
  [2, "substring --header --no-header", "together"],
  [2, "substring --no-header --column n", "number"],
  [2, "substring --on-error skip", '"skip"'],
  [2, "substring --separator ab", '"ab"'],
  [2, "count 3 20", "three numbers"],
  [2, "count --backend js", "for substring"],
])("status %i and a one-line message for: %s", (status, args, mention) => {
  const result = runCommand(args);
  expect(result).toEqual({ status, stdout: "", stderr: expect.stringMatching(/^winning-move: .*\n$/) });
  expect(result.stderr).toContain(mention);
});

test("without WebAssembly it falls back, unless WASM is required by --backend", () => {
  const nodeFlags = ["--import=data:text/javascript,delete globalThis.WebAssembly"];
  expect(runCommand("substring 239", { nodeFlags }).stdout).toBe(joinLines(9));
  expect(runCommand("substring 239 --backend wasm", { nodeFlags })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^winning-move: .*no WebAssembly\n$/),
  });
});

test.each([
  ["substring orders.csv", true],
  ["substring data/orders", true],
  ["count games.csv", true],
  ["substring 23x", false],
  ["sum orders.csv", false],
])("%s fails, and suggests --input: %s", (args, expectsHint) => {
  const { status, stderr } = runCommand(args);
  expect([status > 0, stderr.includes(`--input "${args.split(" ")[1]}"`)]).toEqual([true, expectsHint]);
});
