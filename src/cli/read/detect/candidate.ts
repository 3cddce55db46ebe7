// A candidate parse of a row as the first row of data. All three strategies use it.

import { createLineError, type InputError, quoteText } from "../../runtime/errors.js";
import { isNumber } from "./classifiers.js";
import type { ColumnSelection } from "./dialect.js";
import { countFilled, getUsedWidth, selectColumns } from "./field-values.js";
import { findHeader, type HeaderCandidate } from "./header.js";
import type { PreambleLine } from "./preamble-line.js";

/** A row that is being tested as the first row of data. */
export interface RowContext {
  selection: ColumnSelection;
  /** The rows above `first`, including any header. */
  above: PreambleLine[];
  first: PreambleLine;
}

/** That row, split at one separator. */
export interface Split extends RowContext {
  separator: string;
  fields: string[];
  /** Provisional: `confirmHeader` may reject it as a preamble line. */
  header: HeaderCandidate | undefined;
}

export interface Candidate extends Split {
  /** The selected columns. Empty if they cannot be determined. */
  columns: readonly number[];
}

/** Throws InputError if `candidate` is ambiguous. `alternatives` parse the same row with other separators. */
export type AmbiguityCheck = (candidate: Candidate, alternatives: Candidate[]) => void;

export function splitRow(context: RowContext, separator: string): Split {
  const split = { ...context, separator, fields: context.first.getFields(separator) };
  return { ...split, header: findHeader(split) };
}

export const getQuery = ({ fields, columns }: Candidate): string[] => selectColumns(fields, columns);

export const hasQuery = (candidate: Candidate): boolean =>
  candidate.columns.length > 0 && getQuery(candidate).every(isNumber);

/** Whether a row above has a name for each field. Between spaces one fewer will do, as an index has no name. */
export function coversColumns(names: string[], { fields, separator }: Split): boolean {
  const columns = separator === " " ? fields.length - 1 : getUsedWidth(fields);
  return countFilled(names) > 1 && names.length >= columns;
}

/** `n first name / 239 Ann` has more words than fields, and no underline to show where its names end. */
export const hasSpacesInNames = ({ header, separator, fields }: Split): boolean =>
  separator === " " && header?.dashRunCount === 0 && header.fields.length > fields.length;

/** Returns the items that satisfy `predicate`, or all of them if none does. */
export const preferMatching = <Item>(items: Item[], predicate: (item: Item) => boolean): Item[] =>
  items.some(predicate) ? items.filter(predicate) : items;

/** The message is the quoted text of `row`, followed by `reason`. */
export const createRowError = (row: PreambleLine, reason: string): InputError =>
  createLineError(row.line, `${quoteText(row.decoded)} ${reason}`);
