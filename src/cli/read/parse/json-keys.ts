// Finds the query's keys in a parsed JSON object.

import type { ColumnSelection } from "../detect/dialect.js";
import type { JsonObject } from "../detect/json.js";
import { createNamePattern, findMatchingColumns } from "../detect/names.js";

/** The keys that lead from a record to a value. */
export type KeyPath = string[];

/** Selects the key of one field of the query. */
export interface KeySelector {
  /** The names that the key may have. They match as a header's names do. */
  names: readonly string[];
  pattern: RegExp;
  /** A name from `--column`, which is preferred if a key equals it. */
  exactName?: string;
  /** For a name with a dot, such as `req.n`: what to select if no key matches the entire name. */
  nested?: { parent: KeySelector; child: KeySelector };
}

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function createNamedSelector(name: string): KeySelector {
  const selector = { names: [name], pattern: createNamePattern([name]), exactName: name };
  const [, parent, child] = /^([^.]+)\.(.+)$/s.exec(name) ?? [];
  if (!parent || !child) return selector;
  return { ...selector, nested: { parent: createNamedSelector(parent), child: createNamedSelector(child) } };
}

/** Returns one selector for each field. */
export function createKeySelectors({ names, queryFields }: ColumnSelection): KeySelector[] {
  return (
    names?.map(createNamedSelector) ??
    queryFields.map(({ headers }) => ({ names: headers, pattern: createNamePattern(headers) }))
  );
}

function findKeys(object: JsonObject, { pattern, exactName }: KeySelector): string[] {
  const keys = Object.keys(object);
  return findMatchingColumns(keys, pattern, exactName).map((index) => keys[index] as string);
}

/** Returns every path that `selector` matches. The record has a query only if there is exactly one. */
export function findKeyPaths(object: JsonObject, selector: KeySelector): KeyPath[] {
  const keys = findKeys(object, selector);
  const { nested } = selector;
  if (keys.length > 0 || !nested) return keys.map((key) => [key]);
  return findKeys(object, nested.parent).flatMap((key) => {
    const value = object[key];
    return isJsonObject(value) ? findKeyPaths(value, nested.child).map((path) => [key, ...path]) : [];
  });
}

export const getValue = (object: JsonObject, path: KeyPath): unknown =>
  path.reduce<unknown>((value, key) => (value as JsonObject)[key], object);
