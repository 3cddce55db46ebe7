// Turns a candidate parse into the result of detection: the dialect, and warnings about the preamble.

import { quoteText } from "../../runtime/errors.js";
import { tokenizeText } from "../tokenize/text.js";
import type { AmbiguityCheck, Candidate } from "./candidate.js";
import { isDecimalCommaRow, isValue } from "./classifiers.js";
import type { Detection, Dialect } from "./dialect.js";
import { countFilled, getUsedWidth } from "./field-values.js";
import type { HeaderCandidate } from "./header.js";
import type { PreambleLine } from "./preamble-line.js";
import { NO_SEPARATOR } from "./separators.js";
import { hasTextComma, maySplitDigits } from "./shape.js";

/** What differs between named, numbered and bare columns once the first row of data is found. */
export interface Strategy {
  checks: AmbiguityCheck[];
  /** Returns the number of columns. It is used only for a separator other than the space. */
  getWidth(candidate: Candidate): number;
  /** Whether to warn that `header` was read as the header. */
  isHeaderUncertain(candidate: Candidate, header: HeaderCandidate | undefined): boolean;
  getFirstRowHint?(candidate: Candidate): string | undefined;
}

/** Returns the provisional header, unless it has too few names, as in `My queries / 3,20,10`, and `--header` is not set. */
export function confirmHeader({
  selection,
  header,
  separator,
  fields,
  columns,
}: Candidate): HeaderCandidate | undefined {
  if (!header || selection.hasHeader) return header;
  const names = header.fields;
  if (separator === " ") return header.dashRunCount > 0 || names.length >= fields.length ? header : undefined;
  // The separators after a single name are a spreadsheet's padding.
  const nameCount = countFilled(names) === 1 ? getUsedWidth(names) : names.length;
  return Math.max(...columns) < nameCount ? header : undefined;
}

/** Whether the first row's fields past `width` are only trailing separators, as in `id,n / 1,239,`. */
function hasOnlyTrailingSeparators(candidate: Candidate, width: number): boolean {
  const { selection, header, first, separator, fields, columns } = candidate;
  if (fields.length <= width || getUsedWidth(fields) > width) return false;
  if (hasTextComma(tokenizeText(first.text, separator), columns)) return false;
  // `--separator` is how the user says that every row ends so.
  if (selection.separator !== undefined) return true;
  // `id,n,x, / 1,2,239,5,`: this header has its own trailing separator, so the row has one more than that.
  if (header?.fields.at(-1) === "") return false;
  // `n,x / 23,900,` may have 23,900 and an empty field.
  return !maySplitDigits(first.text, fields, columns);
}

export function createDialect(strategy: Strategy, candidate: Candidate): Dialect {
  const { selection, header, first, separator, fields, columns } = candidate;
  if (separator === NO_SEPARATOR) {
    // Where numbers have decimal commas, columns are separated by semicolons.
    const impliedSeparator = isDecimalCommaRow(first.text) ? ";" : selection.separator;
    return { separator: impliedSeparator, width: 1, paddedWidth: 1, columns, header };
  }
  if (separator === " ") {
    const spacedWidth = Math.max(fields.length, header?.dashRunCount ?? 0);
    return { separator, width: spacedWidth, paddedWidth: spacedWidth, columns, header };
  }
  const width = strategy.getWidth(candidate);
  const hasTrailing = hasOnlyTrailingSeparators(candidate, width);
  const paddedWidth = Math.max(width, header?.fields.length ?? 0, hasTrailing ? fields.length : 0);
  // `id,n,score / 1,239,12,`: had a stray separator made that field, n would be 12.
  const mayHaveMoved = hasTrailing && header !== undefined && isValue(fields[Math.max(...columns) + 1]);
  const extraFieldLine = header?.hasRowNames || mayHaveMoved ? first.line : undefined;
  return { separator, width, paddedWidth, extraFieldLine, columns, header };
}

/** Returns a warning for each of `rows` that is not a comment. */
export function listPreambleWarnings(rows: PreambleLine[], header?: PreambleLine): string[] {
  const describeRole = (row: PreambleLine): string => {
    if (row === header) return "read as the header";
    return row.isUnderline ? "skipped as an underline" : "skipped as a preamble line";
  };
  return rows
    .filter((row) => !row.isComment)
    .map((row) => `line ${row.line} is ${describeRole(row)}: ${quoteText(row.decoded)}`);
}

/** Throws InputError for the first of the strategy's checks that finds an ambiguity. */
export function acceptCandidate(strategy: Strategy, candidate: Candidate, alternatives: Candidate[] = []): Detection {
  for (const check of strategy.checks) check(candidate, alternatives);
  const header = confirmHeader(candidate);
  const confirmed = { ...candidate, header };
  const isUncertain = strategy.isHeaderUncertain(candidate, header);
  const reportedRows = candidate.above.filter((row) => isUncertain || row !== header?.row);
  return {
    dialect: createDialect(strategy, confirmed),
    firstLine: candidate.first.line,
    warnings: listPreambleWarnings(reportedRows, header?.row),
    firstRowHint: strategy.getFirstRowHint?.(confirmed),
  };
}
