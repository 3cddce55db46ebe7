import type { Batch } from "../../queries/batch.js";
import { getFieldLimit, type QueryField } from "../../queries/fields.js";
import { quoteText } from "../../runtime/errors.js";
import type { Problem } from "../diagnostics.js";
import {
  AMBIGUOUS,
  COMMA_CONFLICT,
  COMMA_MAY_SEPARATE,
  MAYBE_ROUNDED,
  NumberParser,
  type NumberSyntax,
} from "./number.js";

const FORMAT_PROBLEMS: Record<number, string> = {
  [AMBIGUOUS]: "is ambiguous: its comma or dot could be a decimal mark or group the digits; write digits alone",
  [MAYBE_ROUNDED]:
    "may have been rounded by a spreadsheet or printf; write all its digits, as printf's %.0f and R's options(scipen=99) do",
  [COMMA_CONFLICT]:
    "is ambiguous: this column uses the comma both as a decimal mark and to group digits; write digits alone",
  [COMMA_MAY_SEPARATE]:
    "is ambiguous: the header has a comma too, so each row may be several fields inside one pair of quotes; remove those quotes, or give the header's text to --column if it is one name",
};

function createProblem(
  field: QueryField,
  bytes: Buffer,
  start: number,
  end: number,
  value: number,
  limit: number,
): Problem {
  return () => {
    const padded = bytes.toString("utf8", start, end);
    // `trim` would remove a stray BOM, which is then the cause.
    const text = padded.includes("\ufeff") ? padded : padded.trim();
    if (value in FORMAT_PROBLEMS) return `${field.name} ${quoteText(text)} ${FORMAT_PROBLEMS[value]}`;
    const reason = field.maxReason ? ` (${field.maxReason})` : "";
    return `${field.name} must be an integer from 1 to ${limit}${reason}, but is ${text ? quoteText(text) : "empty"}`;
  };
}

/** Parses and range-checks the numbers of a query, into the next row of a batch. */
export class QueryParser {
  /** The value of the last field that was valid. */
  lastValue = 0;
  readonly #batch: Batch;
  readonly #numberParsers: NumberParser[];

  constructor(batch: Batch) {
    this.#batch = batch;
    this.#numberParsers = batch.queryFields.map(() => new NumberParser());
  }

  /** Parses `bytes[start..end)` as the query's field `index`. Fields must be parsed in order, as one may limit the next. */
  parseField(index: number, bytes: Buffer, start: number, end: number, syntax: NumberSyntax): Problem | undefined {
    const field = this.#batch.queryFields[index] as QueryField;
    const value = (this.#numberParsers[index] as NumberParser).parse(bytes, start, end, syntax);
    const limit = getFieldLimit(field, this.lastValue);
    if (value < 1 || value > limit) return createProblem(field, bytes, start, end, value, limit);
    this.lastValue = value;
    this.#batch.setValue(index, value);
    return undefined;
  }

  parseText(index: number, text: string, syntax: NumberSyntax): Problem | undefined {
    const bytes = Buffer.from(text);
    return this.parseField(index, bytes, 0, bytes.length, syntax);
  }
}
