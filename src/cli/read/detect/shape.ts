// Whether a row's fields fit the columns.

import { quoteText } from "../../runtime/errors.js";
import { QUOTE, SPACE } from "../decode/ascii.js";
import { countBytes } from "../tokenize/record.js";
import type { Tokenizer } from "../tokenize/tokenizer.js";
import { isNumber, isPlainValue, isValue } from "./classifiers.js";
import { getUsedWidth, selectColumns } from "./field-values.js";

/** It captures the group separator in `23,900` or `23 900`. */
const GROUP_SEPARATOR = /\d([, ])\d{3}(?!\d)/;
const NUMBER_OF_TWO_GROUPS = /^ *\+?\d{1,3},\d{3}(?:\.\d+)?\s*$/;

export function describeWidthMismatch(text: string, separator: string, found: number, expected: number): string {
  if (found > expected && GROUP_SEPARATOR.exec(text)?.[1] === separator) {
    const cause = `the ${separator === "," ? "comma" : "space"} could group digits or separate columns`;
    return `${quoteText(text)} is ambiguous: ${cause}; write numbers with digits alone`;
  }
  return `expected ${expected} ${expected === 1 ? "column" : "columns"}, but ${quoteText(text)} has ${found}`;
}

/** Whether a selected field and the next could be the halves of a number such as 23,900, and still leave a query. */
export function maySplitDigits(text: string, fields: string[], columns: readonly number[]): boolean {
  const pairs = columns.map((column) => `${fields[column]},${fields[column + 1]}`);
  // A pair that is not in the text had quotes between its fields.
  const isOneNumber = (pair: string): boolean => NUMBER_OF_TWO_GROUPS.test(pair) && text.includes(pair.trim());
  return pairs.some(isOneNumber) && isValue(fields[Math.max(...columns) + 1]?.trim());
}

/**
 * `Smith, J,30`: a comma before the query is followed by a space, and another comma is not. A record with quotes is exempt,
 * because its writer would have quoted such a field.
 */
export function hasTextComma(record: Tokenizer, columns: readonly number[]): boolean {
  if (record.separators !== ",") return false;
  let isSpacedBeforeQuery = false;
  let hasUnspacedField = false;
  for (let index = 1; index < record.fieldCount; index++) {
    const start = record.getFieldEnd(index - 1) + 1;
    if (record.bytes[start] === SPACE) isSpacedBeforeQuery ||= columns.some((column) => index <= column);
    else hasUnspacedField ||= record.getFieldEnd(index) > start;
  }
  return isSpacedBeforeQuery && hasUnspacedField && countBytes(record, QUOTE) === 0;
}

/** Whether a line that starts with `# ` is a row whose first field does: `# 1,239`, or the invalid row `# 2 retry,n/a`. */
export function isRowDespiteHash(fields: string[], columns: readonly number[], width: number): boolean {
  const query = selectColumns(fields, columns);
  const isAsWide = fields.length >= width && getUsedWidth(fields) <= width;
  const hasEveryColumn = query.length > 0 && Math.max(...columns) < fields.length;
  return hasEveryColumn && (isAsWide ? query.some(isPlainValue) : query.every(isNumber));
}
