// Parses the records of a delimited or space-aligned table into a batch.

import type { Batch } from "../../queries/batch.js";
import type { QueryField } from "../../queries/fields.js";
import { createLineError, quoteText } from "../../runtime/errors.js";
import { getLineCodec } from "../../runtime/line-codec.js";
import { COMMA, CTRL_Z, QUOTE } from "../decode/ascii.js";
import type { Dialect, FileFormat } from "../detect/dialect.js";
import { getBackslashHint } from "../detect/separators.js";
import type { DiagnosticSink, Problem } from "../diagnostics.js";
import type { InputBuffer } from "../tokenize/input-buffer.js";
import { countBytes, countUsedFields, getRecordText, isBlank, isComment } from "../tokenize/record.js";
import { Tokenizer } from "../tokenize/tokenizer.js";
import { BlankRows } from "./blank-rows.js";
import { HiddenRowCheck } from "./hidden-rows.js";
import { QueryParser } from "./query.js";
import { RepeatedHeaderCheck } from "./repeated-header.js";
import { findShapeProblem, isDataDespiteHash, SingleColumnSplitter } from "./shape.js";

/**
 * Returns a function that consumes records until `input` has no complete one or `batch` is full. It is a closure, so that
 * V8 compiles the dialect in as constants and drops the branches that the file does not need. Rare cases have functions
 * of their own, because V8 limits the bytecode that it inlines into the loop.
 */
