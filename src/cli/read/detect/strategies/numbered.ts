// Columns that `--column` numbers. No name locates the table, so three rules do:
//   1. Shape picks the separator (numbered-separator.ts).
//   2. A table has one header, so the row under it is data, whatever it holds.
//   3. A row is skipped only if nothing in it resembles data.
// An exception to these rules risks a wrong answer, so an ambiguous file is refused.
// The examples have `--column 2`.

import { createLineError } from "../../../runtime/errors.js";
import {
  checkColumnIndexRow,
  checkFieldAlignment,
  checkRowUnderHeader,
  checkSeparatorsAgree,
  createHeaderError,
  createRowUnderError,
  PREAMBLE_HINT,
} from "../ambiguity-checks.js";
import { type Candidate, createRowError, getQuery, hasQuery, type RowContext, splitRow } from "../candidate.js";
import { isMissing, isNumber, isPlainValue, isValue, isYear } from "../classifiers.js";
import { countFilled, getUsedWidth } from "../field-values.js";
import { type HeaderCandidate, mayHaveRowName } from "../header.js";
import { getColumnHint, hasSelectedNames } from "../names.js";
import { listPlainRows, type PreambleLine } from "../preamble-line.js";
import { confirmHeader, type Strategy } from "../result.js";
import { removeQuotedFields } from "../separators.js";
import { isRowDespiteHash } from "../shape.js";
import { inferSeparators } from "./numbered-separator.js";

const SPACES_BETWEEN_WORDS = /[^ ,;|] {2,}[^ ,;|]/;
const OPENS_FRAME = /^\s*[|│]/;
const CLOSES_FRAME = /[|│] *$/;
const DELIMITER_AT_END = /[,;|]$/;
const QUOTED_FROM_END_TO_END = /^".*"$/s;

/** Returns every candidate parse of `first` as the first row of data. There is at least one. */
export function parseNumbered(context: RowContext, columns: readonly number[]): Candidate[] {
  const { above, first, selection } = context;
  const separators = selection.separator ? [selection.separator] : inferSeparators(above, first, columns);
  const parseAt = (separator: string): Candidate => ({ ...splitRow(context, separator), columns });
  const candidates = separators.map(parseAt);
  const isDetermined =
    selection.separator || first.isComment || separators.includes(" ") || candidates.some(isSeparatorConfirmed);
  if (isDetermined) return candidates;
  const spaced = parseAt(" ");
  return isSpacePlausible(spaced) ? [...candidates, spaced] : candidates;
}

/** Whether spaces need not agree with this separator: it is a tab, or a certain header has it too. */
const isSeparatorConfirmed = (candidate: Candidate): boolean =>
  candidate.separator === "\t" || getCertainHeader(candidate)?.row.delimiters.includes(candidate.separator) === true;

/** Spaces give a query in `Ann 23,900`, and align `Ann Lee  23,900`. In `801, 2024-03-01` they only follow a delimiter. */
function isSpacePlausible(spaced: Candidate): boolean {
  const { first, fields } = spaced;
  const isNumberOrMissing = (field: string): boolean =>
    (isNumber(field) || isMissing(field)) && !DELIMITER_AT_END.test(field);
  const isAligned = SPACES_BETWEEN_WORDS.test(removeQuotedFields(first.text));
  return first.mayBeSpaced && fields.length > 1 && (isAligned || getQuery(spaced).every(isNumberOrMissing));
}

/** `a,b / 1,2` has no column 3. */
export const lacksColumn = ({ header, fields, columns }: Candidate): boolean =>
  Math.max(...columns) >= Math.max(fields.length, header?.fields.length ?? 0);

const isNumberButNoYear = (field: string): boolean => isNumber(field) && !isYear(field);

/** `town,2019,2020` */
const isHeaderOfYears = (fields: string[]): boolean => fields.some(isNumber) && !fields.some(isNumberButNoYear);

/** `Scores` or `Scores,,`. pandas' `,start` is none, as nothing pads it. */
const isSinglePhrase = (fields: string[]): boolean =>
  countFilled(fields) <= 1 && (fields.length === 1 || fields.at(-1) === "");

/** A comment, a single phrase and a row with a blank one below may each be above the header, however wide. */
const mayBePreamble = ({ row, fields }: HeaderCandidate): boolean =>
  row.isComment || isSinglePhrase(fields) || row.hasBlankBelow;

/** Returns the header, unless it could as well be a preamble line. */
function getCertainHeader(candidate: Candidate): HeaderCandidate | undefined {
  const header = confirmHeader(candidate);
  return header && (header.hasSelectedNames || header.dashRunCount > 0 || !mayBePreamble(header)) ? header : undefined;
}

