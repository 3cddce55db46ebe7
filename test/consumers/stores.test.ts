// Polars columns. Arrow and Flechette are in test/batch/.

import pl from "nodejs-polars";
import { describe, expect, test, vi } from "vitest";
import { CountGame, TakeSubstringGame } from "winning-move";
import { catchError } from "../support/checks";
import { checkSameAsIterated, createColumnArbitrary, expectTemporalError, NUMBER_TYPES } from "../support/stores";

describe("Polars", () => {
  const getPolarsTypes = (names) => Object.fromEntries(names.map((name) => [name, pl[name.replace("Uint", "UInt")]]));
  const store = {
    // A cell that the type cannot hold becomes a null.
    createColumn: (rows, type) => pl.Series("n", rows, pl.Float64).cast(type, false),
    slice: (series, start, end) => series.slice(start, end - start),
    concat: (a, b) => pl.concat([a.toFrame(), b.toFrame()], { rechunk: false, how: "vertical" }).getColumn("n"),
  };
  const game = new TakeSubstringGame({ invalidAnswer: -2 });

  test("a column of integers or floats has the same answers as its iterated elements", async () => {
    expect(store.concat(store.createColumn([1], pl.Int8), store.createColumn([2], pl.Int8)).nChunks()).toBe(2);
    await checkSameAsIterated(createColumnArbitrary({ ...store, types: getPolarsTypes(NUMBER_TYPES) }), 300);
  });

  test("a column of any other type has the same answers as its iterated elements", async () => {
    const types = getPolarsTypes(["Bool", "Utf8"]);
    const createColumn = (rows, type) => store.createColumn(rows.slice(0, 50), pl.Int16).cast(pl.Int32).cast(type);
    await checkSameAsIterated(createColumnArbitrary({ ...store, types, createColumn }), 100);
  });

  test.each([pl.Date, pl.Time, pl.Datetime("ms"), pl.Duration("ms")])("a column of %s is a TypeError", (type) => {
    expectTemporalError(store.createColumn([239, null], pl.Int64).cast(type));
  });

  test.each(Object.entries(getPolarsTypes(NUMBER_TYPES)))("%s is not iterated", (_, type) => {
    const series = store.createColumn([17, null], type);
    const getCell = vi.spyOn(series._s, "getIdx");
    expect([...game.winningMoveBatch(series)]).toEqual([...game.winningMoveBatch([17, null])]);
    expect(getCell).not.toHaveBeenCalled();
    expect([...series]).toHaveLength(getCell.mock.calls.length);
  });

  const createCastColumn = (type) =>
    pl
      .SQLContext({ rows: pl.DataFrame({ n: [null, 239] }) })
      .execute(`SELECT n::${type} AS n FROM rows`, { eager: true })
      .getColumn("n");

  test("an Int128 is iterated, without reading its dtype, which makes Polars panic", () => {
    const series = createCastColumn("HUGEINT");
    const dtype = vi.spyOn(series._s, "dtype", "get");
    expect([...game.winningMoveBatch(series)]).toEqual([-2, 9]);
    expect(dtype).not.toHaveBeenCalled();
  });

  test("a list column is rejected, even if its name resembles an integer type", () => {
    const lists = pl.Series("[i32]\n[\n]", [[239], [566]], pl.List(pl.Int32));
    expect(() => game.winningMoveBatch(lists)).toThrow(/row 0.*cast the column/);
  });

  test("a CSV column that one NA has made text is a TypeError, and is read once NA is a null", () => {
    const readColumn = (options) => pl.readCSV(Buffer.from("n\n239\nNA\n566\n"), options).getColumn("n");
    expect(() => game.winningMoveBatch(readColumn())).toThrow(/row 0.*"239".*cast the column/);
    expect([...game.winningMoveBatch(readColumn({ nullValues: "NA" }))]).toEqual([9, -2, 66]);
  });

  test("a decimal is the documented TypeError", () => {
    const decimals = createCastColumn("DECIMAL(9, 2)");
    for (const batch of [() => game.winningMoveBatch(decimals), () => new CountGame().howManyBatch(3, decimals, 1)]) {
      const error = catchError(batch);
      expect(error).toBeInstanceOf(TypeError);
      expect(error).toMatchObject({ index: 1, message: expect.stringMatching(/row 1.*Decimal.*cast the column/) });
    }
  });
});