export function createTableParser(
  input: InputBuffer,
  format: FileFormat,
  batch: Batch,
  diagnostics: DiagnosticSink,
): () => void {
  const { selection, firstLine, firstRowHint } = format;
  const dialect = format.dialect as Dialect;
  const { separator, width, paddedWidth, header } = dialect;
  const columns = Int32Array.from(dialect.columns);
  const isAppending = selection.appendedNames !== undefined;
  /** The current record. In a file of one column, the comma only shows where a quoted field ends. */
  const record = new Tokenizer(separator ?? ",");
  const isSingleColumn = separator === undefined;
  const splitter = new SingleColumnSplitter(header !== undefined);
  const queryParser = new QueryParser(batch);
  const blankRows = new BlankRows(batch, diagnostics, isAppending);
  const headerCheck = new RepeatedHeaderCheck(dialect, selection);
  const hiddenRowCheck = new HiddenRowCheck(dialect, format.preamble, diagnostics);
  const canHashStartData = width > 1 && !columns.includes(0);
  /** The file may be a CSV whose rows were each quoted as one field, as in `"id,n" / "1,239"`. */
  const mayCommaSeparate = width === 1 && !selection.names && header?.fields[0]?.includes(",") === true;
  // Between semicolons, the comma in `"23,900"` may be a decimal mark.
  const quotedSyntax = separator === ";" ? "plain" : "comma-groups";

  const describeRepeatedHeader = (): string => `${quoteText(getRecordText(record))} repeats the header; delete it`;
  const describeExtraFields = (): string => `${quoteText(getRecordText(record))} has too many fields for --append`;
  const describeStrayQuote = (): string =>
    `a quote is not closed where its field ends, or within 1 MiB, in ${quoteText(getRecordText(record))}`;
  const hasExtraFields = (fields: Tokenizer): boolean => fields.fieldCount > width && countUsedFields(fields) > width;

  const parseQuery = (fields: Tokenizer): Problem | undefined => {
    for (let index = 0; index < columns.length; index++) {
      fields.selectField(columns[index] as number);
      const syntax = mayCommaSeparate ? "comma-separates" : fields.isQuoted ? quotedSyntax : "plain";
      const problem = queryParser.parseField(index, fields.bytes, fields.valueStart, fields.valueEnd, syntax);
      if (problem) return problem;
    }
    return undefined;
  };

  const getStrayQuoteProblem = (fields: Tokenizer): Problem => {
    if (countBytes(fields, QUOTE) % 2 === 0) return describeStrayQuote;
    // With a quote left open, the start of the next record is unknown.
    throw createLineError(input.line, describeStrayQuote() + getBackslashHint(getRecordText(record)));
  };

  const findAppendProblem = (fields: Tokenizer): Problem | undefined => {
    // A file of one column gets commas, which would split `239,0` into two fields.
    const wouldSplit = fields !== record && fields.separators === ";" && countBytes(fields, COMMA) > 0;
    return wouldSplit || hasExtraFields(fields) ? describeExtraFields : undefined;
  };

  const findProblem = (fields: Tokenizer): Problem | undefined => {
    if (fields.hasStrayQuote && fields.separators !== "\t") return getStrayQuoteProblem(fields);
    return findShapeProblem(fields, dialect) ?? (isAppending ? findAppendProblem(fields) : undefined);
  };

  /** Extra fields go after the answers, so that none ends up under an answer's name. */
  const setAnswerOffset = (): void => {
    const hasFieldsAfter = record.fieldCount > paddedWidth && (separator !== " " || hasExtraFields(record));
    batch.setSource(record.start, hasFieldsAfter ? record.getFieldEnd(paddedWidth - 1) : record.end, record.fieldCount);
  };

  const addInvalidRow = (problem: Problem): void => {
    const hint = input.line === firstLine && firstRowHint ? `; ${firstRowHint}` : "";
    diagnostics.reportInvalidRow(input.line, () => problem() + getBackslashHint(getRecordText(record)) + hint);
    batch.addEmptyRow();
  };

  /** Returns false if the blank rows above the record filled the batch. */
  const flushBlankRows = (fields: Tokenizer): boolean => {
    if (headerCheck.isRepeatedHeader(record, fields, input.line)) blankRows.discardMissingValues();
    return blankRows.flush();
  };

  const addRowOrHeader = (fields: Tokenizer, problem: Problem | undefined): void => {
    if (headerCheck.isRepeatedHeader(record, fields, input.line)) addInvalidRow(describeRepeatedHeader);
    else if (problem) addInvalidRow(problem);
    else batch.commitRow();
  };

  /** Returns false if the record must wait for the next batch. */
  const addRow = (): boolean => {
    const fields = isSingleColumn ? splitter.split(record) : record;
    if (blankRows.isPending && !flushBlankRows(fields)) return false;
    if (record.lineBreakCount > 0) hiddenRowCheck.checkQuotedLines(record, input.line);
    if (isAppending) setAnswerOffset();
    const problem = findProblem(fields) ?? parseQuery(fields);
    if (problem !== undefined || headerCheck.mayBeHeaderValue(queryParser.lastValue)) addRowOrHeader(fields, problem);
    else batch.commitRow();
    return true;
  };

  /** A row of nulls is written as any blank row in a file of one column, and elsewhere as a row of separators. */
  const addBlankRow = (): void => {
    const hasSeparator = countBytes(record, record.separators.charCodeAt(0)) > 0;
    if (!hasSeparator && format.hasOpeningComment && input.line < firstLine) return;
    const mayBeMissing = (hasSeparator || paddedWidth === 1) && record.bytes[record.start] !== CTRL_Z;
    if (mayBeMissing) blankRows.addMissingValue(input.line);
    else blankRows.addSkippedLine(input.line);
    if (!mayBeMissing || !isAppending || !diagnostics.continueOnError) return;
    setAnswerOffset();
    batch.addEmptyRow();
  };

  /** Above the data of a space-separated file with no header, too many comments have the shape of a row. */
  const mayCommentBeData = (): boolean => input.line >= firstLine || header !== undefined || separator !== " ";
  const isCommentData = (): boolean => canHashStartData && mayCommentBeData() && isDataDespiteHash(record, dialect);

  const skipComment = (): void => {
    if (input.line > firstLine && headerCheck.isRepeatedHeader(record, record, input.line))
      blankRows.discardMissingValues();
    else if (mayCommentBeData()) hiddenRowCheck.checkComment(record, input.line);
  };

  const parseComment = (): boolean => {
    if (!input.tokenizeComment(record, canHashStartData ? isCommentData : undefined)) return false;
    if (isCommentData()) return addRow();
    skipComment();
    return true;
  };

  /** Returns false if the record at `input.position` needs more input or another batch. */
  const parseRecord = (): boolean => {
    if (isComment(input.bytes, input.position)) return parseComment();
    if (!input.tokenizeRecord(record)) return false;
    if (!isBlank(record, selection.separator)) return addRow();
    addBlankRow();
    return true;
  };

  /** Nothing follows the loop, because V8 would discard its optimised code on first reaching that. */
  const parseRecords = (): void => {
    while (!batch.isFull && input.seekRecord() && parseRecord())
      input.consumeThrough(record.end, 1 + record.lineBreakCount);
  };

  /** Reads leading lines of digits alone in WASM. Each attempt copies the input, so there is one for each chunk. */
  const parseDigitLines = (): void => {
    if (paddedWidth > 1 || isAppending || blankRows.isPending || headerCheck.isHeaderNumeric || !input.seekRecord())
      return;
    const lines = input.bytes.subarray(input.position, input.limit);
    const result = getLineCodec(lines.length)?.readLines(lines, (batch.queryFields[0] as QueryField).max);
    if (!result) return;
    batch.addValues(result.values, result.maxValue);
    input.consumeThrough(input.position + result.byteCount - 1, result.values.length);
  };

  return () => {
    parseDigitLines();
    parseRecords();
    if (input.isExhausted && diagnostics.continueOnError) blankRows.addEmptyAnswers();
  };
}
