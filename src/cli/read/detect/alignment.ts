// Tables that are aligned with spaces, as pandas, sqlite3 and PowerShell print them.

import { SPACE } from "../decode/ascii.js";
import { type Extent, getExtent, listExtents } from "../tokenize/record.js";
import { tokenizeText } from "../tokenize/text.js";
import type { Tokenizer } from "../tokenize/tokenizer.js";
import { joinMaxAdd } from "./field-values.js";

const WORD_END = /\S /;
const NOT_SPACE = /\S/;

export const tokenizeAligned = (text: string): Tokenizer => tokenizeText(joinMaxAdd(text), " ");

/** A record with only single spaces is not aligned, so the extents of its fields mean nothing. */
export function isPadded({ bytes, start, end }: Tokenizer): boolean {
  for (let offset = start; offset < end; offset++) {
    if (bytes[offset] === SPACE && (offset === start || bytes[offset - 1] === SPACE)) return true;
  }
  return false;
}

/** pandas prints its index to the left of the first name: `     n / 0  239`. */
export function startsWithIndex(text: string, headerText: string): boolean {
  const firstFieldEnd = text.search(WORD_END) + 1;
  return firstFieldEnd < headerText.search(NOT_SPACE);
}

const doOverlap = (first: Extent, second: Extent): boolean => first[0] < second[1] && second[0] < first[1];

/**
 * Between spaces a field can be empty, or two words. Then the field in one of `columns` is not under its name, and it or
 * the name overlaps another column. `nameExtents` is undefined if the header is not aligned.
 */
export function isMisaligned(
  record: Tokenizer,
  nameExtents: Extent[] | undefined,
  columns: readonly number[],
): boolean {
  if (nameExtents?.length !== record.fieldCount) return false;
  for (const column of columns) {
    const name = nameExtents[column];
    const field = getExtent(record, column);
    if (!name || doOverlap(name, field) || !isPadded(record)) continue;
    if (nameExtents.some((other) => doOverlap(field, other))) return true;
    if (listExtents(record).some((other) => doOverlap(name, other))) return true;
  }
  return false;
}
