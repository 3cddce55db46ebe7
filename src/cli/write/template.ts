// Writes rows straight to bytes, which is several times faster than building strings.

import type { NumberColumn } from "../queries/batch.js";
import { writeAnswer } from "./digits.js";

/** A number, or a list of numbers, for each row. */
export type Column = NumberColumn | number[][];

export type ListDelimiters = readonly [open: string, separator: string, close: string];

export const SPACED_LIST: ListDelimiters = ["", " ", ""];
export const JSON_LIST: ListDelimiters = ["[", ",", "]"];

/** The digits of 2⁵³, a delimiter, and the bytes that `writeAnswer` may overwrite past them. */
const MAX_NUMBER_BYTES = 21;

/** Writes raw `text` at `offset`, and returns where it ends. */
export function writeText(target: DataView, offset: number, text: string): number {
  for (let index = 0; index < text.length; index++) target.setUint8(offset + index, text.charCodeAt(index));
  return offset + text.length;
}

/** The format of a row of output, and a buffer to write such rows to. */
export class Template {
  /** The text of a row with empty answers. */
  readonly emptyRow: string;
  readonly #literals: string[];
  readonly #listDelimiters: ListDelimiters;
  readonly #quotesNegative: boolean;
  #buffer = new DataView(new ArrayBuffer(0));

  /** `literals` is the text before each column, and after the last. `quotesNegative` is for a separator that is a minus sign. */
  constructor(literals: string[], listDelimiters: ListDelimiters, emptyAnswer: string, quotesNegative = false) {
    this.emptyRow = literals.join(emptyAnswer);
    this.#literals = literals;
    this.#listDelimiters = listDelimiters;
    this.#quotesNegative = quotesNegative;
  }

  /** Returns a buffer for `rowCount` rows of `columns` and `extraBytes` more. Later calls reuse it. */
  reserveBuffer(columns: readonly Column[], rowCount: number, extraBytes = 0): DataView {
    let numberCount = rowCount * columns.length;
    for (const column of columns) if (Array.isArray(column)) for (const list of column) numberCount += list.length;
    const byteLength = rowCount * this.emptyRow.length + numberCount * MAX_NUMBER_BYTES + extraBytes;
    if (this.#buffer.byteLength < byteLength)
      this.#buffer = new DataView(new ArrayBuffer(Math.ceil(byteLength * 1.25)));
    return this.#buffer;
  }

  /** Writes `row` of `columns` at `start`, and returns where it ends. */
  writeRow(target: DataView, start: number, columns: readonly Column[], row: number): number {
    const literals = this.#literals;
    let offset = start;
    for (let index = 0; index < columns.length; index++) {
      const value = (columns[index] as Column)[row] as number | number[];
      offset = writeText(target, offset, literals[index] as string);
      if (typeof value !== "number") offset = this.#writeList(target, offset, value);
      else if (this.#quotesNegative && value < 0) offset = writeText(target, offset, `"${value}"`);
      else offset = writeAnswer(target, offset, value);
    }
    return writeText(target, offset, literals[columns.length] as string);
  }

  #writeList(target: DataView, offset: number, list: number[]): number {
    const [open, separator, close] = this.#listDelimiters;
    return writeText(target, offset, open + list.join(separator) + close);
  }
}
