import { Batch } from "../queries/batch.js";
import type { QueryField } from "../queries/fields.js";
import { QueryParser } from "../read/parse/query.js";
import { InputError, quoteText } from "../runtime/errors.js";

/** Parses each group of `queryFields.length` texts as one query. `getHint` returns a suffix for an error message. */
export function parseQueryArguments(
  queryFields: readonly QueryField[],
  texts: readonly string[],
  getHint = (_text: string): string => "",
): Batch {
  const batch = new Batch(queryFields, texts.length);
  for (let start = 0; start < texts.length; start += queryFields.length) {
    const queryTexts = texts.slice(start, start + queryFields.length).map((text) => text.trim());
    // "239 566" and 239,566 may be lists.
    const ambiguousText = queryTexts.find((text) => /\d +\d/.test(text));
    if (ambiguousText)
      throw new InputError(
        `${quoteText(ambiguousText)} is ambiguous: give each number as one argument, with digits only`,
      );
    // Arguments are not a column, so a comma's meaning in one query does not apply to the next.
    const parser = new QueryParser(batch);
    for (const [index, text] of queryTexts.entries()) {
      const problem = parser.parseText(index, text, "plain");
      if (problem) throw new InputError(problem() + getHint(queryTexts[0] as string));
    }
    batch.commitRow();
  }
  return batch;
}
