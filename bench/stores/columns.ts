// The same values in a column of each store. A 0 becomes a null.

import * as flechette from "@uwdata/flechette";
import { Float64, Int32, Int64, Table, tableFromIPC, tableToIPC, type Vector, vectorFromArray } from "apache-arrow";
import type { Column } from "winning-move";
import { ARRAY_CONVERTERS } from "../workloads/positions.js";
import { type Connection, loadDuckDb, loadPolars, type Result, type Series } from "./native.js";

export type ColumnValues = Exclude<Column, number>;
export type ColumnFactory = (values: Int32Array) => ColumnValues | Promise<ColumnValues>;

/** Close to DuckDB-Wasm's 2,048, but odd, so that chunk boundaries fall on every bit offset of a byte. */
const ARROW_CHUNK_ROWS = 2051;

const toArrowInt32 = (values: Int32Array): Vector =>
  vectorFromArray(ARRAY_CONVERTERS["plain array"](values), new Int32());

export const toArrowInt64 = (values: Int32Array): Vector =>
  vectorFromArray(ARRAY_CONVERTERS["array of bigint"](values), new Int64());

const serializeVector = (n: Vector): Uint8Array => tableToIPC(new Table({ n }));

function toChunkedArrow(values: Int32Array): Vector {
  const chunks: Vector[] = [];
  for (let start = 0; start < values.length; start += ARROW_CHUNK_ROWS) {
    chunks.push(toArrowInt64(values.subarray(start, start + ARROW_CHUNK_ROWS)));
  }
  // An IPC round trip gives the chunks the memory layout of a query result.
  return tableFromIPC(serializeVector(chunks.reduce((vector, chunk) => vector.concat(chunk)))).getChild("n") as Vector;
}

const toFlechette = (vector: Vector): ColumnValues => flechette.tableFromIPC(serializeVector(vector)).getChild("n");

export function toPolarsInt64(values: Int32Array): Series {
  return loadPolars()
    .readIPCStream(Buffer.from(serializeVector(toArrowInt64(values))))
    .getColumn("n");
}

/** Creates the table `games`, with one BIGINT column `n`, in `database` or else in a new database. */
export async function createDuckDbTable(values: Int32Array, database?: Connection): Promise<Connection> {
  const connection = database ?? (await loadDuckDb().DuckDBConnection.create());
  const cells = "nullif(unnest(string_split($1, ','))::BIGINT, 0)";
  await connection.runAndReadAll(`CREATE TABLE games AS SELECT ${cells} AS n`, [values.join()]);
  return connection;
}

export const queryPositions = (connection: Connection): Promise<Result> =>
  connection.runAndReadAll("SELECT n FROM games");
export const toDuckDbResult = (values: Int32Array): Promise<Result> => createDuckDbTable(values).then(queryPositions);
export const getFirstColumn = (result: Result): ColumnValues => result.getColumns()[0] as ColumnValues;

export const COLUMN_FACTORIES = {
  Int32Array: (values) => values,
  "Arrow Int32": toArrowInt32,
  "Arrow Int64": toArrowInt64,
  "Arrow Float64": (values) => vectorFromArray(ARRAY_CONVERTERS["plain array"](values), new Float64()),
  "Arrow Int64 in chunks": toChunkedArrow,
  "Flechette Int32": (values) => toFlechette(toArrowInt32(values)),
  "Flechette Int64 in chunks": (values) => toFlechette(toChunkedArrow(values)),
  "Polars Int64": toPolarsInt64,
  "DuckDB BIGINT": (values) => toDuckDbResult(values).then(getFirstColumn),
} satisfies Record<string, ColumnFactory>;
