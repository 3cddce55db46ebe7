// Parses every accepted number format from bytes. It decides from the digits whether a number is an integer, never from
// a rounded double.

import {
  APOSTROPHE,
  COMMA,
  DOT,
  EQUALS,
  isDigit,
  LOWERCASE_E,
  MINUS,
  PLUS,
  QUOTE,
  SPACE,
  UNDERSCORE,
  UPPERCASE_E,
  ZERO,
} from "../decode/ascii.js";
import { getCurlyApostropheLength, getSpaceLength, skipWhiteSpace } from "../decode/characters.js";

/** What the surroundings of a number say about its commas and dots. */
export type NumberSyntax =
  /** `23,900` and `23.900` are both ambiguous. */
  | "plain"
  /** `23,900` is 23900. */
  | "comma-groups"
  /** Any comma may be a field separator. */
  | "comma-separates"
  /** `23.000` is 23. */
  | "json";

// The results for text that is not certainly a non-negative integer
export const NOT_INTEGER = -1;
export const AMBIGUOUS = -2;
export const MAYBE_ROUNDED = -3;
export const COMMA_CONFLICT = -4;
export const COMMA_MAY_SEPARATE = -5;

/** R writes `1.2e+07` for an exact number. printf, awk and numpy round to a fixed count of digits, usually this or more. */
const MIN_ROUNDED_DIGITS = 4;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const NO_MARK = 0;

/** Parses the numbers of one column, in which a comma must keep the meaning that it first had. */
export class NumberParser {
  #commaMeaning: "group" | "decimal" | undefined;
  // The cursor of `#parseFormatted`. Reading at or past `#end` gives 0.
  #bytes: Buffer = Buffer.alloc(0);
  #offset = 0;
  #end = 0;
  /** The quotes that must follow the number, as in Excel's `="239"`. */
  #closingQuoteCount = 0;

  /** Returns the integer in `bytes[start..end)`, or one of the negative constants. A value above 2⁵³ is inexact, but stays above it. */
  parse(bytes: Buffer, start: number, end: number, syntax: NumberSyntax): number {
    let value = 0;
    for (let offset = start; offset < end; offset++) {
      const byte = bytes[offset] as number;
      if (!isDigit(byte)) return this.#parseFormatted(bytes, start, end, syntax);
      value = value * 10 + (byte - ZERO);
    }
    return start < end ? value : NOT_INTEGER;
  }

