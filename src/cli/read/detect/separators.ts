// Which separators a line of text could have. These are guesses for detection: only the tokenizer splits a record.

/** The separator of a file that has none. No record contains it. */
export const NO_SEPARATOR = "\0";

/** The separators that are detected, likeliest first. */
export const DELIMITERS = "\t;,|";
export const SEPARATORS = `${DELIMITERS} `;

const COMMENT = /^ *#(?: |$)/;
/** A tab, or any printable ASCII that cannot be part of a number, a name, a quote or a comment. */
const POSSIBLE_SEPARATOR = /^(?![\w".#])[\t -~]$/;
/** From a quote that starts a field to the next, or to the end: `"a,b"` in `x;"a,b"`, but nothing in `5" nail`. */
const QUOTED_SPAN = /(?<![^\t;,| "])"[^"]*"?/g;
const QUOTE_BESIDE_DELIMITER = /(?<![^ ,;|])"[,;|]|[,;|]"/;
const SPACE_WITHIN_FIELD = /[^ \t] +[^ \t]/;

export const removeHash = (text: string): string => text.replace(COMMENT, "");

export const getBackslashHint = (text: string): string =>
  text.includes('\\"') ? '; a backslash does not escape a quote: double it (in R, qmethod="double")' : "";

/** Whether `--separator`, or Excel's `sep=` line, may name this. */
export const isValidSeparator = (text: string): boolean => POSSIBLE_SEPARATOR.test(text);

export const removeQuotedFields = (text: string): string => (text.includes('"') ? text.replace(QUOTED_SPAN, "") : text);

/** Returns the separators other than the space that the row has outside quotes, likeliest first. */
export function listUnquotedSeparators(text: string): string[] {
  const unquoted = removeQuotedFields(text);
  return [...DELIMITERS].filter((delimiter) => unquoted.includes(delimiter));
}

/** Spaces separate nothing where a quoted field touches another separator, as in `5,"Game 1"`, or where they only pad tabs. */
export function maySpaceSeparate(text: string): boolean {
  const outline = text.replace(QUOTED_SPAN, '"');
  return !QUOTE_BESIDE_DELIMITER.test(outline) && (!outline.trim().includes("\t") || SPACE_WITHIN_FIELD.test(outline));
}

/** Returns the likeliest separator in `text`, or a space if it has none. */
export const guessSeparator = (text: string): string => listUnquotedSeparators(text)[0] ?? " ";
