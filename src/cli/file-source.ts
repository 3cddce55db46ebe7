// Parses the flags that apply to queries from a file or standard input.

import { type Flag, type Flags, parseChoice } from "./flags.js";
import type { ReaderOptions } from "./read/detect/dialect.js";
import { isValidSeparator } from "./read/detect/separators.js";
import { quoteText, UsageError } from "./runtime/errors.js";

export interface FileSource extends ReaderOptions {
  kind: "file";
  path: string;
  continueOnError: boolean;
}

const SEPARATOR_NAMES = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
]);

/** Splits `text` into `itemCount` distinct items. If `itemCount` is 1, commas are part of the item. */
function parseList(flag: Flag, text: string, itemCount: number, description: string): string[] {
  const items = itemCount === 1 ? [text] : text.split(",").map((item) => item.trim());
  const areDistinct = new Set(items).size === items.length && items.every((item) => item.trim() !== "");
  if (items.length === itemCount && areDistinct) return items;
  throw new UsageError(
    `--${flag} must give ${itemCount === 1 ? "a name" : `${itemCount} different ${description}, as one quoted, comma-separated list`}, not ${quoteText(text)}`,
  );
}

const COLUMN_NUMBER = /^[1-9]\d{0,8}$/;
/** `-1`, `+2` or `1.5`, which is more likely an invalid column number than a name. */
const SIGNED_OR_DECIMAL_NUMBER = /^(?!\d+$)[-+]?\d[\d.,]*$/;

/** Digits that are not a column number, such as `03`, are a name. So is any number in a list that has a name. */
function parseColumns({ column, "no-header": noHeader }: Flags, fieldCount: number): ReaderOptions {
  if (column === undefined) return {};
  const items = parseList("column", column, fieldCount, "columns, those of maxAdd, goal and next");
  if (items.every((item) => COLUMN_NUMBER.test(item))) {
    return { columns: items.map((item) => Number(item) - 1), columnsAsNames: items };
  }
  const invalidNumber = items.find((item) => SIGNED_OR_DECIMAL_NUMBER.test(item));
  if (invalidNumber)
    throw new UsageError(`--column takes a header's name or a number from 1 up, not ${quoteText(invalidNumber)}`);
  if (noHeader !== undefined) throw new UsageError("with --no-header, --column must be a number from 1 up");
  return { names: items };
}

/** Returns the names of the appended columns, which default to `show`, or undefined without --append. */
function parseAppendedNames({ as, append }: Flags, show: string[]): string[] | undefined {
  if (as === undefined) return append === undefined ? undefined : show;
  if (append === undefined) throw new UsageError("--as needs --append");
  return parseList("as", as, show.length, "names, one for each answer of --show");
}

function parseSeparator(value: string | undefined): string | undefined {
  const separator = SEPARATOR_NAMES.get(value ?? "") ?? value;
  if (separator === undefined || isValidSeparator(separator)) return separator;
  throw new UsageError(
    `--separator must be tab, space or an ASCII punctuation character other than " . # _, not ${quoteText(separator)}`,
  );
}

/** `fieldCount` is the number of fields in a query. */
export function parseFileSource(flags: Flags, fieldCount: number, show: string[]): FileSource {
  return {
    kind: "file",
    path: flags.input ?? "-",
    ...parseColumns(flags, fieldCount),
    separator: parseSeparator(flags.separator),
    hasHeader: "no-header" in flags ? false : "header" in flags || undefined,
    appendedNames: parseAppendedNames(flags, show),
    continueOnError: parseChoice("--on-error", flags["on-error"] ?? "stop", ["stop", "continue"]) === "continue",
  };
}
