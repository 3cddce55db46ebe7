// The tokenizer applied to a string, for the few records that dialect detection and the header check look at.

import { isLineBreak, SPACE } from "../decode/ascii.js";
import { Tokenizer } from "./tokenizer.js";

/** Returns a tokenizer that holds `text` as one record. Its offsets are indices into `text`. */
export function tokenizeText(text: string, separator: string): Tokenizer {
  // No non-ASCII character means anything to the tokenizer, so each can be replaced by one byte.
  const bytes = Buffer.from(`${text.replace(/[\x80-\uffff]/g, "x")}\n`, "latin1");
  const record = new Tokenizer(separator);
  record.tokenize(bytes, 0, bytes.length, "multiline");
  if (!record.hasStrayQuote && record.end === text.length) return record;
  // If the quotes are malformed for this separator, they are literal, and any line breaks are white space.
  record.tokenize(
    bytes.map((byte, offset) => (offset < text.length && isLineBreak(byte) ? SPACE : byte)) as Buffer,
    0,
    bytes.length,
    "none",
  );
  return record;
}

/** Returns the trimmed and unquoted values of the fields. */
export function splitFields(text: string, separator: string): string[] {
  const record = tokenizeText(text, separator);
  const fields: string[] = [];
  for (let index = 0; index < record.fieldCount; index++) {
    record.selectField(index);
    const value = text.slice(record.valueStart, record.valueEnd).trim();
    fields.push(record.isQuoted ? value.replaceAll('""', '"') : value);
  }
  return fields;
}
