import { on, once } from "node:events";
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { computeSha256, TABLE_CHECKSUM } from "../support/checks";
import { joinLines, runCommand, startCommand } from "../support/command";
import examples from "./files/expected.json";

const createPreloadFlags = (code) => [`--import=data:text/javascript,${encodeURIComponent(code)}`];

test.each(examples)("$file", ({ file, args, answers, output, status = 0, mentions }) => {
  const result = runCommand([...args, "--input", `test/cli/files/${file}`]);
  const stdout = output ? readFileSync(new URL(`files/${output}`, import.meta.url), "utf8") : joinLines(...answers);
  expect(result).toMatchObject({ status, stdout });
  if (mentions) for (const mention of [file, ...mentions]) expect(result.stderr).toContain(mention);
});

describe("--on-error continue", () => {
  const input = joinLines(239, "oops", 566);

  test.each([
    ["text", joinLines(9, "", 66)],
    ["csv", joinLines("n,winningMove", "239,9", ",", "566,66")],
    ["jsonl", joinLines('{"n":239,"winningMove":9}', '{"n":null,"winningMove":null}', '{"n":566,"winningMove":66}')],
  ])("writes an empty answer for an invalid row in %s", (format, stdout) => {
    const stderr = expect.stringMatching(/^winning-move: standard input: line 2: .*"oops"\n$/);
    expect(runCommand(`substring --on-error continue --format ${format}`, { input })).toEqual({
      status: 3,
      stdout,
      stderr,
    });
  });

  test("reports 20 invalid rows and counts the rest", () => {
    const block = `${"566\n".repeat(999)}0\n`;
    const { status, stdout, stderr } = runCommand("substring --on-error continue", { input: block.repeat(100) });
    expect([status, stdout === `${"66\n".repeat(999)}\n`.repeat(100)]).toEqual([3, true]);
    expect(stderr.match(/(?<=line )\d+/g)).toEqual(Array.from({ length: 20 }, (_, index) => `${index + 1}000`));
    expect(stderr).toMatch(/80 more .* 100 in all\n$/);
  });

  test("ends with status 1 if the output is incomplete", () => {
    const result = runCommand("substring --on-error continue", { input: 'n,x\noops,a\n239,"open\n566,b\n' });
    expect(result).toMatchObject({ status: 1, stdout: "\n" });
  });

  test("ends with status 0 if no row is invalid", () => {
    expect(runCommand("count --on-error continue", { input: "3 20 10" })).toEqual({
      status: 0,
      stdout: "3\n",
      stderr: "",
    });
  });
});

describe.each([
  ["text", [], 9, "", 66],
  ["csv", ["n,winningMove"], "239,9", ",", "566,66"],
  ["jsonl", [], '{"n":239,"winningMove":9}', '{"n":null,"winningMove":null}', '{"n":566,"winningMove":66}'],
])("blank rows with --format %s", (format, header, first, empty, last) => {
  test.each(["n\n239\n\n\n566\n\n", "id,n\n1,239\n,\n,\n2,566\n,\n"])(
    "in %j get empty answers between queries, and one warning",
    (input) => {
      expect(runCommand(`substring --format ${format}`, { input })).toEqual({
        status: 0,
        stdout: joinLines(...header, first, empty, empty, last),
        stderr: expect.stringMatching(/^winning-move: .*line 3\b.*\n$/),
      });
    },
  );

  test.each([
    ["after the last query keep status 0", "n\n239\n566\n\n\n", 0, [first, last, empty, empty]],
    ["of separators after the last query keep status 0", "id,n\n1,239\n,\n", 0, [first, empty]],
    ["between queries give status 3", "n\n239\n\n566\n", 3, [first, empty, last]],
  ])("%s under --on-error continue", (_, input, status, rows) => {
    const result = runCommand(`substring --on-error continue --format ${format}`, { input });
    expect(result).toMatchObject({ status, stdout: joinLines(...header, ...rows) });
  });
});

test("--append quotes -1 if the separator is a minus sign", () => {
  expect(runCommand("substring --append --separator -", { input: "id-n\n1-17\n2-239\n" })).toEqual({
    status: 0,
    stdout: joinLines("id-n-winningMove", '1-17-"-1"', "2-239-9"),
    stderr: "",
  });
});

test("--append puts each answer on its row, across chunks", () => {
  const createFile = (header, ...rows) => `${header}\r\n${`${rows.join("\r\n")}\r\n`.repeat(50_000)}`;
  const { status, stdout } = runCommand("substring --append", { input: createFile("id,n", "é,239", "b,17") });
  expect([status, stdout === createFile("id,n,winningMove", "é,239,9", "b,17,-1")]).toEqual([0, true]);
});

