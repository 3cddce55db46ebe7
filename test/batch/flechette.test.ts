import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import { expect, test, vi } from "vitest";
import { CountGame, TakeSubstringGame } from "winning-move";
import { catchError, fc } from "../support/checks";
import {
  checkSameAsIterated,
  createArrowTypes,
  createArrowVector,
  createColumnArbitrary,
  expectTemporalError,
  NUMBER_TYPES,
} from "../support/stores";

const { Column, columnFromArray } = flechette;
const game = new TakeSubstringGame({ invalidAnswer: -2 });

/** A Flechette column cannot be sliced. */
const store = { slice: (column) => column, concat: (a, b) => new Column([...a.data, ...b.data], a.type) };

/** Uses Arrow's IPC writer, so that the slot of each null holds a valid position. */
function createDecodedColumn(rows, type, options) {
  const table = new arrow.Table({ n: createArrowVector(arrow, [...rows, 1], type) });
  return flechette.tableFromIPC(arrow.tableToIPC(table), options).getChild("n");
}

/** Returns the column's cells, with the stored bigint for each one at which its iterator throws. */
function listCells(column) {
  const getCell = (batch, row) => {
    try {
      return batch.at(row);
    } catch {
      return batch.values[row];
    }
  };
  return column.data.flatMap((batch) => Array.from({ length: batch.length }, (_, row) => getCell(batch, row)));
}

test.each([false, true])(
  "a column of integers or floats has the same answers as its iterated elements (useBigInt: %s)",
  async (useBigInt) => {
    const createColumn = (rows, type) => createDecodedColumn(rows, type, { useBigInt });
    await checkSameAsIterated(
      createColumnArbitrary({ ...store, types: createArrowTypes(arrow, NUMBER_TYPES), createColumn }),
      150,
      listCells,
    );
  },
);

const { field, int32, utf8 } = flechette;
const createType = (name) => Reflect.get(flechette, name)();
const toList = (n) => [n];
const toBytes = (n) => Uint8Array.of(n);

/** Each type that is not read from its storage, and a function that converts a small integer to its cell. */
const OTHER_TYPES = [
  ...["float16", "nullType", "bool"].map((name) => [createType(name)]),
  ...[32, 64, 128, 256].map((bits) => [flechette.decimal(9, 2, bits)]),
  [flechette.dictionary(int32())],
  [flechette.runEndEncoded(int32(), int32())],
  ...Object.values(flechette.UnionMode).map((mode) => [flechette.union(mode, [int32()], [0], () => 0)]),
  ...[utf8(), flechette.largeUtf8(), flechette.dictionary(utf8())].map((type) => [type, String]),
  ...[flechette.binary(), flechette.largeBinary(), flechette.fixedSizeBinary(1)].map((type) => [type, toBytes]),
  ...[flechette.list(int32()), flechette.largeList(int32()), flechette.fixedSizeList(int32(), 1)].map((type) => [
    type,
    toList,
  ]),
  [flechette.struct([field("n", int32())]), (n) => ({ n })],
  [flechette.map(int32(), int32()), (n) => new Map([[n, n]])],
];

test.each(OTHER_TYPES)(
  "a column of type %j has the same answers as its iterated elements",
  async (type, toCell = Number) => {
    const rows = fc.array(fc.option(fc.integer({ min: 0, max: 999 }).map(toCell)), { minLength: 1, maxLength: 20 });
    const options = fc.record({
      useBigInt: fc.boolean(),
      useDate: fc.boolean(),
      useDecimalInt: fc.boolean(),
      maxBatchRows: fc.constantFrom(7, 100),
    });
    await checkSameAsIterated(
      fc.tuple(rows, options).map(([cells, columnOptions]) => columnFromArray(cells, type, columnOptions)),
      20,
    );
  },
);

test.each([
  ...["dateDay", "dateMillisecond", "duration", "timestamp"].map(createType),
  ...["Second", "Millisecond", "Microsecond", "Nanosecond"].map((unit) => createType(`time${unit}`)),
  flechette.interval(flechette.IntervalUnit.YEAR_MONTH),
  flechette.dictionary(flechette.timeSecond()),
  flechette.runEndEncoded(int32(), flechette.timeSecond()),
])("a column of the temporal type %j is a TypeError", (type) => {
  expectTemporalError(columnFromArray([239, null, 566], type));
});

test.each(NUMBER_TYPES)("%s is not iterated", (name) => {
  const column = columnFromArray([39, null, 17], createType(name.toLowerCase()), { maxBatchRows: 2 });
  const iterate = vi.spyOn(Column.prototype, Symbol.iterator);
  try {
    expect([...game.winningMoveBatch(column)]).toEqual([...game.winningMoveBatch([39, null, 17])]);
    expect(iterate).not.toHaveBeenCalled();
    expect([[...column], iterate.mock.calls.length]).toEqual([[39, null, 17], 1]);
  } finally {
    iterate.mockRestore();
  }
});

test("a cell at which the iterator throws is an invalid row", () => {
  const column = columnFromArray(BigInt64Array.of(239n, 2n ** 53n + 1n));
  expect(() => [...column]).toThrow("BigInt");
  expect([...game.winningMoveBatch(column)]).toEqual([9, -2]);
  const error = catchError(() => new CountGame().howManyBatch(3, column, 1));
  expect(error).toMatchObject({ name: "RangeError", index: 1, message: expect.stringMatching(/9007199254740993$/) });
});

test("another library's Column is iterated", () => {
  class Other {
    data = [null, 239];
    length = 2;
    get [Symbol.toStringTag]() {
      return "Column";
    }
    [Symbol.iterator]() {
      return this.data.values();
    }
  }
  expect([...game.winningMoveBatch(new Other())]).toEqual([-2, 9]);
});
