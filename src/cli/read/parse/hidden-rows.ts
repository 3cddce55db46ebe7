// A comment or a multi-line quoted field gets no answers, so the user is warned if it has the shape of a row.

import { createLineError } from "../../runtime/errors.js";
import { isLetter, isLineBreak, QUOTE, SPACE, TAB } from "../decode/ascii.js";
import { isValue } from "../detect/classifiers.js";
import type { Dialect, RawRecord } from "../detect/dialect.js";
import type { DiagnosticSink } from "../diagnostics.js";
import { getFieldText } from "../tokenize/record.js";
import { tokenizeText } from "../tokenize/text.js";
import { Tokenizer } from "../tokenize/tokenizer.js";

const COMMENT_WARNING = 'is skipped as a comment, as is every "# " line with no query';
const QUOTE_WARNING = "has a quoted field that contains later lines, which look like rows but get no answers";
const TSV_QUOTE_ERROR =
  "a quoted field contains later lines that look like rows; remove its quotes if they are text, or save the file as CSV";

/** Rows would have brought their tabs into the field, and a real multi-line field seldom has one. */
function hasFieldWithTabAndLineBreak(record: Tokenizer): boolean {
  for (let index = 0; index < record.fieldCount; index++) {
    record.selectField(index);
    let hasTab = false;
    let hasLineBreak = false;
    for (let offset = record.valueStart; record.isQuoted && offset < record.valueEnd; offset++) {
      hasTab ||= record.bytes[offset] === TAB;
      hasLineBreak ||= isLineBreak(record.bytes[offset] as number);
    }
    if (hasTab && hasLineBreak) return true;
  }
  return false;
}

/** No value starts with a letter and then has a quote or a second word. That rules out most prose without decoding it. */
function isFieldValue(record: Tokenizer, index: number): boolean {
  record.selectField(index);
  const { bytes, valueStart, valueEnd } = record;
  for (let offset = valueStart + 1; offset < valueEnd && isLetter(bytes[valueStart] as number); offset++) {
    if (bytes[offset] === QUOTE || (bytes[offset - 1] === SPACE && isLetter(bytes[offset] as number))) return false;
  }
  return isValue(getFieldText(record, index));
}

export class HiddenRowCheck {
  readonly #dialect: Dialect;
  readonly #diagnostics: DiagnosticSink;
  readonly #line: Tokenizer;

  /** Throws if a quoted field in the `preamble` of a TSV hides rows. */
  constructor(dialect: Dialect, preamble: readonly RawRecord[], diagnostics: DiagnosticSink) {
    this.#dialect = dialect;
    this.#diagnostics = diagnostics;
    this.#line = new Tokenizer(dialect.separator ?? ",");
    if (dialect.separator !== "\t") return;
    for (const { text, line } of preamble) this.checkQuotedLines(tokenizeText(text, "\t"), line);
  }

  /** Two stray quotes, such as ditto marks, make one field of all the lines between them. */
  checkQuotedLines(record: Tokenizer, line: number): void {
    if (record.separators === "\t") {
      // Many programs write TSV with no quoting, so there the quotes are probably text.
      if (hasFieldWithTabAndLineBreak(record) && this.#hasSeveralRows(record))
        throw createLineError(line, TSV_QUOTE_ERROR);
    } else if (!this.#diagnostics.hasReported(QUOTE_WARNING) && this.#hasSeveralRows(record)) {
      this.#diagnostics.reportOnce(line, QUOTE_WARNING);
    }
  }

  /** `label,n / # 1,unknown` has a comment that could be an invalid row. */
  checkComment({ bytes, start, end }: Tokenizer, line: number): void {
    if (this.#dialect.columns.includes(0) || this.#diagnostics.hasReported(COMMENT_WARNING)) return;
    if (this.#couldBeRow(bytes, start, end)) this.#diagnostics.reportOnce(line, COMMENT_WARNING);
  }

  #hasSeveralRows({ bytes, start, end }: Tokenizer): boolean {
    // The first line usually has the shape of a row, so it is examined only if a later one has too.
    let firstEnd = start;
    while (!isLineBreak(bytes[firstEnd] as number)) firstEnd++;
    let rowCount = 0;
    for (let offset = firstEnd + 1; offset < end; offset = this.#line.end + 1) {
      if (this.#couldBeRow(bytes, offset, end)) rowCount++;
    }
    return rowCount > 1 || (rowCount === 1 && this.#couldBeRow(bytes, start, end));
  }

  /** Whether the line at `start` could be a row if its quotes were text. */
  #couldBeRow(bytes: Buffer, start: number, recordEnd: number): boolean {
    const { width, columns } = this.#dialect;
    const [line, column] = [this.#line, columns[0] as number];
    line.tokenize(bytes, start, recordEnd + 1, "none");
    return (width > 1 && line.fieldCount >= width) || (column < line.fieldCount && isFieldValue(line, column));
  }
}