test("no message is lost on exit, even if standard error is asynchronous", () => {
  const nodeFlags = createPreloadFlags(`const write = process.stderr.write.bind(process.stderr);
    process.stderr.write = (...args) => setTimeout(() => write(...args), 20);`);
  expect(runCommand("substring", { nodeFlags, input: "Größe\nn\nx\n" }).stderr).toMatch(/"Größe"\n.*line 3.*\n$/);
});

test.each(["substring", "substring --input -"])("%s reads a million lines from standard input", async (args) => {
  const input = Array.from({ length: 1e6 }, (_, index) => index + 1).join("\r\n");
  expect(await computeSha256(runCommand(args, { input }).stdout)).toBe(TABLE_CHECKSUM);
});

test("every answer before an invalid row is written, and its line is counted across chunks", () => {
  const { status, stdout, stderr } = runCommand("substring", { input: `${"566\r\n".repeat(100_000)}oops\r\n239\r\n` });
  expect([status, stdout === "66\n".repeat(100_000)]).toEqual([1, true]);
  expect(stderr).toMatch(/^winning-move: standard input: line 100001: .*"oops"\n$/);
});

test.each([
  ["no such file", "substring --input missing.txt", ""],
  ["directory", "substring --input test", ""],
  ["workbook", "substring", Buffer.from("PK\x03\x04\x14\0", "latin1")],
  ["workbook", "count", Buffer.from("d0cf11e0a1b11ae10000", "hex")],
  ["gzip", "substring", gzipSync("239\n")],
  ["binary", "substring", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1")],
  ["Parquet", "substring", Buffer.from("PAR1\x15\x04\x15\0", "latin1")],
  ["Arrow", "substring", Buffer.from("ARROW1\0\0\xff\xff\xff\xff", "latin1")],
  ["Arrow", "count", Buffer.from("ffffffff7800000010000000", "hex")],
  ["byte-order mark", "substring", Buffer.from("239\n", "utf16le")],
])("unreadable input gets a one-line message that mentions %s", (cause, args, input) => {
  const stderr = expect.stringMatching(new RegExp(`^winning-move: .*${cause}.*\\n$`));
  expect(runCommand(args, { input })).toEqual({ status: 1, stdout: "", stderr });
});

test("a full disk gets a one-line message", ({ skip }) => {
  skip(!existsSync("/dev/full"), "this system has no device that is always full");
  const full = openSync("/dev/full", "w");
  const { status, stderr } = runCommand("substring 239", { stdio: ["ignore", full, "pipe"] });
  closeSync(full);
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringMatching(/^winning-move: .*disk is full.*\n$/),
  });
});

test.for(["--input", "standard input"])(
  "the output file is rejected as %s, and is unchanged",
  (source, { onTestFinished }) => {
    const directory = mkdtempSync(join(tmpdir(), "winning-move-"));
    const path = join(directory, "queries.jsonl");
    writeFileSync(path, '{"n":239}\n');
    const [input, output] = [openSync(path, "r"), openSync(path, "a")];
    onTestFinished(() => {
      for (const descriptor of [input, output]) closeSync(descriptor);
      rmSync(directory, { recursive: true });
    });
    const args = ["substring", "--format", "jsonl", ...(source === "--input" ? [source, path] : [])];
    const { status, stderr } = runCommand(args, { stdio: [input, output, "pipe"], timeout: 5000 });
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/also the output/) });
    expect(readFileSync(path, "utf8")).toBe('{"n":239}\n');
  },
);

test("process.stderr is initialized only if there is a message", () => {
  const nodeFlags = createPreloadFlags(`import fs from "node:fs";
    const { stderr } = process;
    const used = new Set();
    Object.defineProperty(process, "stderr", { get: () => used.add("stderr") && stderr });
    process.on("exit", () => fs.writeSync(1, [...used].join()));`);
  expect(runCommand("substring", { nodeFlags, input: "239\n566\n17" }).stdout).toBe(joinLines(9, 66, -1));
  expect(runCommand("substring", { nodeFlags, input: 'Title\nid,n\n1,"239"\n' }).stdout).toBe("9\nstderr");
});

