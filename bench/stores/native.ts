// The two native stores. The parts that are used are typed here, so that the type check need not install them.

import { createRequire } from "node:module";
import { resolveInPackage } from "../node/paths.js";

export interface Series extends Iterable<number | null> {
  length: number;
  fillNull(strategy: "zero"): Series;
  toTypedArray(): BigInt64Array;
  toFrame(): Frame;
}

export type Frame = { getColumn(name: string): Series };
export type Result = { getColumns(): unknown[][] };
export type Connection = { runAndReadAll(sql: string, values?: unknown[]): Promise<Result> };

export const requireStore = createRequire(resolveInPackage("bench/stores/package.json"));

export const loadPolars = (): { readIPCStream(bytes: Buffer): Frame } => requireStore("nodejs-polars");

export const loadDuckDb = (): { DuckDBConnection: { create(): Promise<Connection> } } =>
  requireStore("@duckdb/node-api");