/** Rule 2: `name,start / Ann,NULL` starts with an invalid row, and has no second header. */
function isUnderHeader(candidate: Candidate): boolean {
  const { selection, header, first, separator, fields } = candidate;
  if (!header || first.isComment) return false;
  if (header.dashRunCount > 1) return true;
  if (header.fields.length !== fields.length) return false;
  // `My games / name start`: between spaces, rows are as wide by chance.
  if (separator !== " " && !mayBePreamble(header)) return true;
  // `id start / 1 NULL`: `--header` says that there is a header, and this row is not like one.
  return selection.hasHeader === true && !lacksColumn(candidate) && getQuery(candidate).some(isPlainValue);
}

/** Whether `--header` may mean this row, which then is not data, though it may have a query. */
function mayBeStatedHeader({ selection, header, separator, fields, columns }: Candidate): boolean {
  if (!selection.hasHeader) return false;
  // `2023,2024 / 1,239`
  if (!header) return true;
  if (separator === " " || getUsedWidth(fields) <= 1) return false;
  // `Report / id,01`
  if (header.fields.length === 1) return true;
  // `Report,, / id,01,02` has no name for column 2. But `name, / Ann,239`, which lacks just that one, is a header.
  const isPaddedPreamble =
    isSinglePhrase(header.fields) && header.fields.length > 2 && !header.fields[Math.max(...columns)];
  if (isPaddedPreamble) return true;
  // `Report, / town,2020`
  return mayBePreamble(header) && isHeaderOfYears(fields);
}

export function isData(candidate: Candidate): boolean {
  const { selection, first, fields, columns } = candidate;
  if (mayBeStatedHeader(candidate)) return false;
  // With `--no-header`, only a comment can come before the data.
  if (selection.hasHeader === false) return !first.isComment || isRowDespiteHash(fields, columns, fields.length);
  return hasQuery(candidate) || isUnderHeader(candidate);
}

/** In `| 100 | 239 |`, a reader's column 1 is `cut`'s column 2. */
function checkTableFrame(candidate: Candidate): void {
  const { selection, first } = candidate;
  const header = confirmHeader(candidate);
  // Without a header that opens so too, it takes both ends to distinguish a frame from an empty first field.
  const isFramed =
    OPENS_FRAME.test(first.decoded) &&
    (header ? OPENS_FRAME.test(header.row.decoded) : CLOSES_FRAME.test(first.decoded));
  const hint = "give --column NAME, or add --separator to count columns as cut does";
  if (isFramed && !selection.separator) throw createRowError(first, `is framed; ${hint}`);
}

function checkColumnExists(candidate: Candidate): void {
  const { selection, header, first, fields, columns } = candidate;
  if (!lacksColumn(candidate)) return;
  const names = header?.fields.length === fields.length ? header.fields : fields;
  const hint = `${getColumnHint(names, selection)}; if the row is split wrongly, give --separator`;
  throw createLineError(first.line, `there is no --column ${Math.max(...columns) + 1}; ${hint}`);
}

const MAY_BE_COMMENT = "may be a comment: delete it, or add --no-header if it is a query";

/** `# of May, 2024 / Ann,239` */
function checkFirstRowComment({ selection, header, first }: Candidate): void {
  const isAmbiguous = first.isComment && !header && selection.hasHeader === undefined;
  if (isAmbiguous) throw createRowError(first, MAY_BE_COMMENT);
}

/** `"n","2024"` has a number in the selected column, but is quoted as R's headers are, and has a default name. */
function checkQuotedNames({ selection, header, first, fields }: Candidate): void {
  if (header || selection.hasHeader !== undefined) return;
  const isLikeHeader = QUOTED_FROM_END_TO_END.test(first.text) && hasSelectedNames(fields, selection);
  if (isLikeHeader) throw createHeaderError(first);
}

/** `town,2020 / Alby,239`, with nothing above it that is certainly a header. */
function checkYearHeader(candidate: Candidate): void {
  const { selection, first, fields } = candidate;
  if (selection.hasHeader !== undefined || fields.length === 1 || !isHeaderOfYears(fields)) return;
  if (getCertainHeader(candidate)) return;
  // Under a plain row that may be the header, `--no-header` would make that row a query.
  const isUnderPlainRow = confirmHeader(candidate)?.row.isComment === false;
  const hint = isUnderPlainRow ? 'give --column NAME, and start any preamble line with "# "' : undefined;
  throw createHeaderError(first, hint);
}

function couldBeHeader(row: PreambleLine, candidate: Candidate): boolean {
  const { header, separator, fields } = candidate;
  const names = row.getFields(separator);
  // A comment must be about as wide as the data. One field fewer allows for an index.
  if (row.isComment) return names.length >= fields.length - 1;
  // `Report,, / town,2019,2020` is a preamble line above its header.
  if (names.length > 2 && isSinglePhrase(names) && header && isHeaderOfYears(header.fields)) return false;
  // `name,start`, pandas' `,start`, or `name,`
  if (countFilled(names) > 1 || names.length === fields.length) return true;
  // R's `"start" / "1",NA / "2",239`
  return header !== undefined && mayHaveRowName(row, header.row, candidate);
}

