import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../support/command";

const MIB = 2 ** 20;
const MAX_BUFFER_BYTES = 24 * MIB;

// The heap flag does not limit buffers, so they are sampled at each read and write. The peak is the last line of stderr.
const BUFFER_SAMPLER = `import fs from "node:fs";
  let peakBytes = 0;
  for (const name of ["readSync", "writeSync"]) {
    const original = fs[name];
    fs[name] = (...args) => {
      peakBytes = Math.max(peakBytes, process.memoryUsage().arrayBuffers);
      return original(...args);
    };
  }
  process.on("exit", () => fs.writeSync(2, String(peakBytes)));`;
const nodeFlags = ["--max-old-space-size=24", `--import=data:text/javascript,${encodeURIComponent(BUFFER_SAMPLER)}`];

/** Asserts the status, the output and the memory limits. Returns the messages. */
function expectBoundedRun(args, input, expectedStatus, expectedOutput, options = {}) {
  const { status, stdout, stderr } = runCommand(args, { input, nodeFlags, ...options });
  expect(status, stderr).toBe(expectedStatus);
  // A diff of strings this long would be too slow.
  expect(stdout === expectedOutput, "stdout equals expectedOutput").toBe(true);
  const messages = stderr.split("\n");
  const peakBytes = Number(messages.pop());
  expect(peakBytes).toBeGreaterThan(0);
  expect(peakBytes).toBeLessThan(MAX_BUFFER_BYTES);
  return messages;
}

test("400,000 quoted rows", () => {
  expectBoundedRun("substring", `id,n\n${'1,"23,900"\n'.repeat(400_000)}`, 0, "-1\n".repeat(400_000));
});

test("a million trailing rows of commas, under --append --on-error continue", () => {
  const input = `id,n,note\n1,239,a\n${",,\n".repeat(1e6)}`;
  const expected = `id,n,note,winningMove\n1,239,a,9\n${",,,\n".repeat(1e6)}`;
  expect(expectBoundedRun("substring --append --on-error continue", input, 0, expected)).toEqual([]);
});

const BLANK_ROWS = "\n".repeat(4e6);

test.each([
  ["substring", 0, `9\n${BLANK_ROWS}66\n`, /line 3\b/],
  ["substring --on-error continue", 3, `9\n${BLANK_ROWS}66\n`, /\b4000000 in all/],
  ["substring --append", 0, `n,winningMove\n239,9\n${BLANK_ROWS}566,66\n`, /line 3\b/],
])("four million blank rows between two queries: %s", (args, status, expected, lastMessage) => {
  expect(expectBoundedRun(args, `n\n239\n${BLANK_ROWS}566\n`, status, expected).at(-1)).toMatch(lastMessage);
});

// Above 4 MiB, the input that dialect detection has read goes to a temporary file.
test.for([
  ["32 MiB of comments", `# ${"é".repeat(510)}\r\n`, 32_768],
  ["5 MiB of blank rows", `${",".repeat(62)}\r\n`, 81_920],
  ["5 MiB of empty lines", "\r\n", 2.5 * MIB],
])("%s above the header keep their bytes and line numbers", ([, line, lineCount], { onTestFinished }) => {
  const directory = mkdtempSync(join(tmpdir(), "winning-move-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const env = { ...process.env, TMPDIR: directory, TEMP: directory };
  const preamble = line.repeat(lineCount);
  const input = `${preamble}id,n\r\n1,239\r\n2,NA\r\n3,566\r\n`;
  const expected = `${preamble}id,n,winningMove\r\n1,239,9\r\n2,NA,\r\n3,566,66\r\n`;
  const messages = expectBoundedRun("substring --append --on-error continue", input, 3, expected, { env });
  expect(messages.at(-1)).toMatch(new RegExp(`line ${lineCount + 3}: .*"NA"`));
  expect(readdirSync(directory)).toEqual([]);
});

test("5 MiB of blank rows between the header and the first query each get an empty answer", () => {
  const rowCount = 1.25 * MIB;
  const input = `id,n,a,b\n${",,,\n".repeat(rowCount)}1,239,a,b\n2,NA,a,b\n`;
  const messages = expectBoundedRun("substring", input, 1, `${"\n".repeat(rowCount)}9\n`);
  expect(messages).toEqual([expect.stringMatching(/line 2\b/), expect.stringContaining(`line ${rowCount + 3}: `)]);
});
