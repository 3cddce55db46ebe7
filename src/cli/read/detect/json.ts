export type JsonObject = Record<string, unknown>;

/** Python's json module writes these by default. A string that is left open ends with its line. */
const STRING_OR_NON_FINITE = /"(?:[^"\\]|\\.)*"?|NaN|-?Infinity/g;

/** Returns undefined unless `text` is one JSON object. */
export function parseJsonObject(text: string): JsonObject | undefined {
  try {
    // Testing first avoids the cost of an exception for a line of other text.
    return text.trimStart().startsWith("{") && text.trimEnd().endsWith("}") ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Replaces each `NaN` and `Infinity` outside a string with `null`. */
export const replaceNonFinite = (text: string): string =>
  text.replace(STRING_OR_NON_FINITE, (token) => (token[0] === '"' ? token : "null"));

/** `10:00:00 {"n":239}`, as a logger writes it. */
export function hasPrefixedObject(text: string): boolean {
  const objectStart = text.search(/\{\s*"/);
  return objectStart > 0 && parseJsonObject(text.slice(objectStart)) !== undefined;
}
