import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getErrorMessage } from "../../validation/errors.js";
import { InputError } from "../runtime/errors.js";
import { CHUNK_BYTES } from "../runtime/io.js";

const MAX_BYTES_IN_MEMORY = 4_194_304;

/** Opens a file that is already deleted, so that it cannot outlive the process. */
function openTemporaryFile(): number {
  const directory = mkdtempSync(join(process.getBuiltinModule("node:os").tmpdir(), "winning-move-"));
  const descriptor = openSync(join(directory, "lookahead"), "w+");
  rmSync(directory, { recursive: true });
  return descriptor;
}

/**
 * The input that dialect detection has read, kept so that the parser can read it too. Any number of blank rows or comments
 * may precede the first query, so whatever exceeds MAX_BYTES_IN_MEMORY goes to a temporary file.
 */
export class Lookahead {
  readonly #chunks: Buffer[] = [];
  #byteCount = 0;
  #descriptor: number | undefined;

  add(chunk: Buffer): void {
    this.#byteCount += chunk.length;
    if (this.#byteCount <= MAX_BYTES_IN_MEMORY) {
      this.#chunks.push(Buffer.from(chunk));
    } else {
      this.#spill(chunk);
    }
  }

  #spill(chunk: Buffer): void {
    try {
      this.#descriptor ??= openTemporaryFile();
      writeFileSync(this.#descriptor, chunk);
    } catch (error) {
      const cause = "over 4 MiB precede the first query, and cannot be written to a temporary file";
      throw new InputError(`${cause} (${getErrorMessage(error)}); set TMPDIR to a writable directory`);
    }
  }

  /** Each chunk is valid until the next one is requested. */
  *replay(): Generator<Buffer> {
    yield* this.#chunks.splice(0);
    if (this.#descriptor === undefined) return;
    const buffer = Buffer.alloc(CHUNK_BYTES);
    for (let offset = 0, length = 1; length > 0; offset += length) {
      length = readSync(this.#descriptor, buffer, 0, buffer.length, offset);
      yield buffer.subarray(0, length);
    }
    closeSync(this.#descriptor);
  }
}
