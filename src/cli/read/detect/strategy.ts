// Selects the strategy: numbered columns, named columns, or bare queries. Detection is a pure function of the preamble
// and the options. It throws InputError if the dialect is ambiguous.

import { type Candidate, createRowError, hasQuery, preferMatching, type RowContext, type Split } from "./candidate.js";
import { isPlainValue, startsLikeObject } from "./classifiers.js";
import { type ColumnSelection, convertNumbersToNames, type Detection } from "./dialect.js";
import { hasPrefixedObject, parseJsonObject, replaceNonFinite } from "./json.js";
import { hasSelectedNames, isOnlyNames } from "./names.js";
import { listPlainRows, type PreambleLine } from "./preamble-line.js";
import { acceptCandidate, createDialect, listPreambleWarnings, type Strategy } from "./result.js";
import { guessSeparator } from "./separators.js";
import { listSplits } from "./splits.js";
import { BARE_STRATEGY, parseBare } from "./strategies/bare.js";
import { detectNamed, isUnderNames, NAMED_STRATEGY, parseNamed } from "./strategies/named.js";
import { isData, lacksColumn, NUMBERED_STRATEGY, parseNumbered } from "./strategies/numbered.js";

/** Once `--column` gives names, a file that lacks them is refused, and is never read as bare queries. */
const usesNames = (split: Split): boolean => split.selection.names !== undefined || isUnderNames(split);

const selectStrategy = (split: Split): Strategy => (usesNames(split) ? NAMED_STRATEGY : BARE_STRATEGY);

function selectCandidate(splits: Split[]): Candidate | undefined {
  const parseSplit = (split: Split): Candidate => (usesNames(split) ? parseNamed(split) : parseBare(split));
  return preferMatching(preferMatching(splits, isUnderNames).map(parseSplit), hasQuery)[0];
}

/** Accepts `row` as data although it has no query. */
function acceptInvalidRow(row: PreambleLine, splits: Split[]): Detection {
  const candidate = selectCandidate(splits);
  if (!candidate) throw createRowError(row, "holds no query; check --separator");
  return acceptCandidate(selectStrategy(candidate), candidate);
}

function mustBeInvalidRow({ first, selection }: RowContext, splits: Split[]): boolean {
  // With `--no-header`, only a comment can come before the data.
  if (selection.hasHeader === false && !first.isComment) return true;
  // `23x` or `239 566` is neither a preamble line nor a header, so it is reported without waiting for more input.
  return !selection.names && splits.some(({ fields }) => fields.every(isPlainValue));
}

/** Names take precedence, as they identify the columns. */
function detectNamedOrBare(context: RowContext): Detection | undefined {
  // Under `--header`, a row with nothing above it is not data.
  const splits = listSplits(context).filter(({ header }) => header !== undefined || !context.selection.hasHeader);
  const named = detectNamed(splits);
  if (named) return named;
  // At most one separator yields only numbers, so there are no alternatives.
  const bare = splits
    .filter((split) => !usesNames(split))
    .map(parseBare)
    .find(hasQuery);
  if (bare) return acceptCandidate(BARE_STRATEGY, bare);
  return mustBeInvalidRow(context, splits) ? acceptInvalidRow(context.first, splits) : undefined;
}

/** `town,2019,2020 / Alby,239,566` with `--column 2020`: a number that is past the last field is a name. */
function listNumericNameSplits(context: RowContext, candidates: Candidate[]): Split[] {
  if (!candidates.every(lacksColumn)) return [];
  return listSplits({ ...context, selection: convertNumbersToNames(context.selection) }).filter(isUnderNames);
}

/** Returns undefined unless `row` is the first record of a JSONL file. Any rows `above` it are then a preamble. */
function detectJsonl({ above, first: row, selection }: RowContext): Detection | undefined {
  const text = row.decoded;
  if (!startsLikeObject(text)) return undefined;
  // In `{"a":1},239` with `--column 2`, and in `meta|n / {"k":0}|239`, the object is one field of a table.
  const isJsonl = above.every(({ isComment }) => isComment)
    ? !selection.columns || text.trimEnd().endsWith("}")
    : !text.includes("}") || parseJsonObject(replaceNonFinite(text)) !== undefined;
  return isJsonl ? { firstLine: row.line, warnings: listPreambleWarnings(above) } : undefined;
}