  #parseFormatted(bytes: Buffer, start: number, end: number, syntax: NumberSyntax): number {
    if (syntax === "comma-separates" && bytes.subarray(start, end).includes(COMMA)) return COMMA_MAY_SEPARATE;
    this.#bytes = bytes;
    this.#end = end;
    this.#offset = skipWhiteSpace(bytes, start, end);
    this.#skipPrefix();
    const digitsStart = this.#offset;
    const leadingCount = this.#skipDigits();
    const mayBeGrouped = leadingCount >= 1 && leadingCount <= 3 && bytes[digitsStart] !== ZERO && syntax !== "json";
    const grouped = mayBeGrouped ? this.#parseGrouped(digitsStart, leadingCount, syntax) : undefined;
    if (grouped !== undefined) return grouped;
    this.#offset = digitsStart + leadingCount;
    return this.#parseUngrouped(digitsStart, leadingCount);
  }

  /** Excel keeps a number as text as `'239` or `="239"`, whose quotes are doubled in a quoted field. */
  #skipPrefix(): void {
    this.#closingQuoteCount = 0;
    if (this.#peek(0) === EQUALS && this.#peek(1) === QUOTE) {
      this.#closingQuoteCount = this.#peek(2) === QUOTE ? 2 : 1;
      this.#offset += 1 + this.#closingQuoteCount;
    } else {
      this.#accept(APOSTROPHE);
    }
    this.#accept(PLUS);
  }

  /** Parses `1,000,000`, `23 900,00` or India's `10,00,000`. Returns undefined for any other format. */
  #parseGrouped(digitsStart: number, leadingCount: number, syntax: NumberSyntax): number | undefined {
    const groupMark = this.#acceptGroupMark(NO_MARK);
    if (groupMark === NO_MARK) return undefined;
    const innerLength = this.#skipDigits();
    let lastLength = innerLength;
    let digitCount = leadingCount + innerLength;
    while (this.#acceptGroupMark(groupMark) !== NO_MARK) {
      if (lastLength !== innerLength) return undefined;
      lastLength = this.#skipDigits();
      digitCount += lastLength;
    }
    const isIndian = innerLength === 2 && groupMark === COMMA && leadingCount <= 2;
    if (lastLength !== 3 || !(innerLength === 3 || isIndian)) return undefined;
    const decimalMark = this.#peek(0) === groupMark ? NO_MARK : this.#acceptDecimalMark();
    this.#skipDigits();
    const digitsEnd = this.#offset;
    if (!this.#acceptSuffix()) return undefined;

    const mayBeDecimalMark = groupMark === DOT || (groupMark === COMMA && syntax !== "comma-groups");
    if (mayBeDecimalMark && decimalMark === NO_MARK && digitCount === leadingCount + 3) return AMBIGUOUS;
    if (!this.#checkCommaMeaning(groupMark, decimalMark)) return COMMA_CONFLICT;
    return this.#computeInteger(digitsStart, digitsEnd, digitCount);
  }

  /** Parses `239.0`, `239,00` or `2.39e+02`. */
  #parseUngrouped(digitsStart: number, leadingCount: number): number {
    const decimalMark = this.#acceptDecimalMark();
    const fractionCount = this.#skipDigits();
    const digitsEnd = this.#offset;
    if (leadingCount + fractionCount === 0) return NOT_INTEGER;
    let exponent = 0;
    let mayBeRounded = false;
    const isUppercase = this.#accept(UPPERCASE_E);
    if (isUppercase || this.#accept(LOWERCASE_E)) {
      const hasPlus = this.#accept(PLUS);
      const sign = !hasPlus && this.#accept(MINUS) ? -1 : 1;
      const exponentStart = this.#offset;
      const exponentLength = this.#skipDigits();
      if (exponentLength === 0) return NOT_INTEGER;
      exponent = sign * this.#computeInteger(exponentStart, this.#offset, exponentLength);
      // `E+` comes from a spreadsheet, which rounds to any number of digits.
      mayBeRounded =
        hasPlus && exponent > fractionCount && (isUppercase || leadingCount + fractionCount >= MIN_ROUNDED_DIGITS);
    }
    if (!this.#acceptSuffix()) return NOT_INTEGER;
    if (!this.#checkCommaMeaning(NO_MARK, decimalMark)) return COMMA_CONFLICT;
    return mayBeRounded ? MAYBE_ROUNDED : this.#computeInteger(digitsStart, digitsEnd, leadingCount + exponent);
  }

  /** Returns the value of the digits in `[start, end)`, with the decimal point after `integerDigitCount` of them. */
  #computeInteger(start: number, end: number, integerDigitCount: number): number {
    let value = 0;
    let remainingCount = integerDigitCount;
    for (let offset = start; offset < end; offset++) {
      const byte = this.#bytes[offset] as number;
      if (!isDigit(byte)) continue;
      if (remainingCount-- > 0) value = value * 10 + (byte - ZERO);
      else if (byte !== ZERO) return NOT_INTEGER;
    }
    return remainingCount > 0 && value > 0 ? value * (POWERS_OF_TEN[remainingCount] ?? Infinity) : value;
  }

  /** Returns false if a comma among these marks has another meaning than in an earlier number. */
  #checkCommaMeaning(groupMark: number, decimalMark: number): boolean {
    if (groupMark !== COMMA && decimalMark !== COMMA) return true;
    const meaning = groupMark === COMMA ? "group" : "decimal";
    this.#commaMeaning ??= meaning;
    return this.#commaMeaning === meaning;
  }

  /** Consumes a group mark that precedes a digit and, unless `expected` is NO_MARK, equals it. Returns its ASCII form. */
  #acceptGroupMark(expected: number): number {
    let mark = this.#peek(0);
    let length = 1;
    if (mark >= 0x80) {
      const spaceLength = getSpaceLength(this.#bytes, this.#offset);
      length = spaceLength || getCurlyApostropheLength(this.#bytes, this.#offset);
      mark = spaceLength > 0 ? SPACE : APOSTROPHE;
    }
    const isMark = mark === COMMA || mark === DOT || mark === SPACE || mark === APOSTROPHE || mark === UNDERSCORE;
    if (!isMark || !isDigit(this.#peek(length)) || (expected !== NO_MARK && mark !== expected)) return NO_MARK;
    this.#offset += length;
    return mark;
  }

  #acceptDecimalMark(): number {
    const mark = this.#peek(0);
    return this.#accept(DOT) || this.#accept(COMMA) ? mark : NO_MARK;
  }

  /** Returns whether only the closing quotes and white space remain. */
  #acceptSuffix(): boolean {
    for (let count = 0; count < this.#closingQuoteCount; count++) if (!this.#accept(QUOTE)) return false;
    return skipWhiteSpace(this.#bytes, this.#offset, this.#end) === this.#end;
  }

  /** Returns how many digits it skipped. */
  #skipDigits(): number {
    const start = this.#offset;
    let offset = start;
    while (offset < this.#end && isDigit(this.#bytes[offset] as number)) offset++;
    this.#offset = offset;
    return offset - start;
  }

  #accept(byte: number): boolean {
    const isNext = this.#peek(0) === byte;
    if (isNext) this.#offset++;
    return isNext;
  }

  #peek(distance: number): number {
    const offset = this.#offset + distance;
    return offset < this.#end ? (this.#bytes[offset] as number) : 0;
  }
}
