// Blocking reads and writes. Nothing is read before the last answers are written, so a slow consumer
// applies backpressure and no buffer grows.

import { closeSync, fstatSync, openSync, readSync, writeSync } from "node:fs";
import { escapeControlCharacters, InputError, OutputClosedError } from "./errors.js";
import { isSameInode } from "./inode.js";

export const CHUNK_BYTES = 131_072;

const ERROR_DESCRIPTIONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a directory, not a file",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full (no space left on device)",
};

function getErrorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}

function describeError(error: unknown): string {
  return ERROR_DESCRIPTIONS[getErrorCode(error)] ?? escapeControlCharacters((error as Error).message);
}

/** Retries `transfer` on EAGAIN or EINTR. Another process may have left a shared pipe or terminal non-blocking. */
function retryUntilReady(transfer: () => number): number {
  for (let backoffMs = 0.1; ; backoffMs = Math.min(backoffMs * 2, 10)) {
    try {
      return transfer();
    } catch (error) {
      if (getErrorCode(error) !== "EAGAIN" && getErrorCode(error) !== "EINTR") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, backoffMs);
    }
  }
}

export function writeStdout(data: Uint8Array | string): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  try {
    for (let offset = 0; offset < bytes.length;) offset += retryUntilReady(() => writeSync(1, bytes, offset));
  } catch (error) {
    if (["EPIPE", "ECONNRESET", "EOF"].includes(getErrorCode(error))) throw new OutputClosedError();
    throw new Error(`cannot write the answers: ${describeError(error)}`);
  }
}

/** Detects `--input FILE >> FILE`, where the command would read its own answers, until the disk is full. */
function isAlsoOutput(fd: number): boolean {
  const input = fstatSync(fd, { bigint: true });
  return input.isFile() && isSameInode(input, fstatSync(1, { bigint: true }));
}

/**
 * Reads a file, or standard input for `-`, and yields whatever has arrived. A chunk is valid until the next is requested.
 * After each, `onProgress` gets the fraction of the input that has been read, if its size is known.
 */
export function* readChunks(path: string, onProgress: (fraction: number | undefined) => void): Generator<Buffer> {
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let fd = 0;
  try {
    if (path !== "-") fd = openSync(path, "r");
    if (isAlsoOutput(fd)) throw new Error("it is also the output; write the answers to another file");
    const stats = fstatSync(fd);
    for (let bytesRead = 0; ;) {
      // Small first chunks run the code at the end of a chunk before V8 optimises the loop, which saves a deoptimisation.
      const length = retryUntilReady(() => readSync(fd, buffer, 0, Math.min(CHUNK_BYTES, bytesRead + 1024), null));
      if (length === 0) return;
      bytesRead += length;
      yield buffer.subarray(0, length);
      onProgress(stats.isFile() ? bytesRead / stats.size : undefined);
    }
  } catch (error) {
    // EOF is how Windows ends a pipe.
    if (getErrorCode(error) !== "EOF") throw new InputError(`cannot be read: ${describeError(error)}`);
  } finally {
    if (fd !== 0) closeSync(fd);
  }
}