/** Returns undefined unless the data starts at `first`. It is called for each row in order. */
export function detectAtRow({ above, first, selection }: RowContext): Detection | undefined {
  if (first.isUnderline) return undefined;
  const json = detectJsonl({ above, first, selection });
  if (json) return json;
  // A comment is not tested against each comment above it, as their number is unbounded.
  const context = { above: first.isComment ? above.filter(({ isComment }) => !isComment) : above, first, selection };
  if (!selection.columns) return detectNamedOrBare(context);
  const candidates = parseNumbered(context, selection.columns);
  const named = detectNamed(listNumericNameSplits(context, candidates));
  if (named || !candidates.some(isData)) return named;
  // Any candidate will do, as `checkSeparatorsAgree` refuses those that differ.
  return acceptCandidate(NUMBERED_STRATEGY, candidates[0] as Candidate, candidates.slice(1));
}

const guessFields = (row: PreambleLine, selection: ColumnSelection): string[] =>
  row.getFields(selection.separator ?? guessSeparator(row.text));

/**
 * `id,n` is a table with no rows, and so is a single row under `--header`. A single `abc` is an invalid row.
 * The header is passed both in `above` and as `first`, since it has as many fields as a row of data would.
 */
function detectEmptyTable(context: RowContext): Detection | undefined {
  const { above, first: header, selection } = context;
  const isStated = selection.hasHeader === true && listPlainRows(above).length === 1;
  if (!isStated && !isOnlyNames(guessFields(header, selection), selection)) return undefined;
  const candidate = selection.columns
    ? parseNumbered(context, selection.columns)[0]
    : selectCandidate(listSplits(context));
  if (!candidate) return undefined;
  const dialect = createDialect(selection.columns ? NUMBERED_STRATEGY : selectStrategy(candidate), candidate);
  return { dialect, firstLine: Infinity, warnings: listPreambleWarnings(above.filter((row) => row !== header)) };
}

/** Returns the first row with the selected names, or else the first as wide as the last: `a,b` in `Title / a,b / x,y`. */
function guessHeader(rows: PreambleLine[], last: PreambleLine, selection: ColumnSelection): PreambleLine {
  const isAsWide = (row: PreambleLine): boolean =>
    guessFields(row, selection).length === guessFields(last, selection).length;
  return rows.find((row) => hasSelectedNames(guessFields(row, selection), selection)) ?? rows.find(isAsWide) ?? last;
}

/** Accepts `first` as data. It has no query at any separator, so there are no alternatives. */
function forceFirstRow(context: RowContext): Detection {
  const { first, selection } = context;
  if (!selection.columns) return acceptInvalidRow(first, listSplits(context));
  const candidates = parseNumbered(context, selection.columns);
  const byName = listNumericNameSplits(context, candidates);
  return byName.length > 0
    ? acceptInvalidRow(first, byName)
    : acceptCandidate(NUMBERED_STRATEGY, candidates[0] as Candidate);
}

/** For a preamble with no query. Under selected names or with numbered columns, an object may be a field of a table. */
export function checkPrefixedJsonl(preamble: PreambleLine[], selection: ColumnSelection): void {
  const row = listPlainRows(preamble).find(
    (item) => hasPrefixedObject(item.decoded) || hasSelectedNames(guessFields(item, selection), selection),
  );
  if (!row || selection.columns || !hasPrefixedObject(row.decoded)) return;
  throw createRowError(row, "has text before its JSON object; remove that from each line, as sed 's/^[^{]*//' does");
}

/** For a preamble with no query: the table is empty, or starts with an invalid row. Returns undefined for comments alone. */
export function detectWithoutQuery(preamble: PreambleLine[], selection: ColumnSelection): Detection | undefined {
  const rows = listPlainRows(preamble);
  const last = rows.at(-1);
  if (!last) return undefined;
  const header = guessHeader(rows, last, selection);
  const emptyTable = header === last ? detectEmptyTable({ above: preamble, first: header, selection }) : undefined;
  if (emptyTable) return emptyTable;
  // The row under the header is the invalid row. If there is none, the presumed header is.
  const first = rows[rows.indexOf(header) + 1] ?? last;
  const detection = forceFirstRow({ above: preamble.slice(0, preamble.indexOf(first)), first, selection });
  const mayBeHeaderAlone = rows.length === 1 && selection.hasHeader === undefined && !detection.dialect?.header;
  return mayBeHeaderAlone ? { ...detection, firstRowHint: "if this row is a header, add --header" } : detection;
}
