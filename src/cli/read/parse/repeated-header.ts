// Concatenated files have a header each. One that repeats the first is an invalid row. One that has the selected names in
// other columns stops the run, because every answer below it would come from the wrong column.

import { createLineError, quoteText } from "../../runtime/errors.js";
import { HASH, isDigit, isLetter, LOWERCASE_BIT } from "../decode/ascii.js";
import { isNumber, isValue, isYear, mayBeYear } from "../detect/classifiers.js";
import type { ColumnSelection, Dialect } from "../detect/dialect.js";
import { countFilled, getUsedWidth, selectColumns, splitNames } from "../detect/field-values.js";
import { listUnicodeForms, matchColumns } from "../detect/names.js";
import { listUnquotedSeparators, NO_SEPARATOR, removeHash } from "../detect/separators.js";
import { getFieldText, getRawText, isComment } from "../tokenize/record.js";
import { Tokenizer } from "../tokenize/tokenizer.js";

const MOVED = "is a header with other names in the selected columns; run the command on each file separately";
const MAY_BE_MOVED = `${MOVED}, or give --column NUMBER if this is a row of data`;
const MOVED_IN_COMMENT = `${MOVED}, or reword this line if it is only a comment`;

const isWord = (field = ""): boolean => field !== "" && !isValue(field);

/** Hashes only the ASCII letters and digits, in lowercase, so every spelling that matches a name has the name's hash. */
function hashName(bytes: Buffer, start: number, end: number): number {
  let hash = 0;
  for (let offset = start; offset < end; offset++) {
    const byte = bytes[offset] as number;
    if (isLetter(byte) || isDigit(byte)) hash = (Math.imul(hash, 31) + (byte | LOWERCASE_BIT)) & 0x3fff_ffff;
  }
  return hash;
}

/** A letter with an accent has an ASCII base letter in NFD, but not in NFC. */
function hashNames(names: readonly string[]): number[] {
  const forms = [...names, ...listUnicodeForms(names)].map((name) => Buffer.from(name));
  return [...new Set(forms.map((bytes) => hashName(bytes, 0, bytes.length)))];
}

export class RepeatedHeaderCheck {
  /** Whether the selected names are numbers, as in `town,2020`, so that the header is also a valid query. */
  readonly isHeaderNumeric: boolean;
  readonly #dialect: Dialect;
  /** Numbered columns are identified by the names that the first header gives them. */
  readonly #selection: ColumnSelection;
  readonly #isNumbered: boolean;
  /** The first header's names, in lowercase. */
  readonly #names: string[];
  readonly #filledNames: Set<string>;
  readonly #numericNames: number[];
  readonly #hasYears: boolean;
  /** Under numbers alone, a header with other years cannot be told from data. */
  readonly #mayYearsDiffer: boolean;
  /** The first selected column. */
  readonly #column: number;
  /** From the hash of each selected name to its column. A header that moves the names has one in another column. */
  readonly #columnsByHash = new Map<number, number>();
  /** The hashes of a name that every repeat of the header has, which a year is not. */
  readonly #fixedHashes: number[];
  readonly #comment: Tokenizer;

