// Bulk input and output of one number per line, through assembly/text/. A million plain lines take
// 1.5 to 1.8 times as long without it. The reader and the formatter do the same in JavaScript,
// for short texts and where there is no WASM.

import TEXT_BASE64 from "../../generated/text.js";

type Exports = Record<
  "NUMBERS" | "MAX_NUMBERS" | "TEXT" | "TEXT_BYTES" | "numbersRead" | "maxRead",
  { value: number }
> & {
  memory: WebAssembly.Memory;
  readLines(length: number, limit: number): number;
  writeLines(count: number): number;
};

interface ParsedLines {
  /** Valid until the codec is used again. */
  values: Int32Array;
  maxValue: number;
  byteCount: number;
}

/** Below this many bytes or rows, the call overhead exceeds the gain. */
const MIN_SIZE = 256;

class LineCodec {
  readonly #exports = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(TEXT_BASE64, "base64")))
    .exports as Exports;
  readonly #numbers: Int32Array;
  readonly #text: Uint8Array;

  constructor() {
    const { memory, NUMBERS, MAX_NUMBERS, TEXT, TEXT_BYTES } = this.#exports;
    this.#numbers = new Int32Array(memory.buffer, NUMBERS.value, MAX_NUMBERS.value);
    this.#text = new Uint8Array(memory.buffer, TEXT.value, TEXT_BYTES.value);
  }

  /** Reads the lines that `bytes` starts with, while each contains only digits, from 1 to `limit`. */
  readLines(bytes: Uint8Array, limit: number): ParsedLines {
    const chunk = bytes.subarray(0, this.#text.length);
    this.#text.set(chunk);
    const byteCount = this.#exports.readLines(chunk.length, Math.min(limit, 2 ** 31 - 1));
    const { numbersRead, maxRead } = this.#exports;
    return { values: this.#numbers.subarray(0, numbersRead.value), maxValue: maxRead.value, byteCount };
  }

  /** Writes each answer as a line of `out`, and returns the number of bytes written. */
  write(answers: Int32Array, out: Uint8Array): number {
    let offset = 0;
    for (let start = 0; start < answers.length; start += this.#numbers.length) {
      const chunk = answers.subarray(start, start + this.#numbers.length);
      this.#numbers.set(chunk);
      const length = this.#exports.writeLines(chunk.length);
      out.set(this.#text.subarray(0, length), offset);
      offset += length;
    }
    return offset;
  }
}

let codec: LineCodec | undefined;
let hasFailed = false;

/** Returns the codec, unless the runtime cannot instantiate it or `size`, in bytes or rows, is below MIN_SIZE. */
export function getLineCodec(size: number): LineCodec | undefined {
  if (size < MIN_SIZE || hasFailed) return undefined;
  try {
    codec ??= new LineCodec();
  } catch {
    hasFailed = true;
  }
  return codec;
}
