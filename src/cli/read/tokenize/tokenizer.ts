// The one place where a record is split into fields. CSV libraries take 2 to 8 times as long, and give no byte offsets,
// which --append needs. The tests use Papa Parse as an oracle.

import { CR, isLineBreak, LF, QUOTE, SPACE, TAB } from "../decode/ascii.js";

export const MAX_RECORD_BYTES = 1_048_576;

/** What a quote at the start of a field opens: a field that may hold line breaks, one that may not, or nothing. */
export type Quoting = "multiline" | "single-line" | "none";

// Flags in the table of byte classes
const ENDS_FIELD = 1;
const PADS_FIELD = 2;

const UNCLOSED = -1;

/** Splits one record at a time, and holds its offsets until the next call of `tokenize`. */
export class Tokenizer {
  readonly separators: string;
  bytes: Buffer = Buffer.alloc(0);
  /** The record is `bytes[start..end)`, and `bytes[end]` is its line break. */
  start = 0;
  end = 0;
  fieldCount = 0;
  /** The line breaks inside its quoted fields. */
  lineBreakCount = 0;
  /** Whether a quoted field does not close where its field ends. The record is then its first line alone. */
  hasStrayQuote = false;
  /** Whether a quoted field was still open at `limit`, so that more input could change the result. */
  isIncomplete = false;
  /** The start of the last line that was scanned. After a stray quote, it may be past `end`. */
  lastLineStart = 0;
  /** Set by `selectField`: the range of the field's value, without its padding or enclosing quotes. */
  valueStart = 0;
  valueEnd = 0;
  isQuoted = false;

  readonly #byteClasses = new Uint8Array(256);
  /** With a space as the separator, a run of spaces is one separator, and an unquoted field cannot be empty. */
  readonly #mergesSeparators: boolean;
  /** Many programs write TSV with no quoting, so there a stray quote makes all the quotes in its record literal. */
  readonly #strayQuoting: Quoting;
  #quoting: Quoting = "multiline";
  /** Field i is `bytes(bounds[i]..bounds[i + 1])`, with its padding and quotes. */
  #bounds = new Int32Array(64);

  /** Each character of `separators` separates fields. */
  constructor(separators: string) {
    this.separators = separators;
    this.#mergesSeparators = separators === " ";
    this.#strayQuoting = separators === "\t" ? "none" : "single-line";
    this.#byteClasses[TAB] = PADS_FIELD;
    for (const byte of Buffer.from(`${separators}\r\n`)) this.#byteClasses[byte] = ENDS_FIELD;
    this.#byteClasses[SPACE] = separators.includes(" ") ? PADS_FIELD | ENDS_FIELD : PADS_FIELD;
  }

  /** Splits the record at `start`. The input ends at `limit`, and `bytes[limit - 1]` must be a line break. */
  tokenize(bytes: Buffer, start: number, limit: number, quoting: Quoting): void {
    this.bytes = bytes;
    this.start = start;
    this.lastLineStart = start;
    this.hasStrayQuote = false;
    this.isIncomplete = false;
    if (!this.#scanFields(limit, quoting)) this.#scanFields(limit, this.#strayQuoting);
  }

  /** Sets `valueStart`, `valueEnd` and `isQuoted`. An `index` past the last field selects an empty value. */
  selectField(index: number): void {
    const { bytes } = this;
    const isPresent = index < this.fieldCount;
    const start = isPresent ? (this.#bounds[index] as number) + 1 : this.end;
    const end = isPresent ? (this.#bounds[index + 1] as number) : this.end;
    this.valueStart = start;
    this.valueEnd = end;
    this.isQuoted = false;
    if (start < end && ((bytes[start] as number) <= QUOTE || (bytes[end - 1] as number) <= QUOTE)) this.#trimValue();
  }

  /** Removes the padding and enclosing quotes, which are all at most QUOTE, from the selected value. */
  #trimValue(): void {
    const { bytes } = this;
    const byteClasses = this.#byteClasses;
    let start = this.valueStart;
    let end = this.valueEnd;
    while (start < end && (byteClasses[bytes[start] as number] as number) & PADS_FIELD) start++;
    while (start < end && (byteClasses[bytes[end - 1] as number] as number) & PADS_FIELD) end--;
    this.isQuoted = bytes[start] === QUOTE && bytes[end - 1] === QUOTE && end - start > 1 && this.#quoting !== "none";
    this.valueStart = this.isQuoted ? start + 1 : start;
    this.valueEnd = this.isQuoted ? end - 1 : end;
  }

  /** Returns the offset of the separator or line break that ends field `index`. */
  getFieldEnd(index: number): number {
    return this.#bounds[index + 1] as number;
  }

  /** Returns false if it met a stray quote, and must start again with `#strayQuoting`. */
  #scanFields(limit: number, quoting: Quoting): boolean {
    const { bytes } = this;
    const byteClasses = this.#byteClasses;
    let bounds = this.#bounds;
    let offset = this.start;
    let fieldCount = 0;
    this.#quoting = quoting;
    this.lineBreakCount = 0;
    bounds[0] = offset - 1;
    for (; ; offset++) {
      let byte = bytes[offset] as number;
      // Padding, line breaks and the quote are all at most QUOTE, so one comparison serves most fields.
      if (byte <= QUOTE) {
        while ((byteClasses[byte] as number) & PADS_FIELD) byte = bytes[++offset] as number;
        if (this.#mergesSeparators && isLineBreak(byte)) break;
        if (byte === QUOTE && quoting !== "none") {
          const end = this.#scanQuotedField(offset, limit);
          if (end === UNCLOSED) {
            this.hasStrayQuote = true;
            if (quoting !== this.#strayQuoting) return false;
          } else {
            offset = end;
            byte = bytes[offset] as number;
          }
        }
      }
      while (((byteClasses[byte] as number) & ENDS_FIELD) === 0) byte = bytes[++offset] as number;
      if (++fieldCount === bounds.length) bounds = this.#growBounds();
      bounds[fieldCount] = offset;
      if (isLineBreak(byte)) break;
    }
    this.fieldCount = fieldCount;
    this.end = offset;
    return true;
  }

  /** Returns the end of the field whose opening quote is at `start`, or UNCLOSED if it does not end at its closing quote. */
  #scanQuotedField(start: number, limit: number): number {
    const { bytes } = this;
    const byteClasses = this.#byteClasses;
    let offset = start + 1;
    for (; ; offset++) {
      const byte = bytes[offset] as number;
      if (byte > QUOTE) continue;
      // A doubled quote is an escaped one.
      if (byte === QUOTE && bytes[++offset] !== QUOTE) break;
      if (!isLineBreak(byte)) continue;
      if (this.#quoting !== "multiline" || offset - this.start > MAX_RECORD_BYTES) return UNCLOSED;
      this.lastLineStart = offset + 1;
      this.isIncomplete = offset + 1 >= limit;
      if (this.isIncomplete) return UNCLOSED;
      if (byte !== LF || bytes[offset - 1] !== CR) this.lineBreakCount++;
    }
    while (byteClasses[bytes[offset] as number] === PADS_FIELD) offset++;
    return (byteClasses[bytes[offset] as number] as number) & ENDS_FIELD ? offset : UNCLOSED;
  }

  #growBounds(): Int32Array<ArrayBuffer> {
    const bounds = new Int32Array(2 * this.#bounds.length);
    bounds.set(this.#bounds);
    this.#bounds = bounds;
    return bounds;
  }
}
