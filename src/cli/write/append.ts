// --append: copies the input byte for byte, and inserts each row's answers at the offset that the batch gives.

import { type Batch, NO_ANSWER_FIELD } from "../queries/batch.js";
import { getDecodedLength } from "../read/decode/characters.js";
import { decode, encode } from "../read/decode/encoding.js";
import type { Dialect, Header, RawRecord } from "../read/detect/dialect.js";
import { createNamePattern, describeNameClash } from "../read/detect/names.js";
import type { InputSlice } from "../read/reader.js";
import { createLineError } from "../runtime/errors.js";
import { writeStdout } from "../runtime/io.js";
import { type Column, JSON_LIST, type ListDelimiters, SPACED_LIST, Template, writeText } from "./template.js";

const QUOTED_LIST: ListDelimiters = ['"', " ", '"'];
/** Output waits for the first answer, so that a run that fails at once prints nothing, but only up to this size. */
const MAX_DEFERRED_BYTES = 1_048_576;

/** Raw text to insert at an offset in the file. */
interface Insertion {
  fileOffset: number;
  text: string;
}

/** Returns `name` as a field. A leading apostrophe stops a spreadsheet from evaluating it as a formula. */
function formatName(name: string, separator: string): string {
  const text = /^\s*[-+=@]/.test(name) ? `'${name}` : name;
  const needsQuotes = text.includes(separator) || /["\r\n\t]|^ | $/.test(text);
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}

function createTemplate(names: readonly string[], dialect: Dialect | undefined): Template {
  if (!dialect) {
    const keys = names.map((name, index) => `${index ? "," : ""}${encode(JSON.stringify(name))}:`);
    return new Template([...keys, ""], JSON_LIST, "null");
  }
  const { separator = ",", header } = dialect;
  // An empty field is invisible between spaces, and under R's header it would be read back as a trailing separator.
  const emptyAnswer = separator === " " || header?.hasRowNames ? '""' : "";
  const literals = [...names.map((_, index) => (index ? separator : "")), ""];
  return new Template(literals, separator === " " ? QUOTED_LIST : SPACED_LIST, emptyAnswer, separator === "-");
}

/** Copies `source[start..end)` four bytes at a time, and so may read and write three bytes too many. Returns the end in `target`. */
function copyBytes(source: DataView, start: number, end: number, target: DataView, targetOffset: number): number {
  for (let index = 0; index < end - start; index += 4)
    target.setInt32(targetOffset + index, source.getInt32(start + index, true), true);
  return targetOffset + end - start;
}

export class AppendWriter {
  readonly #dialect: Dialect | undefined;
  readonly #separator: string;
  readonly #template: Template;
  readonly #write: (bytes: Uint8Array) => void;
  /** In an underlined table between spaces, shorter lines are padded to this length, so that answers are under their name. */
  readonly #alignedLength: number = 0;
  /** The additions to the header and its underline that are not written yet, in order. */
  readonly #insertions: Insertion[] = [];
  /** Undefined once output has started. */
  #deferred: Buffer | undefined = Buffer.alloc(0);

  /** `names` are those of the answers. `dialect` is undefined for JSONL. Throws if the header already has one of `names`. */
  constructor(
    names: readonly string[],
    dialect: Dialect | undefined,
    write: (bytes: Uint8Array) => void = writeStdout,
  ) {
    this.#dialect = dialect;
    this.#separator = dialect?.separator ?? ",";
    this.#template = createTemplate(names, dialect);
    this.#write = write;
    const header = dialect?.header;
    if (!header) return;
    const namePattern = createNamePattern(names);
    const clashingName = header.fields.find((name) => namePattern.test(name));
    if (clashingName) throw createLineError(header.row.line, describeNameClash(clashingName));
    if (header.underline && this.#separator === " ") {
      this.#alignedLength = Math.max(decode(header.row.text).length, decode(header.underline.text).length);
    }
    if (!header.isCommentedOut)
      this.#extendHeader(
        header,
        names.map((name) => formatName(name, this.#separator)),
      );
  }

  /** Writes `slice`, with the `answers` to the rows of `batch`. */
  writeSlice(slice: InputSlice, batch: Batch, answers: readonly Column[]): void {
    let { start } = slice;
    while (this.#insertions[0] && this.#insertions[0].fileOffset - slice.fileOffset <= slice.end) {
      const { fileOffset, text } = this.#insertions.shift() as Insertion;
      this.#writeOrDefer(
        Buffer.concat([slice.bytes.subarray(start, fileOffset - slice.fileOffset), Buffer.from(text, "latin1")]),
      );
      start = fileOffset - slice.fileOffset;
    }
    if (batch.rowCount > 0) this.finish();
    this.#writeOrDefer(this.#insertAnswers(slice.bytes, start, slice.end, batch, answers));
  }

  /** Writes any output that waits for a first answer. */
  finish(): void {
    if (this.#deferred) this.#write(this.#deferred);
    this.#deferred = undefined;
  }

  #writeOrDefer(bytes: Uint8Array): void {
    if (!this.#deferred) this.#write(bytes);
    else this.#deferred = Buffer.concat([this.#deferred, bytes]);
    if (this.#deferred && this.#deferred.length > MAX_DEFERRED_BYTES) this.finish();
  }

  #insertAnswers(bytes: Buffer, start: number, end: number, batch: Batch, answers: readonly Column[]): Uint8Array {
    const { rowCount, answerOffsets, fieldCounts, emptyRows } = batch;
    const template = this.#template;
    const separator = this.#separator.charCodeAt(0);
    const source = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    // Padding can make a row far longer than its record, so the buffer is written out whenever it could overflow.
    const maxSeparatorCount = 1 + Math.max(this.#alignedLength, this.#dialect?.paddedWidth ?? 0);
    const paddingBudget = rowCount + MAX_DEFERRED_BYTES;
    const target = template.reserveBuffer(answers, rowCount, end - start + paddingBudget + maxSeparatorCount + 4);
    let offset = 0;
    let copiedEnd = start;
    for (let row = 0, emptyIndex = 0, paddingCount = 0; row < rowCount; row++) {
      if (paddingCount > paddingBudget) {
        this.#write(new Uint8Array(target.buffer, 0, offset));
        offset = 0;
        paddingCount = 0;
      }
      const isEmpty = emptyIndex < emptyRows.length && emptyRows[emptyIndex] === row;
      if (isEmpty) emptyIndex++;
      if (fieldCounts[row] === NO_ANSWER_FIELD) continue;
      offset = copyBytes(source, copiedEnd, answerOffsets[row] as number, target, offset);
      copiedEnd = answerOffsets[row] as number;
      const separatorCount = this.#countSeparators(bytes, batch, row);
      for (let count = 0; count < separatorCount; count++) target.setUint8(offset++, separator);
      paddingCount += separatorCount;
      offset = isEmpty ? writeText(target, offset, template.emptyRow) : template.writeRow(target, offset, answers, row);
    }
    return new Uint8Array(target.buffer, 0, copyBytes(source, copiedEnd, end, target, offset));
  }

  /** Returns how many separators precede the answers of `row`. A short record is padded, to keep them in their column. */
  #countSeparators(bytes: Buffer, batch: Batch, row: number): number {
    const fieldCount = batch.fieldCounts[row] as number;
    if (!this.#dialect) return Math.min(fieldCount, 1);
    if (this.#separator !== " ") return 1 + Math.max(0, this.#dialect.paddedWidth - fieldCount);
    if (this.#alignedLength === 0 || fieldCount > this.#dialect.width) return 1;
    return this.#countSpaces(
      getDecodedLength(bytes, batch.recordStarts[row] as number, batch.answerOffsets[row] as number),
    );
  }

  #countSpaces(lineLength: number): number {
    return 1 + Math.max(0, this.#alignedLength - lineLength);
  }

  #extendHeader({ row, fields, underline }: Header, names: string[]): void {
    const separator = this.#separator;
    const dashRuns = names.map((name) => "-".repeat(name.length));
    const extendAligned = (record: RawRecord, added: string[]): void =>
      this.#insert(
        record,
        record.text.length,
        " ".repeat(this.#countSpaces(decode(record.text).length)) + added.join(" "),
      );
    if (separator === " ") {
      extendAligned(row, names);
      // Between spaces, the runs of dashes define the columns.
      if (underline) extendAligned(underline, dashRuns);
      return;
    }
    this.#insert(
      row,
      row.text.length,
      separator.repeat(1 + (this.#dialect as Dialect).paddedWidth - fields.length) + names.join(separator),
    );
    if (!underline) return;
    const joiner = underline.text.includes(separator) ? separator : "-";
    this.#insert(underline, underline.text.trimEnd().length, joiner + dashRuns.join(joiner));
  }

  #insert({ start }: RawRecord, offset: number, text: string): void {
    this.#insertions.push({ fileOffset: start + offset, text: encode(text) });
  }
}
