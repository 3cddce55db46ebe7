// Ambiguity checks that several strategies share. Each strategy lists the ones that it runs.

import { type InputError, quoteText } from "../../runtime/errors.js";
import { isMisaligned, tokenizeAligned } from "./alignment.js";
import { type Candidate, coversColumns, createRowError, getQuery, hasSpacesInNames } from "./candidate.js";
import { isMissing, isNumber, isValue } from "./classifiers.js";
import { countFilled } from "./field-values.js";
import { type HeaderCandidate, isOneFieldShort, mayHaveRowName } from "./header.js";
import { hasSelectedNames, isOnlyNames } from "./names.js";
import { listPlainRows, type PreambleLine } from "./preamble-line.js";

export const PREAMBLE_HINT = 'give --column NAME, or start a preamble line with "# "';

/** For a header that may be data, under an earlier row that may be the header. */
export const createRowUnderError = (header: HeaderCandidate, earlier: PreambleLine): InputError =>
  createRowError(header.row, `may be a row under line ${earlier.line}; ${PREAMBLE_HINT}`);

export const createHeaderError = (first: PreambleLine, hint = "add --header or --no-header"): InputError =>
  createRowError(first, `may be a header or a query; ${hint}`);

/** `a,239,b;566` with `--column 2` */
export function checkSeparatorsAgree(candidate: Candidate, alternatives: Candidate[]): void {
  const queries = new Set([candidate, ...alternatives].map((item) => quoteText(getQuery(item).join(" "))));
  const reason = `is ambiguous: it could ask for ${[...queries].join(" or ")}; give --separator`;
  if (queries.size > 1) throw createRowError(candidate.first, reason);
}

/** `0,1,2` is what pandas calls columns that have no names, and `,0,1` the same after its index. */
export function checkColumnIndexRow({ selection, header, first, fields }: Candidate): void {
  if (header || selection.hasHeader !== undefined || fields.length === 1) return;
  const names = fields[0] === "" ? fields.slice(1) : fields;
  const isIndexSequence = names.every((name, column) => name === String(column));
  if (isIndexSequence) throw createHeaderError(first);
}

/** `"n","x" / "1",239,` and `n<tab>x / 2<tab>239<tab>` end in a trailing separator, or in an empty field after R's row name. */
export function checkRowName(candidate: Candidate): void {
  const { header, first, separator, fields } = candidate;
  if (!header?.fields[0] || !isNumber(fields[0])) return;
  // R writes no quotes between tabs, if it is told so, and a subset of its rows starts at any number.
  const mayBeUnquoted =
    separator === "\t" && first.text.endsWith("\t") && isOneFieldShort(header.row, first, separator);
  const isAmbiguous = mayBeUnquoted || mayHaveRowName(header.row, first, candidate);
  if (isAmbiguous) throw createRowError(first, "may start with a row name; give --column NUMBER");
}

/** `name n / Ann Lee 239` has a field of two words. If another is empty, only the field extents show it. */
export function checkFieldAlignment(candidate: Candidate): void {
  const { header, first, separator, fields, columns } = candidate;
  if (separator !== " " || !header) return;
  // An underline shows how many columns there are, so a row with fewer fields is only invalid.
  if (header.dashRunCount > fields.length) return;
  const isPreamble = !header.hasSelectedNames && header.dashRunCount === 0 && !coversColumns(header.fields, candidate);
  // Names that hold spaces do not determine the field extents.
  if (isPreamble || hasSpacesInNames(candidate)) return;
  if (header.fields.length === fields.length && !isMisaligned(tokenizeAligned(first.decoded), header.extents, columns))
    return;
  const hint = 'save it as CSV, or start a preamble line with "# "';
  throw createRowError(first, `is not aligned with the names in line ${header.row.line}; ${hint}`);
}

/** A row above the header may be data or the real header. The error names the first such row. */
export function checkPreamble(candidate: Candidate): void {
  const { selection, above, header, separator, columns } = candidate;
  if (!header) return;
  for (const row of listPlainRows(above).filter(({ line }) => line < header.row.line)) {
    const fields = row.getFields(separator);
    const isAsWide = coversColumns(fields, candidate);
    // `Total,805 / id,n`: nothing above a header of names alone is data, but `id,n / x,n` has two such headers.
    if (isOnlyNames(header.fields, selection) && !(isOnlyNames(fields, selection) && isAsWide)) continue;
    // `A,239x / 2024,n / 1,239` may start with an invalid row, but a single field such as `2024 results` is prose.
    const isProse = countFilled(fields) <= 1 && !fields.some((field) => isNumber(field) || isMissing(field));
    const hasValue = columns.some((column) => isValue(fields[column]));
    if (hasValue && !isProse) throw createRowError(row, `may be an invalid row; ${PREAMBLE_HINT}`);
    // `id,n / x,n / 1,239`: this row may be the header, and the presumed header an invalid row.
    const hasBetterNames = hasSelectedNames(fields, selection) && !header.hasSelectedNames;
    if (hasBetterNames || isAsWide) throw createRowUnderError(header, row);
  }
}

/** `# id,n / My games / 1,239`: only a header in a comment can have a plain row between it and the data. */
export function checkRowUnderHeader({ above, header }: Candidate): void {
  const skipped = header && listPlainRows(above).find(({ line }) => line > header.row.line);
  if (skipped) throw createRowError(skipped, 'may be an invalid row; fix it, or start it with "# "');
}
