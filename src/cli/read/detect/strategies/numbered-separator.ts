// The separator of a file whose columns are numbered. The shape of a row and of the one above it decide, as any
// separator may yield a number: split at its comma, `Ann;;1,5` has a 5 in column 2. What the fields hold only
// breaks ties, and determines whether the space is a candidate.

import { preferMatching } from "../candidate.js";
import { hasDecimalComma, isNumber, isPlainValue, isValue } from "../classifiers.js";
import { selectColumns } from "../field-values.js";
import { listPlainRows, type PreambleLine } from "../preamble-line.js";
import { NO_SEPARATOR } from "../separators.js";

const RUNS_OF_DASHES = /^ *-+( +-+)+ *$/;
const COMMA_WITHOUT_SPACE = /,(?! )/;
const DELIMITER_OUTSIDE_A_NUMBER = /(?<!\d)[;,|]|[;,|](?!\d)/;

/** A row, the nearest plain row above it, and the selected columns. */
interface RowPair {
  row: PreambleLine;
  previous: PreambleLine | undefined;
  columns: readonly number[];
}

const getSelectedFields = ({ row, columns }: RowPair, separator: string): string[] =>
  selectColumns(row.getFields(separator), columns);

function guessUndelimitedSeparator({ row, previous, columns }: RowPair): string {
  // `Ann 239`
  if (row.getFields(" ").length > 1) return " ";
  // `id,n / 7` with `--column 2` is a short row.
  const delimiterAbove = previous?.delimiters[0];
  return delimiterAbove && Math.max(...columns) > 0 ? delimiterAbove : NO_SEPARATOR;
}

/** `name n score / Ann 239 1,5`: spaces may separate a row whose delimiters are only text. */
function isLikelySpaced(rows: RowPair): boolean {
  const { row, previous } = rows;
  const isUnderWords = previous !== undefined && previous.delimiters.length === 0 && previous.getFields(" ").length > 1;
  const areDelimitersInNumbers = !DELIMITER_OUTSIDE_A_NUMBER.test(row.text);
  // `name n score / Ann unknown 1,5` has the shape of the row above, whatever its selected field holds.
  if (isUnderWords && areDelimitersInNumbers && previous.getFields(" ").length === row.getFields(" ").length)
    return true;
  // `Ann 239 1,5`, or `name n note / Ann NA red;blue`
  return (isUnderWords || areDelimitersInNumbers) && getSelectedFields(rows, " ").every(isValue);
}

/** `name;n;score / Ann;;1,5`: first one that the row above shares, and splits into as many fields; then a tab. */
function preferSharedSeparators({ row, previous }: RowPair, separators: string[]): string[] {
  const delimitersAbove = previous?.delimiters ?? [];
  let remaining = preferMatching(separators, (separator) => delimitersAbove.includes(separator));
  remaining = preferMatching(
    remaining,
    (separator) => previous?.getFields(separator).length === row.getFields(separator).length,
  );
  return preferMatching(remaining, (separator) => separator === "\t");
}

/** `Smith, J;239;1,5`: the commas are text, if another delimiter leaves each inside such a field. */
function excludeTextCommas({ row }: RowPair, separators: string[]): string[] {
  const hasOnlyTextCommas = (field: string): boolean => !COMMA_WITHOUT_SPACE.test(field) || hasDecimalComma(field);
  const otherDelimiters = separators.filter((separator) => separator !== "," && separator !== " ");
  const areText = otherDelimiters.some((delimiter) => row.getFields(delimiter).every(hasOnlyTextCommas));
  return areText ? separators.filter((separator) => separator !== ",") : separators;
}

/** `x,239,red;blue` has fewer fields at the semicolon, and only a word in the second. */
function preferWidestOrWithValue({ row, columns }: RowPair, separators: string[]): string[] {
  const widest = Math.max(...separators.map((separator) => row.getFields(separator).length));
  const hasValue = (fields: string[]): boolean =>
    fields.some((field, index) => columns.includes(index) && isPlainValue(field));
  return preferMatching(
    separators,
    (separator) => row.getFields(separator).length === widest || hasValue(row.getFields(separator)),
  );
}

/** `a;b,239` has a comma in its second field at the semicolon. */
function preferUndelimitedQuery(rows: RowPair, separators: string[]): string[] {
  return preferMatching(separators, (separator) => {
    const alternatives = separators.filter((other) => other !== separator && other !== " ");
    return !getSelectedFields(rows, separator).some((field) =>
      alternatives.some((alternative) => field.includes(alternative)),
    );
  });
}

/** Applied in order. None returns an empty list. */
const SEPARATOR_FILTERS = [preferSharedSeparators, excludeTextCommas, preferWidestOrWithValue, preferUndelimitedQuery];

/** `Exported in May / Flat 2 b|239`: a preamble line has as many words by chance, so a delimiter that gives numbers stays in. */
function listAlternativesToSpace(rows: RowPair): string[] {
  const hasDecimalCommas = rows.row.getFields(" ").every((field) => !field.includes(",") || hasDecimalComma(field));
  const delimiters = rows.row.delimiters.filter((delimiter) => delimiter !== "," || !hasDecimalCommas);
  return delimiters.filter((delimiter) => getSelectedFields(rows, delimiter).every(isNumber));
}

/** Returns at least one separator. If there are several, they must agree on the query. */
export function inferSeparators(above: PreambleLine[], row: PreambleLine, columns: readonly number[]): string[] {
  // `id n / -- --- / 1  239`
  if (above.some(({ isUnderline, text }) => isUnderline && RUNS_OF_DASHES.test(text))) return [" "];
  const rows = { row, previous: listPlainRows(above).at(-1), columns };
  const { delimiters } = row;
  if (delimiters.length === 0) return [guessUndelimitedSeparator(rows)];
  let remaining = row.mayBeSpaced && isLikelySpaced(rows) ? [...delimiters, " "] : delimiters;
  for (const applyFilter of SEPARATOR_FILTERS) remaining = applyFilter(rows, remaining);
  return remaining.includes(" ") ? [...new Set([...remaining, ...listAlternativesToSpace(rows)])] : remaining;
}
