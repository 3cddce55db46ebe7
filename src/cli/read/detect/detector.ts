// Reads the records at the start of a file, one at a time, until they determine its format.

import type { QueryField } from "../../queries/fields.js";
import { createLineError, InputError } from "../../runtime/errors.js";
import { type InputBuffer, JSON_ARRAY_HINT } from "../tokenize/input-buffer.js";
import { getRawText, isBlank, isComment, listFieldTexts } from "../tokenize/record.js";
import { Tokenizer } from "../tokenize/tokenizer.js";
import { isNumber, startsLikeArray } from "./classifiers.js";
import type { ColumnSelection, Detection, FileFormat, RawRecord, ReaderOptions } from "./dialect.js";
import { createNameDecoder } from "./names.js";
import { PreambleLine } from "./preamble-line.js";
import { listPreambleWarnings } from "./result.js";
import { DELIMITERS, getBackslashHint, guessSeparator, isValidSeparator, SEPARATORS } from "./separators.js";
import { checkPrefixedJsonl, detectAtRow, detectWithoutQuery } from "./strategy.js";

/** The limit excludes the header. About as many comments are retained. */
const MAX_PREAMBLE_LINES = 99;
/** Excel's `sep=;`, which a spreadsheet may have quoted and padded. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\s]*$/i;

const createArrayError = ({ line }: RawRecord): InputError =>
  createLineError(line, `this is a JSON array; ${JSON_ARRAY_HINT}`);

const hasNumberField = (record: Tokenizer): boolean => listFieldTexts(record).some(isNumber);

export class DialectDetector {
  /** The user's options, and any separator that the file declares. */
  #selection: ColumnSelection;
  // Until the separator is known, a quoted field may follow any candidate. A space is one only in a line that has no other.
  readonly #delimited = new Tokenizer(DELIMITERS);
  readonly #spaced = new Tokenizer(SEPARATORS);
  readonly #rows: PreambleLine[] = [];
  #separatorLine: RawRecord | undefined;
  /** A first row such as `[2024]`. It is a preamble line if a header follows it, and else a JSON array. */
  #bracketedRow: PreambleLine | undefined;

  constructor(queryFields: readonly QueryField[], options: ReaderOptions) {
    this.#selection = { ...options, queryFields, decode: createNameDecoder(options) };
  }

  /** Consumes the complete records of `input`, up to the first row of data. Returns undefined if it needs more. */
  readRecords(input: InputBuffer): FileFormat | undefined {
    while (input.seekRecord()) {
      const record = this.#tokenize(input);
      if (!record) break;
      const { bytes, start, end, lineBreakCount } = record;
      const text = getRawText(bytes, start, end);
      const raw = { text, line: input.line, lineCount: 1 + lineBreakCount, start: input.fileOffset + start };
      input.consumeThrough(end, raw.lineCount);
      if (isBlank(record, this.#selection.separator)) {
        this.#addBlankRow();
        continue;
      }
      const format = this.#addRecord(raw, isComment(bytes, start));
      if (format) return format;
    }
    return undefined;
  }

  /** For a file that ended, or passed MAX_PREAMBLE_LINES, with no query. */
  finish(hint = ""): FileFormat {
    checkPrefixedJsonl(this.#rows, this.#selection);
    const detection = this.#addHints(hint, () => detectWithoutQuery(this.#rows, this.#selection));
    const format = this.#createFormat(detection ?? { firstLine: Infinity, warnings: [] });
    return { ...format, firstRowHint: hint || format.firstRowHint };
  }

  #tokenize(input: InputBuffer): Tokenizer | undefined {
    const { bytes, position, limit } = input;
    if (isComment(bytes, position))
      return input.tokenizeComment(this.#delimited, hasNumberField) ? this.#delimited : undefined;
    this.#delimited.tokenize(bytes, position, limit, "none");
    const isSpaced = guessSeparator(getRawText(bytes, position, this.#delimited.end)) === " ";
    const record = isSpaced ? this.#spaced : this.#delimited;
    return input.tokenizeRecord(record) ? record : undefined;
  }

  #addBlankRow(): void {
    const lastRow = this.#rows.at(-1);
    if (lastRow) lastRow.hasBlankBelow = true;
  }

  #addRecord(raw: RawRecord, isCommentLine: boolean): FileFormat | undefined {
    const isFirst = !isCommentLine && this.#rows.every(({ isComment }) => isComment);
    const declared = isFirst ? SEPARATOR_LINE.exec(raw.text)?.[1] : undefined;
    if (declared && isValidSeparator(declared)) {
      this.#selection = { ...this.#selection, separator: this.#selection.separator ?? declared };
      this.#separatorLine = raw;
      return undefined;
    }
    const row = new PreambleLine(raw, this.#selection.decode(raw.text), isCommentLine, this.#rows.at(-1));
    if (isFirst && startsLikeArray(row.decoded)) {
      if (this.#bracketedRow || !row.decoded.trimEnd().endsWith("]")) throw createArrayError(this.#bracketedRow ?? row);
      this.#bracketedRow = row;
      return undefined;
    }
    const above = [...this.#rows];
    this.#rows.push(row);
    const detection = this.#addHints("", () => detectAtRow({ above, first: row, selection: this.#selection }));
    if (detection) return this.#createFormat(detection);
    if (this.#limitMemory() <= MAX_PREAMBLE_LINES + 1) return undefined;
    return this.finish(
      `no query was found by line ${row.line}, and at most ${MAX_PREAMBLE_LINES} preamble lines may precede the header; start the others with "# "`,
    );
  }

  /** Returns the number of rows that are not comments. */
  #limitMemory(): number {
    // Any number of comments may come first, so the oldest is dropped. The row just added is not yet above any other.
    const comments = this.#rows.filter(({ isComment }) => isComment);
    if (comments.length > MAX_PREAMBLE_LINES + 2) this.#rows.splice(this.#rows.indexOf(comments[0] as PreambleLine), 1);
    // The next row needs the fields of only two rows, a header and its underline. Fields take many times a row's memory.
    const otherRows = this.#rows.filter(({ isComment }) => !isComment);
    otherRows.at(-3)?.clearCache();
    return otherRows.length;
  }

  /** A quote that is escaped with a backslash splits records wrongly, and so may be the cause of any error. */
  #addHints(hint: string, detect: () => Detection | undefined): Detection | undefined {
    try {
      return detect();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        error.message + getBackslashHint(this.#rows.map(({ text }) => text).join()) + (hint && `; ${hint}`),
      );
    }
  }

  #createFormat(detection: Detection): FileFormat {
    const headerRow = detection.dialect?.header?.row;
    const bracketed = this.#bracketedRow;
    if (bracketed && (!headerRow || headerRow.line < bracketed.line)) throw createArrayError(bracketed);
    const preamble = this.#rows.filter(({ line }) => line < detection.firstLine);
    // Comments and blank rows below the last line of the preamble may be rows of data, so the parser must see them.
    const last = [this.#separatorLine, ...preamble.filter((row) => !row.isComment || row === headerRow)].reduce(
      (first, second) => ((second?.line ?? 0) > (first?.line ?? 0) ? second : first),
    );
    const hasPlainHeader = preamble.some((row) => row === headerRow && !row.isComment);
    return {
      ...detection,
      warnings: [...listPreambleWarnings(bracketed ? [bracketed] : []), ...detection.warnings],
      selection: this.#selection,
      preamble,
      bodyOffset: last ? last.start + last.text.length + 1 : 0,
      bodyLine: last ? last.line + last.lineCount : 1,
      hasOpeningComment: this.#rows[0]?.isComment === true && !hasPlainHeader,
    };
  }
}
