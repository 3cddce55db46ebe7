// Writes to standard error: messages, and a progress line on a terminal.

import { fstatSync } from "node:fs";
import { createRequire } from "node:module";

const ANSWERS_DELAY_MS = 1000;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\u001b[K";
// A line that wrapped could not be cleared.
const WRAP_OFF = "\u001b[?7l";
const WRAP_ON = "\u001b[?7h";

let isProgressVisible = false;
let lastWrite: Promise<unknown> | undefined;

/** A Windows console garbles what is written to its descriptor. The stream takes milliseconds to set up, at first use. */
function writeStderr(text: string): void {
  // There is nowhere left to report a failure, and the answers can still be written.
  if (!lastWrite) process.stderr.on("error", () => {});
  lastWrite = new Promise((resolve) => process.stderr.write(text, resolve));
}

/** The stream may be asynchronous, so this must be awaited before the command blocks or exits. */
export async function flushStderr(): Promise<void> {
  await lastWrite;
}

export function isTerminal(fd: number): boolean {
  // node:tty adds milliseconds to startup, so it is not loaded for a file or a pipe.
  const stats = fstatSync(fd);
  if (stats.isFile() || stats.isFIFO() || stats.isSocket()) return false;
  return (createRequire(import.meta.url)("node:tty") as typeof import("node:tty")).isatty(fd);
}

export function hideProgress(): void {
  if (isProgressVisible) writeStderr(CLEAR_LINE);
  isProgressVisible = false;
}

export function reportMessage(message: string): void {
  hideProgress();
  writeStderr(`winning-move: ${message}\n`);
}

function formatBar(fraction: number): string {
  const clampedFraction = Math.min(fraction, 1);
  return `[${"#".repeat(clampedFraction * BAR_WIDTH).padEnd(BAR_WIDTH, "-")}] ${Math.floor(clampedFraction * 100)}% `;
}

/** One task's progress, shown once the task has run for `delayMs`. */
export class Progress {
  readonly #requiresFileOutput: boolean;
  #nextDrawTime: number;

  constructor(delayMs: number, requiresFileOutput = false) {
    this.#requiresFileOutput = requiresFileOutput;
    this.#nextDrawTime = Date.now() + delayMs;
  }

  /** For a task that writes answers as it goes. It shows only if they go to a file, as a pipe may end on the terminal. */
  static createForAnswers(): Progress {
    return new Progress(ANSWERS_DELAY_MS, true);
  }

  update(getLabel: () => string, fraction: number | undefined): void {
    if (Date.now() < this.#nextDrawTime) return;
    if (!isTerminal(2) || (this.#requiresFileOutput && !fstatSync(1).isFile())) {
      this.#nextDrawTime = Infinity;
      return;
    }
    this.#nextDrawTime = Date.now() + REDRAW_MS;
    writeStderr(`${CLEAR_LINE}${WRAP_OFF}${fraction === undefined ? "" : formatBar(fraction)}${getLabel()}${WRAP_ON}`);
    isProgressVisible = true;
  }
}
