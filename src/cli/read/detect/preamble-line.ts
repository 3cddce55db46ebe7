import { type Extent, listExtents } from "../tokenize/record.js";
import { isPadded, tokenizeAligned } from "./alignment.js";
import { isUnderline } from "./classifiers.js";
import type { RawRecord } from "./dialect.js";
import { splitNames } from "./field-values.js";
import { listUnquotedSeparators, maySpaceSeparate, removeHash } from "./separators.js";

/** A row in the preamble of a file, whose separator is not known yet. */
export class PreambleLine implements RawRecord {
  readonly text: string;
  readonly line: number;
  readonly lineCount: number;
  readonly start: number;
  readonly decoded: string;
  readonly isComment: boolean;
  readonly isUnderline: boolean;
  hasBlankBelow = false;
  /** The separators other than the space that it has outside quotes, likeliest first. */
  readonly delimiters: string[];
  readonly mayBeSpaced: boolean;
  /** Whether it is aligned with spaces. */
  readonly isPadded: boolean;
  /** Cached, as each later row requests them again, and this row may be 1 MiB long. */
  readonly #fields = new Map<string, string[]>();
  #extents: Extent[] | undefined;

  constructor(
    { text, line, lineCount, start }: RawRecord,
    decoded: string,
    isComment: boolean,
    above: PreambleLine | undefined,
  ) {
    this.text = text;
    this.line = line;
    this.lineCount = lineCount;
    this.start = start;
    this.decoded = decoded;
    this.isComment = isComment;
    this.isUnderline = above !== undefined && !above.isUnderline && isUnderline(this.decoded, above.text);
    this.delimiters = listUnquotedSeparators(text);
    this.mayBeSpaced = maySpaceSeparate(text);
    this.isPadded = isPadded(tokenizeAligned(decoded));
  }

  /** Returns the extents of its space-separated fields. */
  getExtents(): Extent[] {
    this.#extents ??= listExtents(tokenizeAligned(this.decoded));
    return this.#extents;
  }

  getFields(separator: string): string[] {
    return this.#split(separator, this.decoded, separator);
  }

  /** `n` and `score`, for `# n,score`. */
  getFieldsAfterHash(separator: string): string[] {
    return this.#split(`#${separator}`, removeHash(this.decoded), separator);
  }

  /** Frees memory. The fields are split again on demand. */
  clearCache(): void {
    this.#fields.clear();
    this.#extents = undefined;
  }

  #split(key: string, text: string, separator: string): string[] {
    const fields = this.#fields.get(key) ?? splitNames(text, separator);
    this.#fields.set(key, fields);
    return fields;
  }
}

/** Returns the rows that are neither comments nor underlines. */
export const listPlainRows = (rows: PreambleLine[]): PreambleLine[] =>
  rows.filter((row) => !row.isComment && !row.isUnderline);
