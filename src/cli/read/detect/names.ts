// Finds the selected names among a header's fields or an object's keys.

import { quoteText } from "../../runtime/errors.js";
import { decode, decodeWithNames, isAscii } from "../decode/encoding.js";
import { isNumber } from "./classifiers.js";
import type { ColumnSelection, ReaderOptions } from "./dialect.js";

/** Other punctuation is significant, so that `N°`, a row counter, is not `n`. */
const FILLER = "[\\s_.-]*";
/** All past ASCII counts, but for spaces. Compiling `\p{L}` would add milliseconds to every start. */
const LETTER_OR_DIGIT = "(?:[a-zA-Z0-9]|[^\\s\\x00-\\x7f])";
/** Each boundary in a name where a filler may occur, including any filler: `max_add` is `maxAdd`, but `_id` is not `id`. */
const BETWEEN_LETTERS = new RegExp(`(?<=${LETTER_OR_DIGIT})${FILLER}(?=${LETTER_OR_DIGIT})`, "u");
const MAX_LISTED_COLUMNS = 12;

/** Returns the source of a pattern, with the `u` flag, that matches `text` literally. */
export const escapePattern = (text: string): string =>
  Array.from(text, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`).join("");

function getLooseNameSource(name: string): string {
  const pieces = name.trim().split(BETWEEN_LETTERS);
  return pieces.map(escapePattern).join(FILLER);
}

/** Returns `names` in both Unicode forms. ASCII has only one, and loading the normalisation tables would delay every start. */
export const listUnicodeForms = (names: readonly string[]): string[] => [
  ...new Set(names.flatMap((name) => (isAscii(name) ? name : [name.normalize("NFC"), name.normalize("NFD")]))),
];

/** A pattern for any of `names`. It lists both Unicode forms, as normalising a file's text takes quadratic time. */
export const getNameSource = (names: readonly string[]): string =>
  listUnicodeForms(names).map(getLooseNameSource).join("|");

export const createNamePattern = (names: readonly string[]): RegExp =>
  new RegExp(`^(?!$)(?:${getNameSource(names)})$`, "iu");

/** The cache for one set of names. Each row is tested against the same rows above it, which may be long. */
interface NameCache {
  /** One for each field. */
  patterns: RegExp[];
  matches: WeakMap<readonly string[], number[][]>;
}

const caches = new WeakMap<object, NameCache>();

function getNameCache({ queryFields, names }: ColumnSelection): NameCache {
  const cache = caches.get(names ?? queryFields) ?? {
    patterns: names
      ? names.map((name) => createNamePattern([name]))
      : queryFields.map(({ headers }) => createNamePattern(headers)),
    matches: new WeakMap(),
  };
  caches.set(names ?? queryFields, cache);
  return cache;
}

/** A name that `--column` gives exactly fits alone, so `a` and `A` can be told apart. */
export function findMatchingColumns(fields: readonly string[], pattern: RegExp, given: string | undefined): number[] {
  const isExact = given !== undefined && fields.includes(given);
  const columns: number[] = [];
  fields.forEach((field, column) => {
    if (isExact ? field === given : pattern.test(field)) columns.push(column);
  });
  return columns;
}

/** For each field, every column whose name fits it. */
export function matchColumns(fields: readonly string[], selection: ColumnSelection): number[][] {
  const { patterns, matches } = getNameCache(selection);
  const found =
    matches.get(fields) ??
    patterns.map((pattern, index) => findMatchingColumns(fields, pattern, selection.names?.[index]));
  matches.set(fields, found);
  return found;
}

export const hasSelectedNames = (fields: readonly string[], selection: ColumnSelection): boolean =>
  matchColumns(fields, selection).every(({ length }) => length > 0);

/** `id,n` is certainly a header. `2024,n` and `5,n` have the selected name too, but could be data. */
export const isOnlyNames = (fields: readonly string[], selection: ColumnSelection): boolean =>
  hasSelectedNames(fields, selection) && !fields.some(isNumber);

function describeChoices(
  names: readonly string[],
  formatName: (name: string, index: number) => string,
  { queryFields }: ColumnSelection,
): string {
  const listed = names.slice(0, MAX_LISTED_COLUMNS).map(formatName);
  if (names.length > listed.length) listed.push("...");
  return `choose from ${listed.join(", ")} with --column${queryFields.length > 1 ? ' "MAXADD,GOAL,NEXT"' : ""}`;
}

export function getColumnHint(fields: readonly string[], selection: ColumnSelection): string {
  const choices = describeChoices(fields, (field, index) => `${index + 1} ${quoteText(field)}`, selection);
  return fields.some(isNumber) ? `${choices}, and add --header if this row is one` : choices;
}

/** Returns the problem unless each query field has exactly one of `matches`. */
function describeMatchCounts(matches: unknown[][], selection: ColumnSelection, noun: string): string | undefined {
  const index = matches.findIndex(({ length }) => length !== 1);
  if (index < 0) return undefined;
  const { names, queryFields } = selection;
  const defaultName = queryFields.length > 1 ? queryFields[index]?.name : "n, position or number";
  const name = names ? quoteText(names[index] as string) : defaultName;
  return `${matches[index]?.length === 0 ? "no" : "more than one"} ${noun} is named ${name}`;
}

/** Returns undefined if each query field has exactly one column. */
export function describeNameProblem(fields: readonly string[], selection: ColumnSelection): string | undefined {
  const problem = describeMatchCounts(matchColumns(fields, selection), selection, "column");
  return problem && `${problem}; ${getColumnHint(fields, selection)}`;
}

/** For a JSON object with `keys`, in which some query field does not have exactly one of `matches`. */
export function describeKeyProblem(keys: readonly string[], matches: unknown[][], selection: ColumnSelection): string {
  const hint = keys.length > 0 ? describeChoices(keys, quoteText, selection) : "the object is empty";
  return `${describeMatchCounts(matches, selection, "key")}; ${hint}`;
}

export const describeNameClash = (name: string): string =>
  `--append would add a second ${quoteText(name)}; give the new one another name with --as`;

/** Returns a decoder for raw text, which also recognises the non-ASCII names of `options` in Windows-1252. */
export function createNameDecoder({ names = [], appendedNames = [] }: ReaderOptions): (raw: string) => string {
  const accentedNames = [...names, ...appendedNames].filter((name) => !isAscii(name));
  if (accentedNames.length === 0) return decode;
  // ASCII must follow, because `irmã` in UTF-8 has the bytes of `irmÃ£` in Windows-1252.
  const pattern = new RegExp(`(?:${getNameSource(accentedNames)})(?=$|[\\0-\\x7f])`, "giu");
  return (raw) => (isAscii(raw) ? raw : decodeWithNames(pattern, raw));
}
