// The manual's recipes, as they are written, on the real libraries.

import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { DuckDBConnection } from "@duckdb/node-api";
import * as arrow from "apache-arrow";
import { describe, expect, test } from "vitest";
import { TakeSubstringGame } from "winning-move";
import { runProgram, writeFiles } from "../support/packed";
import { extractCodeBlocks, getRootToolPath, IMPORT, readPage, writeConsumer } from "./consumer";

const readSection = (page, title) => readPage(page).match(new RegExp(`^## ${title}.*?(?=^## |(?![^]))`, "ms"))[0];
const readRecipe = (page, title) => extractCodeBlocks(readSection(page, title), "ts")[0];
const FORMATS = { Arrow: "arrow", DuckDB: "parquet" };
const RECIPES = ["Arrow", "DuckDB", "Flechette", "Polars"].map((store) => [
  `${store}.mts`,
  readRecipe("docs/stores.md", store),
]);

const compilerOptions = {
  strict: true,
  noUncheckedIndexedAccess: true,
  skipLibCheck: true,
  target: "es2022",
  module: "nodenext",
  types: ["node"],
  outDir: "out",
};
const PRINT = `const game = new TakeSubstringGame({ invalidAnswer: -2 });
  const printAnswers = (column) => { try { console.log(String(game.winningMoveBatch(column))); } catch (error) { console.log(String(error)); } };`;

const directory = writeConsumer("recipes", {
  ...Object.fromEntries(RECIPES),
  ...Object.fromEntries(RECIPES.map(([name, code]) => [name.replace(".mts", ".mjs"), code])),
  "readme.mts": readRecipe("README.md", "Column stores"),
  "tsconfig.json": JSON.stringify({ compilerOptions }),
  "arrow-types.mjs": `${IMPORT} import { Decimal, Float16, makeData, makeVector, vectorFromArray } from "apache-arrow"; ${PRINT}
    printAnswers(vectorFromArray([239, null, 566], new Float16()));
    printAnswers(vectorFromArray([239]).concat(vectorFromArray([null, 566, 1])).slice(0, 3));
    printAnswers(makeVector(makeData({ type: new Decimal(0, 10), length: 1, data: Uint32Array.of(239, 0, 0, 0) })));`,
  "duckdb-types.mjs": `${IMPORT} import { DuckDBConnection } from "@duckdb/node-api"; ${PRINT}
    const sql = "SELECT n::HUGEINT, n::DOUBLE, n::DECIMAL(9, 2) FROM unnest([239, NULL, 566]) AS t(n)";
    (await (await DuckDBConnection.create()).runAndReadAll(sql)).getColumns().forEach(printAnswers);`,
});
symlinkSync(join(import.meta.dirname, "node_modules"), join(directory, "node_modules"), "junction");

test("the recipes compile under strict and noUncheckedIndexedAccess, and the README's gives a null the invalidAnswer", () => {
  expect(runProgram(directory, getRootToolPath("tsc"))).toBe("");
  expect(runProgram(directory, "node", "out/readme.mjs").replace(/\s/g, "")).toBe("Int32Array(3)[9,-2,66]");
});

const duckDb = await DuckDBConnection.create();

/** Each file has a second column, whose name would sort first as an object's key. */
const COLUMN_NAMES = ["n", "2020", "move"];

/** The record batches end in the middle of a byte of the validity bitmap. */
function writeArrow(path, cells) {
  const n = arrow.vectorFromArray(
    cells.map((cell) => cell && BigInt(cell)),
    new arrow.Int64(),
  );
  const fullTable = new arrow.Table({ n }).assign(
    new arrow.Table({ 2020: arrow.makeVector(Int32Array.from(cells.keys())) }),
  );
  let table = cells.length > 0 ? fullTable.slice(0, 2051) : fullTable;
  for (let start = 2051; start < cells.length; start += 2051)
    table = table.concat(fullTable.slice(start, start + 2051));
  writeFiles(directory, { [path]: arrow.tableToIPC(table, "file") });
}

function readArrow(path) {
  const table = arrow.tableFromIPC(readFileSync(path));
  expect(table.schema.fields.map(({ name }) => name)).toEqual(COLUMN_NAMES);
  expect(table.schema.fields.at(-1).nullable).toBe(true);
  return table.toArray().map((row) => COLUMN_NAMES.map((name) => row[name]));
}

function writeParquet(path, cells) {
  const columns = `unnest([${cells.map(String)}]::BIGINT[]) AS n, unnest(range(${cells.length}))::INT AS "2020"`;
  return duckDb.run(`COPY (SELECT ${columns}) TO '${join(directory, path)}'`);
}

async function readParquet(path) {
  const result = await duckDb.runAndReadAll(`FROM '${path}'`);
  expect(result.columnNames()).toEqual(COLUMN_NAMES);
  return result.getRows();
}

const FILE_CODECS = {
  arrow: { write: writeArrow, read: readArrow },
  parquet: { write: writeParquet, read: readParquet },
};

const POSITIONS_WITH_NULLS = Array.from({ length: 5003 }, (_, row) => (row % 7 === 0 ? null : row * 199)).with(
  2050,
  1e10 + 1,
);

function computeExpectedRows(cells) {
  const game = new TakeSubstringGame();
  return cells.map((n, row) =>
    n === null ? [null, row, null] : [BigInt(n), row, n > 1e10 ? null : game.winningMove(n)],
  );
}

describe.each(Object.entries(FORMATS))(
  "the recipe for %s writes the answers beside their positions",
  (store, format) => {
    test.each([
      ["nulls and an invalid row", POSITIONS_WITH_NULLS],
      ["no null", [239, 23_900]],
      ["only nulls", [null, null]],
      ["no rows", []],
    ])("from a file with %s", async (_, cells) => {
      await FILE_CODECS[format].write(`games.${format}`, cells);
      rmSync(join(directory, `moves.${format}`), { force: true });
      runProgram(directory, "node", `${store}.mjs`);
      expect(await FILE_CODECS[format].read(join(directory, `moves.${format}`))).toEqual(computeExpectedRows(cells));
    });
  },
);

test.each(["Flechette", "Polars"])(
  "the recipe for %s adds the answers and their nulls to a table in memory",
  (store) => {
    expect(runProgram(directory, "node", `${store}.mjs`)).toBe("[ 9, null, 66 ]\n");
    const recipe = readRecipe("docs/stores.md", store)
      .replace(
        "{ n: [239, null, 566] }",
        `{ move: [${POSITIONS_WITH_NULLS.map(() => 7)}], n: ${JSON.stringify(POSITIONS_WITH_NULLS)} }`,
      )
      .replace(/console.log\((.+)\);/, "console.log(JSON.stringify($1));");
    writeFiles(directory, { "large.mjs": recipe });
    expect(JSON.parse(runProgram(directory, "node", "large.mjs"))).toEqual(
      computeExpectedRows(POSITIONS_WITH_NULLS).map((row) => row[2]),
    );
  },
);

test.each(["arrow-types.mjs", "duckdb-types.mjs"])("%s: other numbers are read, and a decimal is rejected", (file) => {
  const expectedError = expect.stringMatching(/^TypeError.*cast the column/);
  expect(runProgram(directory, "node", file).trim().split("\n")).toEqual(["9,-2,66", "9,-2,66", expectedError]);
});