  constructor(dialect: Dialect, selection: ColumnSelection) {
    const { columns, header } = dialect;
    const fields = header?.fields ?? [];
    this.isHeaderNumeric = columns.every((column) => isNumber(fields[column]));
    this.#dialect = dialect;
    this.#comment = new Tokenizer(dialect.separator ?? ",");
    this.#selection = selection.columns ? { ...selection, names: selectColumns(fields, columns) } : selection;
    this.#isNumbered = String(selection.columns) === String(columns);
    this.#names = fields.map((name) => name.toLowerCase());
    this.#filledNames = new Set(this.#names.filter(Boolean));
    this.#numericNames = fields.filter(isNumber).map(Number);
    this.#hasYears = fields.some(isYear);
    this.#mayYearsDiffer = !fields.every(isNumber);
    this.#column = columns[0] as number;
    for (const [index, { headers }] of selection.queryFields.entries()) {
      const names = this.#selection.names?.slice(index, index + 1) ?? headers;
      for (const hash of hashNames(names.filter(Boolean))) {
        // Two names with one hash have no single column.
        this.#columnsByHash.set(hash, this.#columnsByHash.has(hash) ? -1 : (columns[index] as number));
      }
    }
    const fixedNames = [fields[this.#column], ...fields].filter(
      (name) => name && !(this.#mayYearsDiffer && isYear(name)),
    );
    this.#fixedHashes = hashNames(header ? [fixedNames[0] ?? ""] : []);
  }

  /** Whether a row whose query is valid, and ends in `value`, could be a header. */
  mayBeHeaderValue(value: number): boolean {
    return (
      this.isHeaderNumeric &&
      (mayBeYear(value) || this.#numericNames.some((name) => name === value || Number.isNaN(name)))
    );
  }

  /**
   * Returns whether `record` repeats the first header, and throws if it is a header that moves the selected names.
   * `resplit` is the same record, split at its own separator in a file of one column.
   */
  isRepeatedHeader(record: Tokenizer, resplit: Tokenizer, line: number): boolean {
    const headerText = this.#dialect.header?.row.text;
    const { bytes, start, end } = record;
    const mayBeSameText = end - start === headerText?.length && bytes[start] === headerText.charCodeAt(0);
    if (mayBeSameText && getRawText(bytes, start, end) === headerText) return true;
    if (!this.#mayBeHeader(resplit.separators === " " ? record : resplit)) return false;

    const text = this.#selection.decode(getRawText(bytes, start, end));
    const [fields, isInComment] = [this.#splitFields(text), isComment(bytes, start)];
    // A comment may mention a name anywhere. To be a header, it must be as wide as one.
    if (isInComment && fields.length !== this.#names.length) return false;
    const isRepeat = this.#repeatsNames(fields);
    const problem =
      isRepeat && !this.#isNumbered && this.#changesYear(fields) ? MOVED : this.#findMove(fields, isInComment);
    if (problem) throw createLineError(line, `${quoteText(text)} ${problem}`);
    return isRepeat;
  }

  /** A necessary condition that is cheap to test on the bytes, as a file may have millions of invalid rows. */
  #mayBeHeader(line: Tokenizer): boolean {
    const record = isComment(line.bytes, line.start) ? this.#tokenizeAfterHash(line) : line;
    const shift = this.#lacksFirstName(record.fieldCount) ? 1 : 0;
    // An index past the last field selects an empty value, which stands for the omitted name.
    const getFieldIndex = (column: number): number => (column < shift ? record.fieldCount : column - shift);
    const width = record.fieldCount + shift;
    let hasName = false;
    for (let column = 0; column < width && !hasName; column++) {
      record.selectField(getFieldIndex(column));
      const hash = hashName(record.bytes, record.valueStart, record.valueEnd);
      hasName = this.#fixedHashes.includes(hash) || (this.#columnsByHash.get(hash) ?? column) !== column;
    }
    if (!hasName) return false;
    // Under `n,won`, the row `NA,n` has a name in it, but a value that no header has.
    const field = getFieldText(record, getFieldIndex(this.#column)).toLowerCase();
    if (this.#names.includes(field) || (this.#hasYears && isYear(field))) return true;
    return field === "" ? this.#column === 0 || this.#column >= width : !isValue(field);
  }

  #tokenizeAfterHash({ bytes, start, end }: Tokenizer): Tokenizer {
    this.#comment.tokenize(bytes, bytes.indexOf(HASH, start) + 1, end + 1, "multiline");
    return this.#comment;
  }

  /** R's row names and pandas' printed index have no field in the header. */
  #lacksFirstName(fieldCount: number): boolean {
    const { separator, header } = this.#dialect;
    const isFirstUnnamed = header?.hasRowNames === true || (separator === " " && this.#names[0] === "");
    return isFirstUnnamed && fieldCount === this.#names.length - 1;
  }

  #splitFields(text: string): string[] {
    const separator = this.#dialect.separator ?? listUnquotedSeparators(text)[0] ?? NO_SEPARATOR;
    const fields = splitNames(removeHash(text), separator);
    return this.#lacksFirstName(fields.length) ? ["", ...fields] : fields;
  }

  /** `Town,2021` repeats `town,2020`. */
  #repeatsNames(fields: string[]): boolean {
    const names = this.#names;
    const isSameName = (name: string, field = ""): boolean =>
      name === field.toLowerCase() || (this.#mayYearsDiffer && isYear(name) && isYear(field));
    const width = getUsedWidth(names);
    if (width === 0 || getUsedWidth(fields) !== width) return false;
    if (!names.every((name, column) => isSameName(name, fields[column]))) return false;
    // With no word among the names, the years must have moved together: `,2020,2050` is data under `,2019,2020`.
    const yearShifts = names.flatMap((name, column) => (isYear(name) ? Number(fields[column]) - Number(name) : []));
    return names.some(isWord) || new Set(yearShifts).size <= 1;
  }

  /** `town,2021,2022` has no column 2020. */
  #changesYear(fields: string[]): boolean {
    return this.#dialect.columns.some(
      (column) => isYear(fields[column] ?? "") && fields[column] !== this.#names[column],
    );
  }

  /** Returns the problem if `fields` are a header with the selected names in other columns. */
  #findMove(fields: string[], isInComment: boolean): string | undefined {
    const { columns } = this.#dialect;
    // Only a header's first name can be empty, so under `id,n,y,won` the row `Bo,,y,n` lacks a value.
    if (columns.some((column) => column > 0 && fields[column] === "")) return undefined;
    const matches = matchColumns(fields, this.#selection);
    if (matches.some(({ length }) => length === 0)) return undefined;
    if (matches.every((matching, field) => matching.includes(columns[field] as number))) return undefined;
    if (this.#hasFirstHeaderNames(fields)) return isInComment ? MOVED_IN_COMMENT : MOVED;
    // An omitted field counts as empty, but a trailing separator adds no field.
    const usedFields = fields.slice(0, Math.max(getUsedWidth(this.#names), getUsedWidth(fields)));
    const isAllWords = usedFields.length > Math.max(...columns) && usedFields.every(isWord);
    return isAllWords && !isInComment && !this.#isNumbered ? MAY_BE_MOVED : undefined;
  }

  /** It takes two of them, or the only one: under `n,won`, the row `,n` is a missing value beside "no". */
  #hasFirstHeaderNames(fields: string[]): boolean {
    const filledNames = this.#filledNames;
    const common = [...new Set(fields.map((field) => field.toLowerCase()))].filter((field) => filledNames.has(field));
    if (common.length < Math.min(2, filledNames.size) || !common.some(isWord)) return false;
    // A header has no values. But `2020,town` is `town,2020` in another order, and its year is a name.
    const isReordered = common.length === filledNames.size && countFilled(fields) === common.length;
    // So are other years, beside two of its words: `n,id,2021` under `id,n,2020`.
    const mayHaveYears = this.#hasYears && common.filter(isWord).length > 1;
    return isReordered || !fields.some((field) => isValue(field) && !(mayHaveYears && isYear(field)));
  }
}
