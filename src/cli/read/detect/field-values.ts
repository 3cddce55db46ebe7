import { splitFields } from "../tokenize/text.js";

/** The one default name that people write with a space. */
export const joinMaxAdd = (text: string): string => text.replace(/\bmax add\b/i, "max_add");

/** Splits a row that may be a header. */
export const splitNames = (text: string, separator: string): string[] =>
  splitFields(separator === " " ? joinMaxAdd(text) : text, separator);

/** Returns the value in each of `columns`. An omitted field is empty. */
export const selectColumns = (values: readonly string[], columns: readonly number[]): string[] =>
  columns.map((column) => values[column] ?? "");

export const countFilled = (values: readonly string[]): number => values.filter(Boolean).length;

/** Returns the number of values up to the last one that is not empty. */
export const getUsedWidth = (values: readonly string[]): number => values.map(Boolean).lastIndexOf(true) + 1;
