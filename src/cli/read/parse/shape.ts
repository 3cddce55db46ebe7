// Whether a record's fields fit the table's columns. A stray separator can move another number into the query's column.

import { quoteText } from "../../runtime/errors.js";
import { PIPE, SEMICOLON, SPACE, TAB } from "../decode/ascii.js";
import { isMisaligned } from "../detect/alignment.js";
import { isDecimalCommaRow, isNumber, isValue } from "../detect/classifiers.js";
import type { Dialect } from "../detect/dialect.js";
import { guessSeparator, SEPARATORS } from "../detect/separators.js";
import { describeWidthMismatch, hasTextComma, isRowDespiteHash } from "../detect/shape.js";
import type { Problem } from "../diagnostics.js";
import {
  countUsedFields,
  getFieldText,
  getRawText,
  getRecordText,
  isComment,
  isFieldEmpty,
  listFieldTexts,
} from "../tokenize/record.js";
import { Tokenizer } from "../tokenize/tokenizer.js";

/** In a file of one column, splits a record at any separator that it has, so that a second field is not overlooked. */
export class SingleColumnSplitter {
  readonly #tokenizers = new Map(Array.from(SEPARATORS, (separator) => [separator, new Tokenizer(separator)]));
  readonly #hasHeader: boolean;

  constructor(hasHeader: boolean) {
    this.#hasHeader = hasHeader;
  }

  /** `record` is split at commas. It is returned itself if it has no separator at all. */
  split(record: Tokenizer): Tokenizer {
    if (!this.#mayHaveSeparator(record)) return record;
    const { bytes, start, end } = record;
    const text = getRawText(bytes, start, end);
    const separator = this.#hasHeader && isDecimalCommaRow(text) ? ";" : guessSeparator(text.trim());
    const fields = this.#tokenizers.get(separator) as Tokenizer;
    fields.tokenize(bytes, start, end + 1, "multiline");
    fields.hasStrayQuote ||= fields.end < end;
    return fields;
  }

  #mayHaveSeparator(record: Tokenizer): boolean {
    if (record.fieldCount > 1 || record.hasStrayQuote) return true;
    record.selectField(0);
    if (record.isQuoted) return false;
    for (let offset = record.valueStart; offset < record.valueEnd; offset++) {
      const byte = record.bytes[offset];
      if (byte === SPACE || byte === TAB || byte === SEMICOLON || byte === PIPE) return true;
    }
    return false;
  }
}

/** Whether a record that starts with `# ` is data whose first field starts so, and not a comment. */
export function isDataDespiteHash(record: Tokenizer, { width, columns }: Dialect): boolean {
  if (columns.some((column) => column >= record.fieldCount)) return false;
  const isSpaced = record.separators === " ";
  if (!isSpaced && columns.every((column) => isNumber(getFieldText(record, column)))) return true;
  const texts = listFieldTexts(record);
  // Between spaces, a label of several words moves the fields after it.
  if (isSpaced && texts.some(isNumber)) return texts.length >= width;
  return isRowDespiteHash(texts, columns, width);
}

/** Whether a stray separator could have moved the query to the right, by as many fields as the record has too many. */
function mayHaveShifted(record: Tokenizer, { width, paddedWidth, columns }: Dialect): boolean {
  const firstAfterQuery = Math.max(...columns) + 1;
  // `name,age,n,note / Smith, J,30,23900,`: an extra field counts even if it is empty.
  const extraCount = record.fieldCount - paddedWidth;
  // `n,note / 239,well, yes` has only words where the query could be. An empty field there could be a missing value.
  const usedExtraCount = countUsedFields(record) - width;
  if (width === 1 && usedExtraCount > 0) return true;
  for (let shift = 0; shift < Math.max(extraCount, usedExtraCount); shift++) {
    const index = firstAfterQuery + shift;
    if (isFieldEmpty(record, index) ? shift < usedExtraCount : isValue(getFieldText(record, index))) return true;
  }
  return false;
}

const createWidthProblem =
  (record: Tokenizer, width: number, hint = ""): Problem =>
  () =>
    describeWidthMismatch(getRecordText(record), record.separators, record.fieldCount, width) + hint;

const createRecordProblem =
  (record: Tokenizer, description: string): Problem =>
  () =>
    `${quoteText(getRecordText(record))} ${description}`;

function findExtraFieldProblem(record: Tokenizer, dialect: Dialect): Problem | undefined {
  const { width, paddedWidth, columns } = dialect;
  // `name,age,n / Smith, J,30,` lacks its n, and so has no value to reveal the shift.
  if (record.fieldCount > paddedWidth && hasTextComma(record, columns)) {
    return createWidthProblem(record, width, "; quote a field that contains a comma");
  }
  if (!mayHaveShifted(record, dialect)) return undefined;
  if (countUsedFields(record) > width) return createWidthProblem(record, width);
  const flag = `--separator "${record.separators === "\t" ? "tab" : record.separators}"`;
  return createWidthProblem(record, width, `; delete the last separator, or add ${flag} if every row has one`);
}

function findAlignmentProblem(record: Tokenizer, { width, columns, header }: Dialect): Problem | undefined {
  // An empty field is invisible between spaces, so a record of another width could have lost or gained any column.
  if (record.fieldCount !== width) return createWidthProblem(record, width);
  const isUnreliable = isComment(record.bytes, record.start) || isMisaligned(record, header?.extents, columns);
  return isUnreliable ? createRecordProblem(record, "has fields that may not be under their names") : undefined;
}

export function findShapeProblem(record: Tokenizer, dialect: Dialect): Problem | undefined {
  if (record.separators === " ") return findAlignmentProblem(record, dialect);
  if (dialect.extraFieldLine && record.fieldCount < dialect.paddedWidth) {
    return createRecordProblem(
      record,
      `has fewer fields than line ${dialect.extraFieldLine}, which may have one too many`,
    );
  }
  return record.fieldCount > dialect.width ? findExtraFieldProblem(record, dialect) : undefined;
}
