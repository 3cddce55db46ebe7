// Columns that are named, by a default name or by `--column NAME`. The row or comment that holds the names locates the
// table, and gives its separator. The data starts under it. header.ts finds that row, for each of splits.ts' separators.

import { createLineError } from "../../../runtime/errors.js";
import {
  checkFieldAlignment,
  checkPreamble,
  checkRowName,
  checkRowUnderHeader,
  checkSeparatorsAgree,
} from "../ambiguity-checks.js";
import {
  type Candidate,
  createRowError,
  hasQuery,
  hasSpacesInNames,
  preferMatching,
  type Split,
} from "../candidate.js";
import type { Detection } from "../dialect.js";
import { countFilled, getUsedWidth } from "../field-values.js";
import { describeNameProblem, getColumnHint, isOnlyNames, matchColumns } from "../names.js";
import { acceptCandidate, type Strategy } from "../result.js";
import { describeWidthMismatch } from "../shape.js";

const SEPARATOR_OR_SPACE = /[\s;,|]/;
const DIGITS_IN_GROUPS = /^ *[1-9]\d{0,2}( \d{3})+ *$/;
/** A row's id, or `n` beside another word. Neither is part of one name, as `position` is of `Starting position`. */
const WORD_THAT_IS_A_NAME = /\b(id|idx|index|row)\b|\bn +\w|\w +n\b/i;

export const isUnderNames = ({ header }: Split): boolean => header?.hasSelectedNames === true;

/** It has no columns if the header lacks a name. */
export function parseNamed(split: Split): Candidate {
  const { header, selection } = split;
  const columns = header?.hasSelectedNames
    ? matchColumns(header.fields, selection).map(([column]) => column as number)
    : [];
  return { ...split, columns };
}

/** Whether the row is data though it has no query, and so is an invalid row: `id,n / 1,unknown`. */
function mustBeData({ selection, header, first, separator, fields }: Candidate): boolean {
  if (!header) return false;
  // Between spaces, a sentence can hold the names. `Start position / by Ann` is no table without an underline.
  if (separator === " ") return header.dashRunCount > 1;
  if (first.isComment) return false;
  // `Position,, / id,n,x`: a row of names is a better header than a single name. `name,member,n / Ann,N,NA` starts with data.
  const isUnderFullHeader =
    !header.row.isComment &&
    !header.row.hasBlankBelow &&
    countFilled(header.fields) > 1 &&
    header.fields.length >= fields.length;
  if (isOnlyNames(fields, selection) && !isUnderFullHeader) return false;
  // `Position / Exported in May`: a single default name may be a preamble line, if more than one word follows.
  const mayBePreamble = countFilled(header.fields) === 1 && !selection.names && SEPARATOR_OR_SPACE.test(first.text);
  return !mayBePreamble;
}

/** `n,position / 1,2` has a name twice, and `a,b / 1,2` lacks that of `--column c`. */
function checkNameMatches({ selection, header, first, fields }: Candidate): void {
  if (!header) throw createLineError(first.line, `no header names the --column; ${getColumnHint(fields, selection)}`);
  const problem = describeNameProblem(header.fields, selection);
  if (problem) throw createLineError(header.row.line, problem);
}

/** `name,n / "Smith, J",23,900` has a field too many, which may be half a number, or come of a row name. */
function checkQuotedFirstField({ header, first, separator, fields }: Candidate): void {
  if (!header || !first.text.startsWith('"') || getUsedWidth(fields) !== header.fields.length + 1) return;
  const cause = describeWidthMismatch(first.decoded, separator, fields.length, header.fields.length);
  throw createLineError(first.line, `${cause}; if its first field is a row name, give --column NUMBER`);
}

/** `Starting position / 23 900` may be one column. Under `id position` or `n x`, it is two. */
function checkGroupedDigits({ selection, header, first, separator }: Candidate): void {
  if (separator !== " " || !header || !DIGITS_IN_GROUPS.test(first.text)) return;
  const isStated = selection.separator !== undefined || selection.names !== undefined;
  const showsSeveralColumns =
    selection.queryFields.length > 1 || header.dashRunCount > 0 || WORD_THAT_IS_A_NAME.test(header.row.text);
  if (isStated || showsSeveralColumns) return;
  throw createRowError(first, "is ambiguous: write it with digits alone, or give --column");
}

/** `n first name / 239 Ann`: counting words does not find a name's column. */
function checkNameAlignment(candidate: Candidate): void {
  const { header, first } = candidate;
  if (!header || !hasSpacesInNames(candidate)) return;
  throw createRowError(first, `is not aligned with the names in line ${header.row.line}; give --column NUMBER`);
}

export const NAMED_STRATEGY: Strategy = {
  checks: [
    checkSeparatorsAgree,
    checkNameMatches,
    checkRowName,
    checkQuotedFirstField,
    checkGroupedDigits,
    checkNameAlignment,
    checkFieldAlignment,
    checkPreamble,
    checkRowUnderHeader,
  ],
  getWidth: ({ header, fields }) => (header?.fields ?? fields).length,
  // `1,4,239 / 2,239,17` with `--column 4` may have no header, and a column too few.
  isHeaderUncertain: ({ selection }) => selection.columnsAsNames !== undefined && !selection.hasHeader,
};

/** Returns undefined unless the row is data, under a header that has the selected names. */
export function detectNamed(splits: Split[]): Detection | undefined {
  const candidates = splits.filter(isUnderNames).map(parseNamed);
  // `Fields: shop, start / shop;start`: the upper line only mentions the name, which this row has between other separators.
  const isBetterHeader = (candidate: Candidate): boolean =>
    splits.some(
      ({ separator, fields }) =>
        separator !== candidate.separator && fields.length > 1 && isOnlyNames(fields, candidate.selection),
    );
  const [candidate, ...alternatives] = preferMatching(
    candidates.filter((item) => hasQuery(item) || (mustBeData(item) && !isBetterHeader(item))),
    hasQuery,
  );
  return candidate && acceptCandidate(NAMED_STRATEGY, candidate, alternatives);
}
