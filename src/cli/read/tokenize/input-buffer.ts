import { createLineError } from "../../runtime/errors.js";
import { CR, isLineBreak, LF, NUL, OPEN_BRACKET } from "../decode/ascii.js";
import { BOM_LENGTH, startsWithBom } from "../decode/characters.js";
import { MAX_RECORD_BYTES, type Tokenizer } from "./tokenizer.js";

export const JSON_ARRAY_HINT = "put each of its items on its own line, as jq -c '.[]' does";
const BINARY_DATA =
  "this is binary data, not text; save a workbook as CSV, decompress gzip, give UTF-16 a byte-order mark, or use the recipes in docs/stores.md for Arrow and Parquet";
/** Room after the data, for a line break at the end of the file and for reads of several bytes at once. */
const SLACK_BYTES = 8;

/** A sliding window over the input, which lets a record span chunks. A record is available as soon as its line break is. */
export class InputBuffer {
  /** Reused, because allocating memory for each chunk is slow. Only `bytes[0..length)` is input. */
  bytes: Buffer = Buffer.alloc(0);
  length = 0;
  /** The offset of `bytes[0]` in the file. */
  fileOffset = 0;
  /** The first byte that is not consumed, and its line number. */
  position = 0;
  line = 1;
  /** The end of the complete lines. */
  limit = 0;
  /** What follows `bytes[0..length)`. */
  #following: "more input" | "end of file" | "binary data" = "more input";
  /**
   * File offsets. After a multi-line scan is rejected, the lines that it covered are single-line records, or each would
   * scan the same lines again, in quadratic time. Comments have their own, as a quote in one must not affect the data.
   */
  #singleLineEnd = 0;
  #singleLineCommentEnd = 0;

  get isExhausted(): boolean {
    return this.#following === "end of file" && this.position >= this.limit;
  }

  /** Drops the consumed bytes, and appends `chunk`, which is undefined at the end of the file. */
  append(chunk: Buffer | undefined): void {
    const nulOffset = chunk?.indexOf(NUL) ?? -1;
    const added = chunk?.subarray(0, nulOffset < 0 ? chunk.length : nulOffset) ?? Buffer.alloc(0);
    // The last consumed byte stays, because it may be the CR of a CRLF.
    const droppedCount = Math.max(0, this.position - 1);
    const kept = this.bytes.subarray(droppedCount, this.length);
    this.length = kept.length + added.length;
    if (this.bytes.length < this.length + SLACK_BYTES) this.bytes = Buffer.alloc(2 * this.length + SLACK_BYTES);
    this.bytes.set(kept);
    this.bytes.set(added, kept.length);
    this.fileOffset += droppedCount;
    this.position -= droppedCount;
    this.limit = this.length;
    if (nulOffset >= 0) this.#following = "binary data";
    if (!chunk) this.#following = "end of file";
    // A last line that has no line break gets one, past `length`.
    if (!chunk && this.length > 0 && !isLineBreak(this.bytes[this.length - 1] as number)) this.bytes[this.limit++] = LF;
    while (this.limit > 0 && !isLineBreak(this.bytes[this.limit - 1] as number)) this.limit--;
  }

  /** Moves `position` to the start of the next record. Returns false if its first line is not complete. */
  seekRecord(): boolean {
    const { bytes } = this;
    if (this.position > 0 && bytes[this.position - 1] === CR && !this.#skipAfterCr()) return false;
    if (this.position >= this.limit) return this.#checkCanContinue();
    // Concatenated files have a BOM each, even the empty ones.
    while (startsWithBom(bytes, this.position)) this.position += BOM_LENGTH;
    return true;
  }

  /** Tokenizes the record at `position`. Returns false if a quoted field needs more input. */
  tokenizeRecord(record: Tokenizer): boolean {
    const mayBeMultiline = this.fileOffset + this.position >= this.#singleLineEnd;
    record.tokenize(this.bytes, this.position, this.limit, mayBeMultiline ? "multiline" : "single-line");
    if (record.hasStrayQuote && mayBeMultiline) {
      if (this.#needsMoreInput(record)) return this.#checkCanContinue();
      this.#singleLineEnd = this.fileOffset + record.lastLineStart;
    }
    this.checkRecordLength(record.end);
    return true;
  }

  /** Like `tokenizeRecord`, for a line that starts with `# `. It spans several lines only if `isData` then accepts it. */
  tokenizeComment(record: Tokenizer, isData: ((record: Tokenizer) => boolean) | undefined): boolean {
    const mayBeMultiline = isData !== undefined && this.fileOffset + this.position >= this.#singleLineCommentEnd;
    record.tokenize(this.bytes, this.position, this.limit, mayBeMultiline ? "multiline" : "single-line");
    if (this.#needsMoreInput(record)) return this.#checkCanContinue();
    if (record.lastLineStart > record.start && (record.hasStrayQuote || !isData?.(record))) {
      this.#singleLineCommentEnd = this.fileOffset + record.lastLineStart;
      record.tokenize(this.bytes, this.position, this.limit, "single-line");
    }
    this.checkRecordLength(record.end);
    return true;
  }

  /** Moves `position` past the line break at `end`. `lineCount` is the number of lines that this consumes. */
  consumeThrough(end: number, lineCount: number): void {
    this.position = end + 1;
    this.line += lineCount;
  }

  /** Throws if the record at `position`, which reaches at least to `end`, is too long. */
  checkRecordLength(end: number): void {
    if (end - this.position > MAX_RECORD_BYTES) throw this.#createLengthError();
  }

  #createLengthError(): Error {
    const hint = this.bytes[this.position] === OPEN_BRACKET ? `; if it is a JSON array, ${JSON_ARRAY_HINT}` : "";
    return createLineError(this.line, `the row is longer than the limit of 1 MiB${hint}`);
  }

  /** Skips the rest of a CRLF, or of the CR CR LF that Python writes on Windows. Returns false if that needs more input. */
  #skipAfterCr(): boolean {
    const { bytes, position, length } = this;
    if (position < length && bytes[position] === LF) this.position++;
    else if (position < length && bytes[position] === CR) {
      if (position + 1 === length) return this.#following !== "more input";
      if (bytes[position + 1] === LF) this.position += 2;
    }
    return true;
  }

  #needsMoreInput({ isIncomplete }: Tokenizer): boolean {
    return isIncomplete && this.#following !== "end of file" && this.length - this.position <= MAX_RECORD_BYTES;
  }

  /** Throws if no further input could complete the record at `position`. */
  #checkCanContinue(): false {
    this.checkRecordLength(this.length);
    if (this.#following === "binary data") throw createLineError(this.line, BINARY_DATA);
    return false;
  }
}
