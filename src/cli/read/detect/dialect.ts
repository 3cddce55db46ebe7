// The inputs and results of dialect detection. In this directory's examples, / is a line break.

import type { QueryField } from "../../queries/fields.js";
import type { Extent } from "../tokenize/record.js";

/** A record in the preamble of a file. */
export interface RawRecord {
  /** Raw text, without the final line break. */
  text: string;
  /** The line on which it starts, counted from 1, and how many lines it spans. */
  line: number;
  lineCount: number;
  /** The offset of its first byte in the file. */
  start: number;
}

/** The command-line options that describe a file. */
export interface ReaderOptions {
  /** From `--column`: a name for each field, or a column for each, counted from 0. */
  names?: readonly string[] | undefined;
  columns?: readonly number[] | undefined;
  /** Those columns as they were typed, for where they turn out to be names. */
  columnsAsNames?: readonly string[] | undefined;
  /** Excel's `sep=` line can state it too. */
  separator?: string | undefined;
  hasHeader?: boolean | undefined;
  /** The names of the answers that `--append` adds. It is undefined without that flag. */
  appendedNames?: readonly string[] | undefined;
}

export interface ColumnSelection extends ReaderOptions {
  queryFields: readonly QueryField[];
  /** Decodes the raw text of a row that may contain names. */
  decode(raw: string): string;
}

/** For `--column 2020` where there is no such column, as in any JSONL. */
export const convertNumbersToNames = (selection: ColumnSelection): ColumnSelection => ({
  ...selection,
  names: selection.names ?? selection.columnsAsNames,
  columns: undefined,
});

export interface Header {
  row: RawRecord;
  fields: string[];
  /** The row is a comment whose `#` is no part of a name: `# n,score`, but not `# of players,n`. */
  isCommentedOut?: boolean;
  /** It was one field short, and has been given an empty name for R's row names. */
  hasRowNames?: boolean;
  underline?: RawRecord;
  /** In a table that is aligned with spaces, the extent of each name. */
  extents?: Extent[] | undefined;
}

export interface Dialect {
  /** Undefined in a file of one column that has shown no separator, and for which none is stated. */
  separator: string | undefined;
  /** The number of columns: 2 for `id,n / 1,239,`. */
  width: number;
  /** The same, with any empty fields that trail the header or the first row: 3 for that file. */
  paddedWidth: number;
  /**
   * Set where the first row has a field more than its header, which was taken for a row name or a trailing separator.
   * It may have been a stray one, and then the first answer is wrong. A row that lacks it shows that, and so is invalid.
   */
  extraFieldLine?: number | undefined;
  /** The column of each field, counted from 0. */
  columns: readonly number[];
  header: Header | undefined;
}

/** Where the data starts, and how it is read. */
export interface Detection {
  /** JSONL has none. */
  dialect?: Dialect;
  /** Infinity if the file ends in its header. */
  firstLine: number;
  /** Warnings about the rows above `firstLine`. */
  warnings: string[];
  /** Added to the message, if the first row is invalid. */
  firstRowHint?: string | undefined;
}

/** All that the parser needs to know about a file. */
export interface FileFormat extends Detection {
  selection: ColumnSelection;
  /** The records above `firstLine`, without the blank ones. */
  preamble: readonly RawRecord[];
  /** The byte offset and line number at which parsing starts: just below the header, its underline or the last preamble line. */
  bodyOffset: number;
  bodyLine: number;
  /** If set, an empty line above `firstLine` only separates the comments from the data, and is no missing value. */
  hasOpeningComment: boolean;
}
