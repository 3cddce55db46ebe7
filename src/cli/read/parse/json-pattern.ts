// The fast path for JSONL: regular expressions, built from one parsed record, that validate a line and locate its query
// in a third of the time that JSON.parse takes. They accept only valid JSON in which no other key could be selected.
// Other keys may come and go, and their values may have any type.

import { encode } from "../decode/encoding.js";
import type { JsonObject } from "../detect/json.js";
import { createNamePattern, escapePattern, getNameSource } from "../detect/names.js";
import { isJsonObject, type KeyPath, type KeySelector } from "./json-keys.js";

const SPACE = "[ \\t]*";
const COMMA = `${SPACE},${SPACE}`;
const COLON = `${SPACE}:${SPACE}`;
const UNESCAPED = String.raw`[^"\\\0-\x1f]*`;
const STRING = String.raw`"${UNESCAPED}(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})${UNESCAPED})*"`;
const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?`;
/** Printable ASCII with no escapes: the content of a string whose bytes need no decoding. */
const PLAIN_TEXT = String.raw`[ !#-\[\]-~]*`;
const IS_PLAIN_TEXT = new RegExp(`^${PLAIN_TEXT}$`);
const QUERY_VALUE = `(?:${NUMBER}|"${PLAIN_TEXT}"|true|false|null)`;
/** Marks the start of a query value in a source. It occurs nowhere else, as keys are escaped. */
const VALUE_START = "\n";
/** Each level of nesting doubles the size of a pattern. */
const MAX_DEPTH = 5;
/** Limits on the keys that are listed literally, which V8 compiles slowly, or rejects as too large. */
const MAX_KEY_LENGTH = 100;
const MAX_KEY_COUNT = 64;

/** One field of the query, seen from an object on the way to it. `path` is undefined if the record lacks the field. */
interface Target {
  fieldIndex: number;
  selector: KeySelector;
  path: KeyPath | undefined;
}

/** Returns the source for any JSON value with at most `depth` levels of nesting. */
function buildValueSource(depth: number): string {
  const scalar = `${STRING}|${NUMBER}|true|false|null`;
  if (depth === 0) return `(?:${scalar})`;
  const item = buildValueSource(depth - 1) + SPACE;
  // The lookahead after a comma also rejects spaces, or backtracking over a run of them would take quadratic time.
  const array = String.raw`\[${SPACE}(?:${item}(?:,${SPACE}(?![ \t\]])|(?=\])))*\]`;
  const object = String.raw`\{${SPACE}(?:${STRING}${COLON}${item}(?:,${SPACE}(?=")|(?=\})))*\}`;
  return `(?:${scalar}|${array}|${object})`;
}

function measureDepth(value: unknown, limit: number): number {
  if (typeof value !== "object" || value === null || limit === 0) return 0;
  return 1 + Object.values(value).reduce<number>((max, item) => Math.max(max, measureDepth(item, limit - 1)), 0);
}

/** Matches `key` in UTF-8, or with the `\u00e9` escapes that Python writes. */
function buildKeySource(key: string): string {
  const json = JSON.stringify(key);
  const escaped = json.replace(/[\x80-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `(?:${[...new Set([encode(json), escaped])].map(escapePattern).join("|")})`;
}

/** Appends to `fieldOrder` the index of each field, in the order of the VALUE_START marks that it returns. */
function buildObjectSource(
  object: JsonObject,
  targets: Target[],
  excludedNames: readonly string[],
  fieldOrder: number[],
): string {
  const reservedNames = targets.flatMap(({ selector }) => [
    ...selector.names,
    ...(selector.nested?.parent.names ?? []),
  ]);
  reservedNames.push(...excludedNames);
  const reservedPattern = createNamePattern(reservedNames);
  const keys = Object.keys(object);
  const otherKeys = keys.filter((key) => !reservedPattern.test(key));
  const keySources = otherKeys
    .filter((key) => !IS_PLAIN_TEXT.test(key) && key.length <= MAX_KEY_LENGTH)
    .slice(0, MAX_KEY_COUNT)
    .map(buildKeySource);
  keySources.unshift(`"(?!(?i:${getNameSource(reservedNames)})")${PLAIN_TEXT}"`);
  const depth = otherKeys.reduce((max, key) => Math.max(max, measureDepth(object[key], MAX_DEPTH)), 0);
  const otherMember = `(?:${keySources.join("|")})${COLON}${buildValueSource(depth)}`;

  const selectedMembers = keys.flatMap((key) => {
    const value = object[key];
    // A field that the sample lacks still reserves its name in the object that would contain it.
    const own = targets.filter(({ path, selector }) =>
      path ? path[0] === key : isJsonObject(value) && selector.nested?.parent.pattern.test(key),
    );
    if (own.length === 0) return [];
    if (!isJsonObject(value) || own.some(({ path }) => path?.length === 1)) {
      fieldOrder.push(...own.map(({ fieldIndex }) => fieldIndex));
      return buildKeySource(key) + COLON + VALUE_START.repeat(own.length) + QUERY_VALUE;
    }
    const children = own.map(({ fieldIndex, selector, path }) => ({
      fieldIndex,
      selector: selector.nested?.child as KeySelector,
      path: path?.slice(1),
    }));
    return buildKeySource(key) + COLON + buildObjectSource(value, children, [], fieldOrder);
  });
  const leadingMembers = `(?:${otherMember}${COMMA})*`;
  const members =
    selectedMembers.length > 0
      ? `${leadingMembers}${selectedMembers.join(COMMA + leadingMembers)}(?:${COMMA}${otherMember})*${SPACE}`
      : `(?:${otherMember}(?:${COMMA}${otherMember})*${SPACE})?`;
  return String.raw`\{${SPACE}${members}\}`;
}

export class JsonPattern {
  readonly source: string;
  /** Whether the records that match have a key for every field. */
  readonly hasQuery: boolean;
  /** Set by `match`: the offset of each field's value. */
  readonly valueOffsets: number[];
  readonly #fieldOrder: number[] = [];
  /** The source, cut at each value. Their `lastIndex` gives the offsets, where capture groups would allocate strings. */
  readonly #segments: RegExp[];

  /** `paths` has the path of each field in `sample`, if any. No record with a key in `excludedNames` matches. */
  constructor(
    sample: JsonObject,
    selectors: KeySelector[],
    paths: (KeyPath | undefined)[],
    excludedNames: readonly string[],
  ) {
    const targets = selectors.map((selector, fieldIndex) => ({ fieldIndex, selector, path: paths[fieldIndex] }));
    this.source = `${SPACE}${buildObjectSource(sample, targets, excludedNames, this.#fieldOrder)}${SPACE}(?=[\\r\\n])`;
    this.hasQuery = paths.every(Boolean);
    this.valueOffsets = selectors.map(() => 0);
    this.#segments = this.source.split(VALUE_START).map((segment) => new RegExp(segment, "uy"));
  }

  /** Returns the offset of the line break that ends the record at `start` of the raw `text`, or -1 if it does not match. */
  match(text: string, start: number): number {
    let offset = start;
    for (let index = 0; index < this.#segments.length; index++) {
      if (index > 0) this.valueOffsets[this.#fieldOrder[index - 1] as number] = offset;
      const segment = this.#segments[index] as RegExp;
      segment.lastIndex = offset;
      if (!segment.test(text)) return -1;
      offset = segment.lastIndex;
    }
    return offset;
  }
}