describe("on an open pipe", () => {
  test.each([
    ["substring", ["239\n", "566\r", "\n2.39e2\n"], [9, 66, 9]],
    ["substring", ['Title\nid,n\n"a",239\n', '"b\nc","566"\r\n'], [9, 66]],
    ["substring", ['n\tnote\n239\t"Big" one\n', "566\tx\n"], [9, 66]],
    ["substring", ['{"n":239}\n', '{"n":566}\n'], [9, 66]],
    ["substring --append", ["239\n", "566\n"], ["239,9", "566,66"]],
    ["substring", ["n\n239\n", "\n566\n", "17\n"], [9, "\n66", -1]],
    ["substring --append", ["id,n\n1,239\n", "2,566\n"], ["id,n,winningMove\n1,239,9", "2,566,66"]],
    ["count", ["3 20 10\n", "5 20 9\n"], [3, -1]],
  ])("%s answers each of %j immediately", async (args, messages, answers) => {
    const child = startCommand(args);
    const chunks = on(child.stdout, "data");
    for (const [index, message] of messages.entries()) {
      child.stdin.write(message);
      const expected = joinLines(answers[index]);
      let output = "";
      while (output.length < expected.length) output += (await chunks.next()).value[0];
      expect(output).toBe(expected);
    }
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test.each(["23x\n", `239\n"${"1\n".repeat(2 ** 19 + 1)}`])(
    "an invalid row ends the run immediately (%#)",
    async (input) => {
      const child = startCommand("substring");
      child.stdin.on("error", () => {}).write(input);
      expect(await once(child, "exit")).toEqual([1, null]);
    },
  );

  test("a closed output pipe ends the run with status 0 and no message", async () => {
    const child = startCommand("substring --range 1..10000000000");
    const errors = child.stderr.toArray();
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(await errors).toEqual([]);
  });

  test("a slow consumer applies backpressure to the input", async () => {
    const child = startCommand("substring");
    let isInputConsumed = false;
    child.stdin.end("999999\n".repeat(3e6), () => {
      isInputConsumed = true;
    });
    await once(child.stdout, "readable");
    await sleep(1000);
    expect(isInputConsumed).toBe(false);
    expect(Buffer.concat(await child.stdout.toArray()).equals(Buffer.from("99999\n".repeat(3e6)))).toBe(true);
  });
});

/** Returns preload code that mocks `fds` as terminals. */
const mockTerminals = (...fds) => `import fs from "node:fs"; import tty from "node:tty";
  const { fstatSync } = fs;
  process.stderr;
  tty.isatty = (fd) => [${fds}].includes(fd);
  fs.fstatSync = (fd) => (tty.isatty(fd) ? fs.statSync(".") : fstatSync(fd));`;

test.each([
  ["linux", "Ctrl-D"],
  ["win32", "Ctrl-Z, then Enter"],
])("on %s, typed input ends with %s", (platform, keys) => {
  const nodeFlags = createPreloadFlags(
    `${mockTerminals(0)} Object.defineProperty(process, "platform", { value: "${platform}" });`,
  );
  expect(runCommand("substring", { nodeFlags, input: "239\n" }).stderr).toContain(`end with ${keys}\n`);
});

describe("progress", () => {
  // Each call advances the clock by 300 ms, so every run exceeds the progress delay.
  const mockClock = "let now = 0; Date.now = () => (now += 300);";
  const mockFileOutput =
    "const stat = fs.fstatSync; fs.fstatSync = (fd) => (fd === 1 ? fs.statSync(process.execPath) : stat(fd));";
  const terminalFlags = createPreloadFlags(mockTerminals(2) + mockFileOutput + mockClock);

  test.each([
    ["the terminal", [1, 2]],
    ["a pipe, which may end there", [2]],
  ])("is hidden while answers go to %s", (_, terminals) => {
    const nodeFlags = createPreloadFlags(mockTerminals(...terminals) + mockClock);
    expect(runCommand("substring --range 1..1000000", { nodeFlags })).toMatchObject({ status: 0, stderr: "" });
  });

  test.each([
    ["substring 20000000", "", /\[#+-*\] \d+% solving/],
    ["substring --range 1..1000000", "", /\[#+-*\] \d+% \d+ answers/],
    ["substring", "239\n".repeat(1e6), /\d+ answers/],
  ])("%s shows it only on a terminal, and clears it", (args, input, expected) => {
    const { stderr } = runCommand(args, { input, nodeFlags: terminalFlags });
    expect(stderr).toMatch(expected);
    expect(stderr.endsWith("\r\u001b[K")).toBe(true);
    expect(
      runCommand(args, { input, nodeFlags: createPreloadFlags(mockTerminals() + mockFileOutput + mockClock) }).stderr,
    ).toBe("");
  });
});

// The flag keeps V8 allocating on other threads, and then process.exit() hangs in one run of four.
test("the command ends while V8 is busy on other threads", () => {
  const input = `id,n\n${"1,239\n2,NA\n".repeat(30_000)}`;
  const options = { input, nodeFlags: ["--stress-concurrent-allocation"], timeout: 15_000 };
  for (let run = 0; run < 12; run++) expect(runCommand("substring --on-error continue", options).status).toBe(3);
});
