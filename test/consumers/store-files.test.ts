// The stores' recipes, as they are printed, on files that are large, compressed, irregularly batched or already annotated.

import { copyFileSync, existsSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBConnection } from "@duckdb/node-api";
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import pl from "nodejs-polars";
import { describe, expect, test } from "vitest";
import { TakeSubstringGame } from "winning-move";
import { expectSameElements } from "../support/checks";
import { runProgram } from "../support/packed";
import { extractCodeBlocks, INSTALLED, readPage, writeConsumer } from "./consumer";

const PAGE = readPage("docs/stores.md");
const getSection = (store) => PAGE.split(/^## /m).find((section) => section.startsWith(`${store}\n`));
const getRecipe = (store) => extractCodeBlocks(getSection(store), "ts")[0];

const FORMATS = { Arrow: "arrow", DuckDB: "parquet" };
const STORES = Object.keys(FORMATS);

const directory = writeConsumer(
  "store-files",
  Object.fromEntries(STORES.map((store) => [`${store}.mjs`, getRecipe(store)])),
);
symlinkSync(join(import.meta.dirname, "node_modules"), join(directory, "node_modules"), "junction");

const getInputPath = (store) => join(directory, `games.${FORMATS[store]}`);
const getOutputPath = (store) => join(directory, `moves.${FORMATS[store]}`);

const duckDb = await DuckDBConnection.create();

const writeArrow = (store, table) => writeFileSync(getInputPath(store), arrow.tableToIPC(table, "file"));

/** Each column is an array of numbers or of strings. */
async function writeInput(store, columns) {
  const entries = Object.entries(columns);
  if (FORMATS[store] === "arrow") {
    const vectors = entries.map(([name, cells]) => [name, arrow.vectorFromArray(cells)]);
    return writeArrow(store, new arrow.Table(Object.fromEntries(vectors)));
  }
  const lists = entries.map(([name, cells]) => `unnest(${JSON.stringify(cells).replaceAll('"', "'")}) AS "${name}"`);
  await duckDb.run(`COPY (SELECT ${lists}) TO '${getInputPath(store)}'`);
}

function runRecipe(store) {
  rmSync(getOutputPath(store), { force: true });
  runProgram(directory, "node", `${store}.mjs`);
}

const readArrow = (store) => flechette.tableFromIPC(readFileSync(getOutputPath(store)));

/** Runs the recipe, and returns the columns that it wrote, by name. No name may be repeatCells, and `move` must be Int32. */
async function runRecipeAndReadOutput(store) {
  runRecipe(store);
  if (FORMATS[store] === "arrow") {
    const { names, children, schema } = readArrow(store);
    expect(names).toEqual([...new Set(names)]);
    expect(schema.fields.at(-1)).toMatchObject({ name: "move", nullable: true, type: { bitWidth: 32, signed: true } });
    return Object.fromEntries(names.map((name, index) => [name, [...children[index]]]));
  }
  // DuckDB reads a second `move` as `move_1`, so a duplicate appears as an extra column.
  const result = await duckDb.runAndReadAll(`FROM '${getOutputPath(store)}'`);
  expect(String(result.columnTypes()[result.columnNames().indexOf("move")])).toBe("INTEGER");
  const toNumber = (cell) => (typeof cell === "bigint" ? Number(cell) : cell);
  return Object.fromEntries(
    result.columnNames().map((name, index) => [name, result.getColumns()[index].map(toNumber)]),
  );
}

const LARGE_POSITIONS = [1_000_001, 18_123_352, 2 ** 31, 2_812_170_748, 2 ** 32 + 239, 9_999_999_999, 1e10];
const commandOutput = runProgram(
  directory,
  "node",
  join(INSTALLED, "dist/cli.cjs"),
  "substring",
  ...LARGE_POSITIONS.map(String),
);

/** The rows of the page's table of answers. */
const DOCUMENTED_ROWS = Array.from(PAGE.matchAll(/^\| (\d+|null) \| (−?\d+|null) \|/gm), (cells) =>
  cells.slice(1).map((cell) => JSON.parse(cell.replace("−", "-"))),
);

const [n, move] = [
  [239, null, 566],
  [9, null, 66],
];

describe.each(STORES)("the recipe for %s", (store) => {
  test("is one block, under one line that installs all that it imports", () => {
    expect(extractCodeBlocks(getSection(store), "ts")).toHaveLength(1);
    const imported = Array.from(getRecipe(store).matchAll(/ from "(?!node:|winning-move)(.+)";/g), ([, name]) => name);
    expect(getSection(store).match(/npm install [^`]+/g)).toEqual([`npm install ${imported.join(" ")}`]);
  });

  test("answers as the page shows, and up to 10¹⁰ as the command does", async () => {
    expect(DOCUMENTED_ROWS).toHaveLength(5);
    await writeInput(store, { n: [...DOCUMENTED_ROWS.map(([position]) => position), ...LARGE_POSITIONS, 1e10 + 1] });
    const large = commandOutput.trim().split("\n").map(Number);
    expect((await runRecipeAndReadOutput(store)).move).toEqual([
      ...DOCUMENTED_ROWS.map(([, shown]) => shown),
      ...large,
      null,
    ]);
  });

  test("replaces the answers in its own output", async () => {
    await writeInput(store, { n });
    runRecipe(store);
    copyFileSync(getOutputPath(store), getInputPath(store));
    expect(await runRecipeAndReadOutput(store)).toEqual({ n, move });
  });

  test.each([
    ["of text, which comes first", { move: ["a", "b", "c"], n, moves: [1, 2, 3] }],
    ["of numbers, between other columns", { n, move: [7, 7, 7], remove: ["a", "b", "c"] }],
  ])("replaces a move %s", async (_, columns) => {
    await writeInput(store, columns);
    expect(await runRecipeAndReadOutput(store)).toEqual({ ...columns, move });
  });
});

test("DuckDB, which ignores case, replaces a MOVE", async () => {
  await writeInput("DuckDB", { MOVE: [7, 7, 7], n });
  expect(await runRecipeAndReadOutput("DuckDB")).toEqual({ n, move });
});

/** Every seventh row is null. */
const getPosition = (row) => (row % 7 === 0 ? null : 1 + ((row * 199) % 1e6));

/** A table of one Int32 column, in batches of these lengths. Each has buffers of its own, as in a file from any other tool. */
function createBatchedTable(lengths) {
  const { Field, Int32, makeData, RecordBatch, Schema, Table } = arrow;
  const type = new Int32();
  let row = 0;
  const batches = lengths.map((length) => {
    const cells = makeData({ type, data: new Int32Array(length) });
    for (let index = 0; index < length; index++) {
      const position = getPosition(row++);
      if (position === null) cells.setValid(index, false);
      else cells.values[index] = position;
    }
    return new RecordBatch({ n: cells });
  });
  return new Table(new Schema([new Field("n", type, true)]), batches);
}

const game = new TakeSubstringGame();
const getExpectedAnswer = (row) => getPosition(row) && game.winningMove(getPosition(row));

describe.each(["Arrow"])("the recipe for %s", (store) => {
  test.each([
    ["no batches", []],
    ["one empty batch", [0]],
    ["empty batches among others", [0, 5, 0, 0, 1, 64, 9, 0]],
  ])("reads a file with %s", async (_, lengths) => {
    const table = createBatchedTable(lengths);
    writeArrow(store, table);
    const rows = [...Array(table.numRows).keys()];
    expect(await runRecipeAndReadOutput(store)).toEqual({
      n: rows.map(getPosition),
      move: rows.map(getExpectedAnswer),
    });
  });

  test.each([1e6])("writes little over 8 bytes a row, for %i rows with nulls in batches of 2,048", (rowCount) => {
    writeArrow(store, createBatchedTable(Array(Math.ceil(rowCount / 2048)).fill(2048)));
    runRecipe(store);
    expect(statSync(getOutputPath(store)).size / rowCount).toBeLessThan(8.5);
    const moves = readArrow(store).getChild("move");
    const sample = Array.from({ length: 10_000 }, (_, index) => rowCount - 1 - index * (rowCount / 10_000 - 1));
    expectSameElements(
      sample.map((row) => moves.at(row)),
      sample.map(getExpectedAnswer),
    );
  });

  // Written by pandas 3.0:
  // DataFrame({"move": "old", "n": [239, None, 566] * 100, "player": Categorical(["Ann", "Bo"] * 150)}).to_feather(path)
  test("reads pandas' LZ4, and renames the old move column in pandas' metadata", async () => {
    copyFileSync(join(import.meta.dirname, "files/pandas.feather"), getInputPath(store));
    expect(() => flechette.tableFromIPC(readFileSync(getInputPath(store)))).toThrow(/LZ4/);
    const repeatCells = (cells) => Array.from({ length: 300 }, (_, row) => cells[row % cells.length]);
    expect(await runRecipeAndReadOutput(store)).toEqual({
      n: repeatCells(n),
      player: repeatCells(["Ann", "Bo"]),
      move: repeatCells(move),
    });
    const { columns } = JSON.parse(readArrow(store).schema.metadata.get("pandas"));
    expect(columns.map((column) => column.field_name)).toEqual(["old move", "n", "player"]);
  });
});

/** Copies a fixture to the input path of the recipe for its format, and returns that recipe's name. */
function loadFixture(file) {
  const store = STORES.find((name) => file.endsWith(FORMATS[name]));
  copyFileSync(join(import.meta.dirname, "files", file), getInputPath(store));
  return store;
}

test.each(["pandas-lz4.arrow", "pandas-zstd.arrow", "polars-lz4.arrow"])("%s is decompressed", async (file) => {
  const id = Array.from({ length: 300 }, (_, row) => row + 1);
  const repeatCells = (cells) => id.map((_, row) => cells[row % 3]);
  expect(await runRecipeAndReadOutput(loadFixture(file))).toEqual({ id, n: repeatCells(n), move: repeatCells(move) });
});

test("the index that pandas stores only in a Parquet file's metadata is kept", async () => {
  runRecipe(loadFixture("pandas-range-index.parquet"));
  const result = await duckDb.runAndReadAll(
    `SELECT decode(value) FROM parquet_kv_metadata('${getOutputPath("DuckDB")}') WHERE key = 'pandas'`,
  );
  expect(JSON.parse(result.getRows()[0][0]).index_columns).toMatchObject([{ kind: "range", start: 2020, stop: 2023 }]);
});

test.each([
  ["duplicate-names.arrow", "id"],
  ["run-end-encoded.arrow", "ree"],
  ["int128.arrow", "i128"],
  ["duplicate-names.parquet", "id"],
  ["decimal256.parquet", "dec256"],
  ["time32.parquet", "t32s"],
])("%s is rejected with an error that names %s, and no output file", (file, column) => {
  const store = loadFixture(file);
  expect(() => runRecipe(store)).toThrow(`Error: Cannot copy column "${column}"`);
  expect(existsSync(getOutputPath(store))).toBe(false);
});

/** Runs the recipe, and compares its input and output with Polars, which neither recipe uses. */
function expectColumnsCopied(store) {
  runRecipe(store);
  const readFrame = store === "Arrow" ? pl.readIPC : pl.readParquet;
  const [input, output] = [getInputPath(store), getOutputPath(store)].map((path) => readFrame(readFileSync(path)));
  expect(output.columns).toEqual([...input.columns, "move"]);
  expect([...output.getColumn("move")]).toEqual(move);
  for (const name of input.columns) {
    // The printed frame includes the column's type.
    expect(String(output.select(name))).toBe(String(input.select(name)));
    expect(output.select(name).frameEqual(input.select(name), true), name).toBe(true);
  }
}

// Each has text, binary, categoricals, dates, times, timestamps with and without a time zone, durations, decimals, lists and structs.
test.each(["pandas-types.arrow", "pandas-types.parquet", "polars-types.arrow", "polars-types.parquet"])(
  "the other columns of %s are copied unchanged",
  (file) => expectColumnsCopied(loadFixture(file)),
);

test("the other columns of a file from DuckDB are copied unchanged", async () => {
  await duckDb.run(`COPY (SELECT n, 'é' AS text, 'b'::ENUM('a', 'b') AS category, DATE '2020-01-02' AS date, TIME '03:04:05.678901' AS time,
    TIMESTAMPTZ '2020-01-02 03:04:05+01' AS zoned, 1.25::DECIMAL(30, 2) AS decimal, [n, 1] AS list, {a: n, b: 'x'} AS struct
    FROM unnest([239, NULL, 566]) AS t(n)) TO '${getInputPath("DuckDB")}'`);
  expectColumnsCopied("DuckDB");
});
