/** Invalid or unreadable input. It is printed as one line, and the exit status is 1. */
export class InputError extends Error {}

/** An invalid command line. The exit status is 2. */
export class UsageError extends Error {}

/** --on-error continue reached the end of the input, and has already reported invalid rows. The exit status is 3. */
export class InvalidRowsError extends Error {}

/** The consumer closed standard output, as `| head` does. */
export class OutputClosedError extends Error {}

export function createLineError(line: number, problem: string): InputError {
  return new InputError(`line ${line}: ${problem}`);
}

/** Escapes control and format characters, which a terminal would interpret or hide. */
export function escapeControlCharacters(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

/** Quotes, escapes and truncates `text` for a message. */
export function quoteText(text: string): string {
  return `"${escapeControlCharacters((text.length > 60 ? `${text.slice(0, 60)}...` : text).replaceAll("\t", "\\t"))}"`;
}

/** A letter before a slash, or a word after a dot: `data/orders` or `orders.csv`, but not `1/2` or `1.e5`. */
const PATH_PATTERN = /[a-z.][\\/]|\.[a-z]{2}/i;

/** Returns a message suffix that suggests --input if `argument` looks like a path, or else an empty string. */
export const getInputFlagHint = (argument: string): string =>
  PATH_PATTERN.test(argument) ? `; to read a file, write --input ${quoteText(argument)}` : "";
