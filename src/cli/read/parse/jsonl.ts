// Parses JSONL into a batch. A JsonPattern is the fast path, and JSON.parse judges every line that the patterns reject.

import { type Batch, NO_ANSWER_FIELD } from "../../queries/batch.js";
import { createLineError, InputError, quoteText } from "../../runtime/errors.js";
import { CLOSE_BRACE, COMMA, OPEN_BRACE, QUOTE, SPACE } from "../decode/ascii.js";
import { convertNumbersToNames, type FileFormat } from "../detect/dialect.js";
import { type JsonObject, parseJsonObject, replaceNonFinite } from "../detect/json.js";
import { createNamePattern, describeKeyProblem, describeNameClash } from "../detect/names.js";
import { NO_SEPARATOR } from "../detect/separators.js";
import type { DiagnosticSink, Problem } from "../diagnostics.js";
import type { InputBuffer } from "../tokenize/input-buffer.js";
import { isBlank, isComment } from "../tokenize/record.js";
import { Tokenizer } from "../tokenize/tokenizer.js";
import { BlankRows } from "./blank-rows.js";
import { createKeySelectors, findKeyPaths, getValue, type KeyPath } from "./json-keys.js";
import { JsonPattern } from "./json-pattern.js";
import { QueryParser } from "./query.js";

/** Building a pattern costs as much as parsing many lines, so it is tried once for this many lines that matched none. */
const LINES_PER_PATTERN = 32;
const MAX_PATTERNS = 16;
/** JSON.parse may round a number of over 15 digits, and its writer may have rounded one with an exponent. */
const MAY_BE_ROUNDED = /[\d.]{16}|\de\+/i;
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[-+.\de]*/gi;

function describeInvalidJson(text: string): string {
  if (!parseJsonObject(replaceNonFinite(text)))
    return `expected a JSON object on one line, but found ${quoteText(text)}`;
  return `NaN and Infinity are not JSON; write null instead in ${quoteText(text)}`;
}

/** Returns the number at `path` as `text` spells it. A reviver could too, but overflows the stack on deeply nested JSON. */
const getNumberSource = (text: string, path: KeyPath): unknown =>
  getValue(JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : `"${token}"`))), path);

