// The contract for a column store's column: a batch has the same outcome as for `[...column]`, and does not modify it.

import { describe, expect, test } from "vitest";
import { CountGame, TakeSubstringGame } from "winning-move";
import { BACKENDS, CHUNK_ROWS, expectSameElements, fc } from "./checks";

const createSubstringBatch = (method, options) => (column, invalidAnswer, out) =>
  new TakeSubstringGame({ ...options, invalidAnswer })[method](column, out);
const createCountBatch = (method, backend, getColumns) => (column, invalidAnswer, out) =>
  new CountGame({ backend, invalidAnswer })[method](...getColumns(column), out);

const BATCHES = BACKENDS.flatMap((backend) => [
  ...["winningMove", "grundy", "strongestMove", "turnsLeft"].map((name) =>
    createSubstringBatch(`${name}Batch`, { backend }),
  ),
  createSubstringBatch("winningMoveBatch", { backend, misere: true, limit: 2e6 }),
  createCountBatch("howManyBatch", backend, (column) => [column, 1000, 7]),
  createCountBatch("grundyBatch", backend, (column) => [6, column, 5]),
  createCountBatch("strongestMoveBatch", backend, (column) => [6, 2 ** 40, column]),
  createCountBatch("howManyBatch", backend, (column) => [column, column, column]),
  // Its answers are a Float64Array, so it takes no `out` here.
  (column, invalidAnswer) => createCountBatch("turnsLeftBatch", backend, (rows) => [6, rows, 1])(column, invalidAnswer),
]);

const EDGE_VALUES = [
  0,
  -1,
  1.5,
  Number.NaN,
  1e6,
  1e6 + 1,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32 + 5,
  2 ** 53,
  2 ** 60 + 2 ** 10,
];

/** Valid cells that every type can represent, mixed with nulls and a few edge values. */
const cellsArbitrary = fc
  .record({
    length: fc.oneof(fc.nat(40), fc.nat(40), fc.integer({ min: CHUNK_ROWS - 9, max: 2 * CHUNK_ROWS + 9 })),
    overrides: fc.array(fc.tuple(fc.nat(), fc.oneof(fc.constant(null), fc.constantFrom(null, ...EDGE_VALUES))), {
      maxLength: 3,
    }),
    nullInterval: fc.constantFrom(0, 0, 0, 1, 3, 101),
  })
  .map(({ length, overrides, nullInterval }) => {
    const rows = Array.from({ length }, (_, row) =>
      row % nullInterval === nullInterval - 1 ? null : 5 + ((row * 37) % 120),
    );
    for (const [row, cell] of overrides) if (length > 0) rows[row % length] = cell;
    return rows;
  });

/** Generates columns of up to three chunks. Each chunk may be sliced, and so may their concatenation. */
export function createColumnArbitrary({ types, createColumn, slice, concat }) {
  const trims = fc.oneof(fc.constant([0, 0]), fc.tuple(fc.nat(19), fc.nat(19)));
  const trimColumn = (column, [front, back]) => {
    const start = Math.min(front, column.length);
    return front + back === 0 ? column : slice(column, start, Math.max(start, column.length - back));
  };
  const chunks = fc.array(fc.tuple(cellsArbitrary, trims), { minLength: 1, maxLength: 3 });
  return fc.tuple(fc.constantFrom(...Object.keys(types)), chunks, trims).map(([type, parts, outerTrims]) => {
    const joined = parts
      .map(([rows, chunkTrims]) => trimColumn(createColumn(rows, types[type]), chunkTrims))
      .reduce(concat);
    return trimColumn(joined, outerTrims);
  });
}

function captureOutcome(run) {
  try {
    return { answers: run() };
  } catch ({ name, message, index }) {
    return { answers: [], error: { name, message, index } };
  }
}

function expectSameOutcome(actual, expected) {
  expect(actual.error).toEqual(expected.error);
  expectSameElements(actual.answers, expected.answers);
}

const batchArbitrary = fc.constantFrom(...BATCHES);
const invalidAnswerArbitrary = fc.constantFrom(undefined, -2);

