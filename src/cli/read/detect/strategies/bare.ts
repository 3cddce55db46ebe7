// Bare queries, whose columns are neither named nor numbered. The data starts at a row that is a query and nothing else.

import { createLineError } from "../../../runtime/errors.js";
import { checkColumnIndexRow, checkFieldAlignment, checkPreamble, checkRowName } from "../ambiguity-checks.js";
import { type Candidate, coversColumns, createRowError, type Split } from "../candidate.js";
import { isValue } from "../classifiers.js";
import type { ColumnSelection } from "../dialect.js";
import { countFilled, getUsedWidth } from "../field-values.js";
import { describeNameProblem, getColumnHint, matchColumns } from "../names.js";
import { listPlainRows, type PreambleLine } from "../preamble-line.js";
import type { Strategy } from "../result.js";
import { guessSeparator } from "../separators.js";
import { describeWidthMismatch } from "../shape.js";

const NAMES_IN_ORDER = /\bmax.?add\W+goal\W+(and )?next\b/i;
const BETWEEN_WORDS = /\W+/;
const DIGIT = /\d/;

/** It has no columns unless the row has just as many fields as a query needs, trailing separators aside. */
export function parseBare(split: Split): Candidate {
  const { fields, selection } = split;
  const needed = selection.queryFields.length;
  const isQueryWide = fields.length === needed || getUsedWidth(fields) === needed;
  return { ...split, columns: isQueryWide ? selection.queryFields.map((_, column) => column) : [] };
}

/** `target,step,start / 20,3,2`: the columns have names, though not the selected ones, and may be in any order. */
function checkUnknownNames(candidate: Candidate): void {
  const { header, above, separator, selection } = candidate;
  if (!header || !coversColumns(header.fields, candidate)) return;
  // With no known name, rows of data may have been read as preamble lines. The names are in the first row that is as wide.
  const row = listPlainRows(above).find((item) => countFilled(item.getFields(separator)) >= countFilled(header.fields));
  const problem = describeNameProblem(!row || row === header.row ? header.fields : row.getFields(separator), selection);
  if (problem) throw createLineError((row ?? header.row).line, problem);
}

/** `239 566` has a field too many. */
function checkFirstRowWidth({ selection, first, separator, fields, columns }: Candidate): void {
  if (columns.length > 0) return;
  const cause = describeWidthMismatch(first.decoded, separator, fields.length, selection.queryFields.length);
  throw createLineError(first.line, `${cause}; ${getColumnHint(fields, selection)}`);
}

function mayNameColumns(row: PreambleLine, width: number, selection: ColumnSelection): boolean {
  // `# by maxAdd, goal and next` gives the order that is assumed anyway.
  if (NAMES_IN_ORDER.test(row.text)) return false;
  // `# goal first, then next`
  const hasSomeNames = matchColumns(row.decoded.split(BETWEEN_WORDS), selection).flat().length > 1;
  // `# target step start`
  const hasWordForEachColumn = row.getFieldsAfterHash(guessSeparator(row.text)).length === width;
  return hasSomeNames || hasWordForEachColumn;
}

/** A comment or a preamble line may put the counting game's three numbers in another order. */
function checkColumnOrder({ selection, above, fields }: Candidate): void {
  if (selection.queryFields.length === 1) return;
  const row = above.find((item) => mayNameColumns(item, fields.length, selection));
  if (row) throw createRowError(row, `may name the columns in another order; ${getColumnHint(fields, selection)}`);
}

/** `2024 results / 239`: nothing but its position makes the row above a header. */
function checkHeaderForData({ selection, header, fields, columns }: Candidate): void {
  if (!header || header.row.isComment || header.dashRunCount > 0 || selection.hasHeader) return;
  const names = columns.map((column) => header.fields[column]);
  // `,x / 239,`
  const hasLostNumber = header.fields.length === fields.length && names.includes("");
  const mayBeData = hasLostNumber || names.some(isValue);
  if (mayBeData) throw createRowError(header.row, "may be an invalid row; add --header or --no-header");
}

export const BARE_STRATEGY: Strategy = {
  checks: [
    checkUnknownNames,
    checkFirstRowWidth,
    checkColumnOrder,
    checkColumnIndexRow,
    checkRowName,
    checkFieldAlignment,
    checkPreamble,
    checkHeaderForData,
  ],
  getWidth: ({ columns }) => columns.length,
  // An unknown name may be a mistyped query: `O566 / 239`, or `stones / unknown / 239`.
  isHeaderUncertain: ({ selection, above }, header) =>
    (!selection.hasHeader && DIGIT.test(header?.row.text ?? "")) || listPlainRows(above).length > 1,
};
