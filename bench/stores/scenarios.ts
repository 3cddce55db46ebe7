// Columns of Arrow, Flechette, Polars and DuckDB, against a typed array. Only a clone has those packages.

import * as flechette from "@uwdata/flechette";
import { Int32, Table, tableToIPC, type Vector, vectorFromArray } from "apache-arrow";
import { getCleanName, INT32_BATCH } from "../names/contenders.js";
import { NULL_COLUMNS } from "../names/scenarios.js";
import { FORMULA_YARDSTICK, LOOKUP_YARDSTICK } from "../scenarios/batches.js";
import { type Contender, createContender, createScenario, markAsYardstick } from "../scenarios/scenario.js";
import * as columns from "./columns.js";
import type { Connection } from "./native.js";
import { loadDuckDbRecipe, loadTableRecipe } from "./recipes.js";
import { createRoundTrip, createStoreBatch, createStoreCounts, GAME_WITH_NULLS, toNullable } from "./workloads.js";

const FACTORIES = Object.entries(columns.COLUMN_FACTORIES);

const CLEAN_BATCH = markAsYardstick(
  createContender(getCleanName(INT32_BATCH), () => createStoreBatch((positions) => positions, Infinity)),
);

const createArrowTable = (positions: Int32Array): Table => new Table({ n: columns.toArrowInt64(positions) });

/** Times the documented recipe for `store`. */
function createRecipeContender<Data>(
  store: "Arrow" | "Flechette" | "Polars",
  createTable: (positions: Int32Array) => Data,
  getMoves: (table: Data) => Iterable<unknown> | null,
): Contender {
  const create = async () => createRoundTrip(createTable, await loadTableRecipe<Data>(store), getMoves);
  return createContender(`${store} Int64`, create);
}

/** Converts cell by cell, which the recipe avoids. */
const answerByCell = (column: Vector): Vector =>
  vectorFromArray(Array.from(GAME_WITH_NULLS.winningMoveBatch(column), toNullable), new Int32());

/** Its output is an `Int32Array`, so it does less work than the scalar function. */
const answerFetchedColumn = async (connection: Connection): Promise<Int32Array> =>
  GAME_WITH_NULLS.winningMoveBatch(columns.getFirstColumn(await columns.queryPositions(connection)));

export const STORE_SCENARIOS = [
  createScenario(
    "column of 1,000,000 with no nulls",
    FACTORIES.map(([name, create]) => createContender(name, () => createStoreBatch(create))),
    LOOKUP_YARDSTICK,
  ),
  createScenario(
    NULL_COLUMNS,
    CLEAN_BATCH,
    FACTORIES.slice(1).map(([name, create]) => createContender(name, () => createStoreBatch(create, 100))),
    createContender("Polars Int64, as fillNull().toTypedArray()", () =>
      createStoreBatch(columns.toPolarsInt64, 100, (series) => series.fillNull("zero").toTypedArray()),
    ),
    createContender("DuckDB BIGINT, with getColumns()", () =>
      createStoreBatch(columns.toDuckDbResult, 100, columns.getFirstColumn),
    ),
    LOOKUP_YARDSTICK,
  ),
  createScenario(
    "column of 1,000,000 with 1% nulls, and back as a nullable column",
    CLEAN_BATCH,
    createRecipeContender("Arrow", createArrowTable, (table) => table.getChild("move")),
    createContender("Arrow Int64, with vectorFromArray()", () =>
      createRoundTrip(columns.toArrowInt64, answerByCell, (vector) => vector),
    ),
    createRecipeContender(
      "Flechette",
      (positions) => flechette.tableFromIPC(tableToIPC(createArrowTable(positions))),
      (table) => table.getChild("move"),
    ),
    createRecipeContender(
      "Polars",
      (positions) => columns.toPolarsInt64(positions).toFrame(),
      (frame) => frame.getColumn("move"),
    ),
    LOOKUP_YARDSTICK,
  ),
  createScenario(
    "DuckDB query of 1,000,000 with 1% nulls",
    createContender("getColumns() and a batch", () =>
      createRoundTrip(columns.createDuckDbTable, answerFetchedColumn, (answers) => Array.from(answers, toNullable)),
    ),
    createContender("scalar function", () =>
      createRoundTrip(
        async (positions) => columns.createDuckDbTable(positions, await loadDuckDbRecipe()),
        (connection) => connection.runAndReadAll("SELECT winning_move(n) FROM games"),
        (result) => result.getColumns()[0],
      ),
    ),
    LOOKUP_YARDSTICK,
  ),
  createScenario(
    "count batch of three columns of 1,000,000",
    ([INT32_BATCH, "Arrow Int32", "Arrow Int64 in chunks"] as const).map((name) =>
      createContender(name, () => createStoreCounts(columns.COLUMN_FACTORIES[name])),
    ),
    FORMULA_YARDSTICK,
  ),
];