/** Returns a function that consumes records until `input` has no complete one or `batch` is full. */
export function createJsonlParser(
  input: InputBuffer,
  format: FileFormat,
  batch: Batch,
  diagnostics: DiagnosticSink,
): () => void {
  const selection = convertNumbersToNames(format.selection);
  const { appendedNames } = selection;
  const appendedPattern = appendedNames && createNamePattern(appendedNames);
  const selectors = createKeySelectors(selection);
  const line = new Tokenizer(NO_SEPARATOR);
  const queryParser = new QueryParser(batch);
  const blankRows = new BlankRows(batch, diagnostics, appendedNames !== undefined);
  /** Most recently matched first. */
  const patterns: JsonPattern[] = [];
  let unmatchedCount = 0;
  let hasFoundKeys = false;
  /** Why the first record had no query, in case no record has one. */
  let firstProblem: Problem | undefined;

  /** The answers go after the last member of the object that ends the line at `end`. */
  const setAnswerOffset = (end: number): void => {
    const { bytes } = input;
    let offset = end;
    while (bytes[offset] !== CLOSE_BRACE) offset--;
    while ((bytes[offset - 1] as number) <= SPACE) offset--;
    batch.setSource(input.position, offset, bytes[offset - 1] === OPEN_BRACE ? 0 : 1);
  };

  /** Returns whether the query is valid. Each offset is that of a JSON scalar, which has no escapes if it is a string. */
  const parseValues = (bytes: Buffer, offsets: number[]): boolean => {
    for (let index = 0; index < offsets.length; index++) {
      const isString = bytes[offsets[index] as number] === QUOTE;
      const start = (offsets[index] as number) + (isString ? 1 : 0);
      let end = start;
      if (isString) while (bytes[end] !== QUOTE) end++;
      else while (bytes[end] !== COMMA && bytes[end] !== CLOSE_BRACE) end++;
      if (queryParser.parseField(index, bytes, start, end, isString ? "comma-groups" : "json")) return false;
    }
    return true;
  };

  /** Returns the end of the record, or -1 if it is left to `parseLine`, which also builds every message. */
  const parseByPattern = (rawText: string): number => {
    for (let index = 0; index < patterns.length; index++) {
      const pattern = patterns[index] as JsonPattern;
      const end = pattern.match(rawText, input.position);
      if (end < 0) continue;
      patterns[index] = patterns[0] as JsonPattern;
      patterns[0] = pattern;
      input.checkRecordLength(end);
      if (blankRows.isPending) blankRows.flush();
      if (appendedNames) setAnswerOffset(end);
      if (pattern.hasQuery && parseValues(input.bytes, pattern.valueOffsets)) {
        batch.commitRow();
        return end;
      }
      if (!diagnostics.isCountingOnly) return -1;
      diagnostics.invalidRowCount++;
      batch.addEmptyRow();
      return end;
    }
    return -1;
  };

  const parseObject = (object: JsonObject, text: string): Problem | undefined => {
    const clashingKey = appendedPattern && Object.keys(object).find((key) => appendedPattern.test(key));
    if (clashingKey) throw createLineError(input.line, describeNameClash(clashingKey));
    const matches = selectors.map((selector) => findKeyPaths(object, selector));
    hasFoundKeys ||= matches.every(({ length }) => length > 0);
    const paths = matches.map(([path]) => path);
    const isSample = ++unmatchedCount % LINES_PER_PATTERN === 0 && matches.every(({ length }) => length <= 1);
    if (isSample && patterns.length < MAX_PATTERNS) {
      const pattern = new JsonPattern(object, selectors, paths, appendedNames ?? []);
      if (!patterns.some(({ source }) => source === pattern.source)) patterns.unshift(pattern);
    }
    if (matches.some(({ length }) => length !== 1))
      return () => describeKeyProblem(Object.keys(object), matches, selection);

    for (const [index, path] of (paths as KeyPath[]).entries()) {
      const value = getValue(object, path);
      if (typeof value === "object") {
        const description = value
          ? "must be a number, but is an object or an array"
          : "is null, so its number is missing";
        return () => `${quoteText(path.join("."))} ${description}`;
      }
      const isNumber = typeof value === "number";
      const source = String(isNumber && MAY_BE_ROUNDED.test(text) ? getNumberSource(text, path) : value);
      const problem = queryParser.parseText(index, source, isNumber ? "json" : "comma-groups");
      if (problem) return problem;
    }
    return undefined;
  };

  /** Returns the end of the line. */
  const parseLine = (rawText: string): number => {
    line.tokenize(input.bytes, input.position, input.limit, "none");
    const { bytes, start, end } = line;
    input.checkRecordLength(end);
    if (isComment(bytes, start)) return end;
    if (isBlank(line, selection.separator)) {
      if (!format.hasOpeningComment || input.line > format.firstLine) blankRows.addSkippedLine(input.line);
      return end;
    }
    if (blankRows.isPending) blankRows.flush();
    const text = selection.decode(rawText.slice(start, end));
    const object = parseJsonObject(text);
    if (object) setAnswerOffset(end);
    else batch.setSource(start, start, NO_ANSWER_FIELD);
    const problem = object ? parseObject(object, text) : () => describeInvalidJson(text);
    firstProblem ??= problem;
    if (problem) diagnostics.reportInvalidRow(input.line, problem);
    if (problem) batch.addEmptyRow();
    else batch.commitRow();
    return end;
  };

  const parseRecords = (rawText: string): void => {
    while (!batch.isFull && input.seekRecord()) {
      const end = parseByPattern(rawText);
      input.consumeThrough(end >= 0 ? end : parseLine(rawText), 1);
    }
  };

  return () => {
    parseRecords(input.bytes.toString("latin1", 0, input.limit));
    if (input.isExhausted && firstProblem && !hasFoundKeys)
      throw new InputError(`no record has a query: ${firstProblem()}`);
  };
}