function expectSameAsIterated(column, batch, invalidAnswer, hasOut, listCells = (rows) => [...rows]) {
  const formatCells = () => listCells(column).map(String);
  const before = formatCells();
  const [actual, expected] = [column, listCells(column)].map((rows) => {
    const out = hasOut ? new Int32Array(column.length).fill(7) : undefined;
    const outcome = captureOutcome(() => batch(rows, invalidAnswer, out));
    if (out && outcome.error) expect(out.every((value) => value === 7)).toBe(true);
    // This would write to the column, had its storage been kept as a pooled buffer.
    BATCHES[0](Array(column.length).fill(566));
    return outcome;
  });
  expectSameOutcome(actual, expected);
  expectSameElements(formatCells(), before);
}

/** `listCells` replaces the column's iterator, if that can throw. */
export async function checkSameAsIterated(columns, numRuns, listCells = undefined) {
  const property = fc.property(
    columns,
    batchArbitrary,
    invalidAnswerArbitrary,
    fc.boolean(),
    fc.constant(listCells),
    expectSameAsIterated,
  );
  await fc.assert(property, { numRuns, endOnFailure: true });
}

export function expectTemporalError(column) {
  const error = { name: "TypeError", message: expect.stringContaining("dates, times or durations") };
  for (const batch of BATCHES) {
    for (const invalidAnswer of [undefined, -2])
      expect(captureOutcome(() => batch(column, invalidAnswer)).error).toMatchObject(error);
  }
}

/** Converts `cell` to an element of a 64-bit integer column. */
const toBigInt = (cell) => BigInt(Math.trunc(cell || 0));

/** The slot of each null holds a valid position, so that only the validity bitmap marks it. */
export function createArrowVector(arrow, rows, type) {
  const slots = rows.map((cell) => cell ?? 99);
  const vector = arrow.vectorFromArray(type.bitWidth === 64 ? slots.map(toBigInt) : slots, type);
  for (const [row, cell] of rows.entries()) if (cell === null) vector.set(row, null);
  return vector;
}

export const NUMBER_TYPES = ["Int", "Uint"]
  .flatMap((prefix) => [8, 16, 32, 64].map((bits) => `${prefix}${bits}`))
  .concat("Float32", "Float64");

export const createArrowTypes = (arrow, names) => Object.fromEntries(names.map((name) => [name, new arrow[name]()]));

