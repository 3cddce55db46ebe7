// Evaluates the recipes in docs/stores.md, without their file I/O, so that the documented code is what is timed.

import { readFileSync } from "node:fs";
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import * as winningMove from "winning-move";
import { resolveInPackage } from "../node/paths.js";
import { type Connection, requireStore } from "./native.js";

/** The module instances that the benchmark itself uses. lz4-napi is needed only for file I/O. */
const PRELOADED_MODULES: Record<string, unknown> = {
  "winning-move": winningMove,
  "apache-arrow": arrow,
  "@uwdata/flechette": flechette,
  "lz4-napi": {},
};

const loadModule = (name: string): unknown => PRELOADED_MODULES[name] ?? requireStore(name);

/** Omits the last line, which writes or prints the result. */
function readRecipeLines(store: string): string[] {
  const sections = readFileSync(resolveInPackage("docs/stores.md"), "utf8").split(/^## /m);
  const code = sections.find((section) => section.startsWith(`${store}\n`))?.match(/^```ts\n(.*?)\n```/ms)?.[1];
  if (!code) throw new Error(`docs/stores.md has no recipe for ${store}`);
  return code.split("\n").slice(0, -1);
}

function evaluateLines<Result>(lines: string[]): Promise<Result> {
  const body = lines.map((line) => line.replace(/^import (.+) from (".+");$/, "const $1 = load($2);")).join("\n");
  return new Function("load", `"use strict"; return (async () => {\n${body}\n})();`)(loadModule);
}

/** Runs the lines before `const table`, and returns the lines after it as a function from `table` to `moves`. */
export function loadTableRecipe<Table>(store: "Arrow" | "Flechette" | "Polars"): Promise<(table: Table) => Table> {
  const lines = readRecipeLines(store);
  const tableLineIndex = lines.findIndex((line) => line.startsWith("const table = "));
  if (tableLineIndex < 0) throw new Error(`The recipe for ${store} reads no table`);
  lines[tableLineIndex] = "return (table) => {";
  return evaluateLines([...lines, "return moves; };"]);
}

/** A connection that has the recipe's function, `winning_move`. */
export function loadDuckDbRecipe(): Promise<Connection> {
  const lines = readRecipeLines("DuckDB");
  const endIndex = lines.findIndex((line) => line.startsWith("const inputPath = "));
  if (endIndex < 0) throw new Error("The recipe for DuckDB does not define inputPath");
  return evaluateLines([...lines.slice(0, endIndex), "return connection;"]);
}
