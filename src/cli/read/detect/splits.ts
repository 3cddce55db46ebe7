// Which separators could split a row. Named columns and bare queries are found so.

import { type RowContext, type Split, splitRow } from "./candidate.js";
import { isDecimalCommaRow } from "./classifiers.js";
import { listPlainRows, type PreambleLine } from "./preamble-line.js";
import { NO_SEPARATOR, removeQuotedFields, SEPARATORS } from "./separators.js";

const SECOND_FIELD = /[\t;,|]|\d \d/;
const STRONGER_THAN_SPACE = /[\t;,]/;

/** `239`, `two words` and `239,00`, but not `239 566`. */
function mayBeOneField(row: PreambleLine): boolean {
  // A tab beside a single number is padding.
  const text = removeQuotedFields(row.text.trim());
  return !row.isComment && (isDecimalCommaRow(text) || !SECOND_FIELD.test(text));
}

const isUnderSeveralNames = ({ header }: Split): boolean =>
  header?.hasSelectedNames === true && header.fields.length > 1;

function fitsSpaces(split: Split): boolean {
  const { selection, header, first, fields } = split;
  // `id n / -- - / 1`: an underline shows how many columns there are.
  if (header && header.dashRunCount > 1) return true;
  if (fields.length <= 1 || (!first.mayBeSpaced && selection.separator !== " ")) return false;
  // `n score / 239 1,5`: names or the user can confirm spaces. Otherwise `Ann Lee,239` is not split at them.
  if (isUnderSeveralNames(split) || selection.separator === " ") return true;
  return !STRONGER_THAN_SPACE.test(removeQuotedFields(first.text));
}

function fitsSeparator(split: Split): boolean {
  const { header, first, separator, fields } = split;
  // `Zahl / 239,00` is one number, as the header has no comma.
  const isOneNumber = isDecimalCommaRow(first.decoded) && header?.row.getFields(",").length === 1;
  if (isOneNumber) return separator === NO_SEPARATOR;
  // Otherwise `239,00` is two fields, and so is anything under `-- -`.
  if (separator === NO_SEPARATOR) return !isDecimalCommaRow(first.text) && (header?.dashRunCount ?? 0) <= 1;
  if (separator === " ") return fitsSpaces(split);
  // `n,note / 239` is a short row.
  return fields.length > 1 || isUnderSeveralNames(split);
}

/** Returns the row, split at each separator that could be the file's. */
export function listSplits(context: RowContext): Split[] {
  const { above, first, selection } = context;
  // A short row may lack its header's separator.
  const previous = listPlainRows(above).at(-1);
  const isShown = (separator: string): boolean =>
    first.text.includes(separator) || !!previous?.text.includes(separator);
  const separators = [...(selection.separator ?? SEPARATORS)].filter(isShown);
  if (mayBeOneField(first)) separators.push(NO_SEPARATOR);
  return separators.map((separator) => splitRow(context, separator)).filter(fitsSeparator);
}