export function describeArrow(name, arrow) {
  const { Float16, Float64, Int32, Int64, makeData, makeVector, Table, vectorFromArray } = arrow;

  const createColumn = (rows, type) => createArrowVector(arrow, rows, type);
  const store = {
    createColumn,
    slice: (vector, start, end) => vector.slice(start, end),
    concat: (a, b) => a.concat(b),
  };

  describe(name, () => {
    test("a column of integers or floats has the same answers as its iterated elements", async () => {
      await checkSameAsIterated(createColumnArbitrary({ ...store, types: createArrowTypes(arrow, NUMBER_TYPES) }), 400);
    });

    test("a column of any other type has the same answers as its iterated elements", async () => {
      const types = createArrowTypes(arrow, ["Float16", "Bool", "Utf8", "Null"]);
      types.Dictionary = new arrow.Dictionary(new Float64(), new Int32());
      const toSmallInteger = (cell) => (cell === null ? null : Math.trunc(cell) % 1000 || 0);
      const createOtherColumn = (rows, type) => vectorFromArray(rows.slice(0, 50).map(toSmallInteger), type);
      await checkSameAsIterated(createColumnArbitrary({ ...store, types, createColumn: createOtherColumn }), 150);
    });

    test("a column of dates, times, timestamps or durations is a TypeError, however it is encoded", () => {
      const types = createArrowTypes(arrow, ["DateDay", "DateMillisecond", "TimeSecond", "TimestampMillisecond"]);
      for (const type of Object.values(types)) expectTemporalError(vectorFromArray([239, null], type));
      expectTemporalError(vectorFromArray([239n], new arrow.DurationSecond()));
      expectTemporalError(vectorFromArray([239], new arrow.Dictionary(types.TimeSecond, new Int32())));
      expectTemporalError(createColumn([239], new Int32()).concat(vectorFromArray([239], types.TimeSecond)));
    });

    test.each(NUMBER_TYPES)("%s is not iterated", (type) => {
      const vector = createColumn([1, 39, null], new arrow[type]())
        .concat(createColumn([17], new arrow[type]()))
        .slice(1, 4);
      const { prototype } = arrow.Vector;
      const iterator = prototype[Symbol.iterator];
      prototype[Symbol.iterator] = () => expect.unreachable();
      try {
        expect([...BATCHES[0](vector, -2)]).toEqual([...BATCHES[0]([39, null, 17], -2)]);
      } finally {
        prototype[Symbol.iterator] = iterator;
      }
    });

    test("an out that is or overlaps the storage gets the answers for the column's original values", async () => {
      const layoutArbitrary = fc.record({
        type: fc.constantFrom(new Int32(), new Int64(), new Float64()),
        shift: fc.constantFrom(0, 0, 1, -1, 5000, -5000),
        isShared: globalThis.SharedArrayBuffer ? fc.boolean() : fc.constant(false),
      });
      const property = fc.property(
        cellsArbitrary,
        layoutArbitrary,
        batchArbitrary,
        invalidAnswerArbitrary,
        (rows, layout, batch, invalidAnswer) => {
          const [{ values, nullBitmap, length }] = createColumn(rows, layout.type).data;
          const margin = 5000 * 4;
          const buffer = new (layout.isShared ? SharedArrayBuffer : ArrayBuffer)(2 * margin + 9 * length + 8);
          // The bitmap lies just after the values, where `out` may reach it.
          const data = new values.constructor(buffer, margin, length);
          data.set(values.subarray(0, length));
          const bitmap = new Uint8Array(buffer, margin + data.byteLength, Math.ceil(length / 8)).fill(255);
          bitmap.set(nullBitmap?.subarray(0, bitmap.length) ?? []);
          const vector = makeVector(makeData({ type: layout.type, data, nullBitmap: bitmap, length }));
          // A clone of a shared buffer is a second handle on the same memory.
          const out = new Int32Array(
            layout.isShared ? structuredClone(buffer) : buffer,
            margin + 4 * layout.shift,
            length,
          );
          const expected = captureOutcome(() => batch([...vector], invalidAnswer));
          expectSameOutcome(
            captureOutcome(() => batch(vector, invalidAnswer, out)),
            expected,
          );
        },
      );
      await fc.assert(property, { numRuns: 300, endOnFailure: true });
    });

    test("a vector whose storage does not determine its elements is iterated", () => {
      const int32Vector = createColumn([239, null, 566], new Int32());
      class Doubled extends arrow.Vector {
        *[Symbol.iterator]() {
          for (const cell of new arrow.Vector(this.data)) yield cell && 2 * cell;
        }
      }
      const irregularVectors = [
        new Doubled(int32Vector.data),
        int32Vector.concat(createColumn([17.5, 17], new Float64())),
        createColumn([239], new arrow.Uint16()).concat(vectorFromArray([239], new Float16())),
        new Table({ short: makeVector(Int32Array.of(239)), int32Vector }).getChild("short"),
        makeVector(makeData({ type: new Int32(), data: Int32Array.of(239), nullBitmap: [], nullCount: 1 })),
      ];
      for (const vector of irregularVectors) expectSameAsIterated(vector, BATCHES[0], -2, false);
    });

    test("the error names the first invalid row, in any column", () => {
      const [maxAdds, goals] = [
        createColumn([3, 3, 3, null], new Int32()),
        createColumn([20, 20, null, 20], new Int64()),
      ];
      const getError = (nexts) => captureOutcome(() => new CountGame().howManyBatch(maxAdds, goals, nexts)).error;
      expect(getError([1, 1, 1, 1])).toMatchObject({ index: 2, message: expect.stringMatching(/^goal.*null$/) });
      expect(getError([1, 21, 1, 1])).toMatchObject({ index: 1, message: expect.stringMatching(/^next.*21$/) });
      expect([...new CountGame({ invalidAnswer: -2 }).howManyBatch(maxAdds, goals, [10, 21, 1, 1])]).toEqual([
        3, -2, -2, -2,
      ]);
    });
  });
}
