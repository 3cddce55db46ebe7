// Questions about the record that a Tokenizer holds.

import { COMMA, CTRL_Z, HASH, isDigit, isLetter, isLineBreak, QUOTE, SEMICOLON, SPACE } from "../decode/ascii.js";
import { getDecodedLength, skipWhiteSpace } from "../decode/characters.js";
import { decode } from "../decode/encoding.js";
import type { Tokenizer } from "./tokenizer.js";

/** The character range of a field in its line, with its quotes and without its padding. */
export type Extent = readonly [start: number, end: number];

export function getRawText(bytes: Buffer, start: number, end: number): string {
  // For a short range, this is several times as fast as `toString`, which calls into C++.
  if (end - start > 12) return bytes.toString("latin1", start, end);
  let text = "";
  for (let offset = start; offset < end; offset++) text += String.fromCharCode(bytes[offset] as number);
  return text;
}

export const getRecordText = ({ bytes, start, end }: Tokenizer): string => decode(getRawText(bytes, start, end));

/** Returns the value of field `index`, trimmed. Doubled quotes stay doubled. */
export function getFieldText(record: Tokenizer, index: number): string {
  record.selectField(index);
  return decode(getRawText(record.bytes, record.valueStart, record.valueEnd)).trim();
}

export const listFieldTexts = (record: Tokenizer): string[] =>
  Array.from({ length: record.fieldCount }, (_, index) => getFieldText(record, index));

export function isFieldEmpty(record: Tokenizer, index: number): boolean {
  record.selectField(index);
  return skipWhiteSpace(record.bytes, record.valueStart, record.valueEnd) >= record.valueEnd;
}

/** Returns the number of fields up to the last one that is not empty. */
export function countUsedFields(record: Tokenizer): number {
  let count = record.fieldCount;
  while (count > 0 && isFieldEmpty(record, count - 1)) count--;
  return count;
}

/** To save time, counting may start at an earlier field's `offset`, whose character position is `position`. */
export function getExtent(record: Tokenizer, index: number, offset = record.start, position = 0): Extent {
  record.selectField(index);
  const quoteLength = record.isQuoted ? 1 : 0;
  const start = position + getDecodedLength(record.bytes, offset, record.valueStart - quoteLength);
  return [
    start,
    start + getDecodedLength(record.bytes, record.valueStart - quoteLength, record.valueEnd + quoteLength),
  ];
}

export function listExtents(record: Tokenizer): Extent[] {
  const extents: Extent[] = [];
  for (let index = 0, offset = record.start; index < record.fieldCount; index++) {
    extents.push(getExtent(record, index, offset, extents.at(-1)?.[1]));
    offset = record.valueEnd + (record.isQuoted ? 1 : 0);
  }
  return extents;
}

export function countBytes({ bytes, start, end }: Tokenizer, byte: number): number {
  let count = 0;
  for (let offset = start; offset < end; offset++) if (bytes[offset] === byte) count++;
  return count;
}

/** Whether the line at `start` is `#` alone, or starts with `# `. Spaces may come first. */
export function isComment(bytes: Buffer, start: number): boolean {
  let offset = start;
  while (bytes[offset] === SPACE) offset++;
  return bytes[offset] === HASH && (bytes[offset + 1] === SPACE || isLineBreak(bytes[offset + 1] as number));
}

/** Whether the record has only white space, empty quotes, commas, semicolons, `separator` and DOS's end-of-file byte. */
export function isBlank(record: Tokenizer, separator = "|"): boolean {
  const { bytes, start } = record;
  const first = bytes[bytes[start] === QUOTE ? start + 1 : start] as number;
  return !isDigit(first) && !isLetter(first) && hasOnlyBlankBytes(record, separator.charCodeAt(0));
}

function hasOnlyBlankBytes(record: Tokenizer, separator: number): boolean {
  const { bytes, start, end } = record;
  let quotePairCount = 0;
  let hasSeparator = false;
  for (let offset = skipWhiteSpace(bytes, start, end); offset < end; offset = skipWhiteSpace(bytes, offset + 1, end)) {
    const byte = bytes[offset];
    if (byte === QUOTE && bytes[++offset] === QUOTE) quotePairCount++;
    else if (byte === COMMA || byte === SEMICOLON || byte === separator || byte === CTRL_Z) hasSeparator = true;
    else return false;
  }
  // A lone "" is how pandas writes a missing value in a single column.
  return quotePairCount !== 1 || hasSeparator || countBytes(record, separator) > 0;
}