/** `--header` applies to one row: the first that could be a header, or else the row above the data. */
const findHeaderFlagRow = (candidate: Candidate): PreambleLine | undefined =>
  candidate.above.find((row) => couldBeHeader(row, candidate)) ?? candidate.header?.row;

/** Such a row is the header, whatever it holds. */
function isStatedOrUnderlined(row: PreambleLine, candidate: Candidate): boolean {
  const { selection, header } = candidate;
  if (row !== header?.row) return false;
  return header.dashRunCount > 0 || (selection.hasHeader === true && row === findHeaderFlagRow(candidate));
}

function resemblesData(row: PreambleLine, { header, separator, fields: firstFields, columns }: Candidate): boolean {
  const fields = row.getFields(separator);
  // `2024 results,, / name,start,x`: a single phrase above the header is a preamble line, though it starts as a number.
  const isPreamble = row !== header?.row && countFilled(fields) <= 1 && !fields.every(isPlainValue);
  if (isPreamble) return false;
  // `Smith, J,239`, but not `town,size,2019`
  const hasNumber = fields.some(isNumberButNoYear);
  // `Ann,NULL` or `Ann,23x`
  const hasInvalidValue = columns.some((column) => isValue(fields[column]));
  // `Ann,`
  const hasEmptyValue = fields.length >= firstFields.length && columns.some((column) => fields[column] === "");
  return hasNumber || hasInvalidValue || hasEmptyValue;
}

/** Rule 3, which is a fallback for the other two. */
function checkSkippedRows(candidate: Candidate): void {
  const { selection, above, header } = candidate;
  const row = listPlainRows(above).find(
    (row) => !isStatedOrUnderlined(row, candidate) && resemblesData(row, candidate),
  );
  if (!row) return;
  const isResolvedByFlag = !selection.hasHeader && row === header?.row && row === findHeaderFlagRow(candidate);
  const hint = isResolvedByFlag ? "add --header or --no-header" : `fix it, ${PREAMBLE_HINT}`;
  throw createRowError(row, `may be an invalid row; ${hint}`);
}

/** Rule 2 for `name start / Ann unknown / Bo 239`, where only the third row shows that the first was not a preamble line. */
function checkEarlierHeader({ selection, above, header, separator, fields }: Candidate): void {
  if (!header || header.dashRunCount > 0) return;
  const mayBeFirstHeader = (row: PreambleLine): boolean => {
    const names = row.getFields(separator);
    // `n / unknown / 239` with `--column 1`
    if (hasSelectedNames(names, selection) && !header.hasSelectedNames) return true;
    // `Stock, March`, with a blank row below it, is a preamble line, unless the whole file is spaced out so.
    const isSetApart = row.hasBlankBelow && !header.row.hasBlankBelow;
    return countFilled(names) > 1 && names.length === fields.length && !isSetApart;
  };
  const earlier = listPlainRows(above).find((row) => row.line < header.row.line && mayBeFirstHeader(row));
  if (earlier) throw createRowUnderError(header, earlier);
}

/** Rule 3 for `# 1,NULL / b,566`. Around a plain header, a comment's position determines whether it can be a row. */
function checkSkippedComments(candidate: Candidate): void {
  const { above, separator, fields, columns } = candidate;
  const hasPlainHeader = confirmHeader(candidate)?.row.isComment === false;
  if (hasPlainHeader) return;
  const comments = above.filter((row) => row.isComment && !isStatedOrUnderlined(row, candidate));
  const row = comments.find((item) => isRowDespiteHash(item.getFields(separator), columns, fields.length));
  if (row) throw createRowError(row, MAY_BE_COMMENT);
}

export const NUMBERED_STRATEGY: Strategy = {
  checks: [
    checkTableFrame,
    checkSeparatorsAgree,
    checkColumnExists,
    checkFirstRowComment,
    checkColumnIndexRow,
    checkQuotedNames,
    checkYearHeader,
    checkFieldAlignment,
    checkRowUnderHeader,
    checkSkippedRows,
    checkEarlierHeader,
    checkSkippedComments,
  ],
  // Under `--header`, a header may have fewer names than the selected column needs.
  getWidth: ({ header, fields, columns }) => Math.max((header?.fields ?? fields).length, Math.max(...columns) + 1),
  // `ann,unknown / bob,566`: an unknown name is indistinguishable from an invalid row.
  isHeaderUncertain: (candidate, header) =>
    !header?.hasSelectedNames &&
    (!candidate.selection.hasHeader ||
      listPlainRows(candidate.above).length > 1 ||
      header?.row !== findHeaderFlagRow(candidate)),
  // `Town,Size / name,start / Ann,239`
  getFirstRowHint: ({ header, fields }) =>
    header && !fields.some(isNumber) ? "if this row is a header too, give --column NAME" : undefined,
};
