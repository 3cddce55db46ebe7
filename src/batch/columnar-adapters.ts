// Adapters for the columns of Arrow, Flechette and Polars. Their iterators make a call for each cell and take far longer
// than the batch, so a column of integers or floats is read from its storage. Any other column is iterated.

import { createColumnTypeError, getErrorMessage } from "../validation/errors.js";
import { getTypedArrayName, getView, type TypedArray } from "../validation/typed-arrays.js";
import type { ColumnStorage } from "./chunked-column.js";

/** Arrow's `Data`. Slicing cuts `values` but not `nullBitmap`, in which row r is bit `offset + r`. A clear bit is a null. */
interface ArrowChunk {
  type: DataType;
  length: number;
  values: TypedArray;
  nullCount: number;
  nullBitmap: Uint8Array;
  offset: number;
}

/** Flechette's `Batch`. It is never sliced, and so has no offset. */
type FlechetteChunk = Omit<ArrowChunk, "nullBitmap" | "offset"> & { validity: Uint8Array };

/** Arrow's `Vector`, or Flechette's `Column`. */
interface ChunkedColumn<Chunk> {
  type: DataType;
  length: number;
  data: Chunk[];
}

interface PolarsSeries {
  length: number;
  slice(start: number, length: number): PolarsSeries;
  nullCount(): number;
  fillNull(strategy: "zero"): PolarsSeries;
  toTypedArray(): TypedArray;
  getIndex(row: number): unknown;
}

/** An Arrow or Flechette data type. Dictionary and run-end encodings wrap the type of the values. */
interface DataType {
  typeId: number;
  dictionary?: DataType;
  children?: { type: DataType }[] | null;
}

const ARROW_TAGS: unknown[] = ["IntVector<Int>", "FloatVector<Float>"];
const FLECHETTE_TAG = "Column";
/** Type ids of the Arrow format. Other types, such as dictionaries, do not store their values directly. */
const INTEGER_TYPE_ID = 2;
const FLOAT_TYPE_ID = 3;
/** Date, Time, Timestamp, Interval and Duration */
const TEMPORAL_TYPE_IDS = [8, 9, 10, 11, 18];

/**
 * Returns the type in the printed form of an empty Series: `Series: 'n' [i64]`, and then `[ ]`. Reading `dtype` would be
 * simpler, but it panics for an Int128, and prints to standard error. So does `toTypedArray` for a non-numeric type.
 */
const getPolarsTypeName = (series: PolarsSeries): string =>
  /' \[(.*)\]\s*\[\s*\]$/.exec(series.slice(0, 0).toString())?.[1] ?? "";

const getTag = (column: object): unknown => (column as Record<symbol, unknown>)[Symbol.toStringTag];

/** Polars defines `Symbol.toStringTag` as a method, where the language expects a string. */
function isPolarsSeries(column: object): column is PolarsSeries {
  const tag = getTag(column);
  return typeof tag === "function" && tag.call(column) === "Series";
}

/** Each library defines the iterator on the same prototype as the tag. Any other, such as a subclass's, may yield anything. */
function hasLibraryIterator(column: object): boolean {
  let owner: object | null = column;
  while (owner && !Object.hasOwn(owner, Symbol.iterator)) owner = Object.getPrototypeOf(owner);
  return owner !== null && Object.hasOwn(owner, Symbol.toStringTag);
}

/** A table pads a short column with nulls that have no elements, and `concat` joins chunks of different types. */
function isFullyStored(chunk: ArrowChunk, typeId: number, arrayType: string): boolean {
  const { type, length, values, nullCount, nullBitmap, offset } = chunk;
  const hasEveryElement = type?.typeId === typeId && getTypedArrayName(values) === arrayType && values.length >= length;
  return hasEveryElement && (nullCount === 0 || nullBitmap?.length * 8 >= offset + length);
}

/** Appends the chunk's null rows to `nullRows`. `firstRow` is the index of the chunk's first row in its column. */
function listNullRows({ nullBitmap, offset, length }: ArrowChunk, firstRow: number, nullRows: number[]): void {
  const end = offset + length;
  for (let byte = offset >>> 3; byte * 8 < end; byte++) {
    // Each iteration clears the lowest set bit of `nullBits`.
    for (let nullBits = ~(nullBitmap[byte] as number) & 0xff; nullBits !== 0; nullBits &= nullBits - 1) {
      const bit = byte * 8 + 31 - Math.clz32(nullBits & -nullBits);
      if (bit >= offset && bit < end) nullRows.push(firstRow + bit - offset);
    }
  }
}

/** Flechette's own `at` throws above 2⁵³, and a memoised Arrow vector's `get` may be out of date. */
function getElement(arrays: TypedArray[], row: number): number | bigint | undefined {
  let index = row;
  for (const array of arrays) {
    if (index < array.length) return array[index];
    index -= array.length;
  }
  return undefined;
}

function getArrowStorage({ type, length, data: chunks }: ChunkedColumn<ArrowChunk>): ColumnStorage | undefined {
  const typeId = type?.typeId;
  const arrayType = getTypedArrayName(chunks[0]?.values);
  // A Float16 is stored as its bits, in a Uint16Array.
  const storesValuesDirectly =
    typeId === FLOAT_TYPE_ID ? arrayType.startsWith("Float") : typeId === INTEGER_TYPE_ID && arrayType !== "";
  if (!storesValuesDirectly || !chunks.every((chunk) => isFullyStored(chunk, typeId, arrayType))) return undefined;

  const nullRows: number[] = [];
  let rowCount = 0;
  for (const chunk of chunks) {
    if (chunk.nullCount !== 0) listNullRows(chunk, rowCount, nullRows);
    rowCount += chunk.length;
  }
  if (rowCount !== length) return undefined;
  const arrays = chunks.map((chunk) => getView(chunk.values, 0, chunk.length));
  return { arrays, nullRows, getCell: (row) => (nullRows.includes(row) ? null : getElement(arrays, row)) };
}

function getFlechetteStorage({ type, length, data }: ChunkedColumn<FlechetteChunk>): ColumnStorage | undefined {
  // The tag "Column" is generic, so `data` may be another library's, and hold anything.
  return getArrowStorage({
    type,
    length,
    data: data.map((chunk) => ({ ...chunk, nullBitmap: chunk?.validity, offset: 0 })),
  });
}

/** Polars exposes no memory, so this is a copy. Its nulls become 0, which is invalid anyway, so `nullRows` is empty. */
function getPolarsStorage(series: PolarsSeries): ColumnStorage | undefined {
  if (!/^([iu](8|16|32|64)|f32|f64)$/.test(getPolarsTypeName(series))) return undefined;
  const numbers = (series.nullCount() > 0 ? series.fillNull("zero") : series).toTypedArray();
  if (!getTypedArrayName(numbers) || numbers.length !== series.length) return undefined;
  return { arrays: [numbers], nullRows: [], getCell: (row) => series.getIndex(row) };
}

/** Returns undefined unless `column` certainly belongs to one of these libraries, and holds integers or floats. */
export function getStorage(column: object): ColumnStorage | undefined {
  if (!hasLibraryIterator(column)) return undefined;
  if (isPolarsSeries(column)) return getPolarsStorage(column);
  if (!Array.isArray((column as ChunkedColumn<unknown>).data)) return undefined;
  const tag = getTag(column);
  if (tag === FLECHETTE_TAG) return getFlechetteStorage(column as ChunkedColumn<FlechetteChunk>);
  return ARROW_TAGS.includes(tag) ? getArrowStorage(column as ChunkedColumn<ArrowChunk>) : undefined;
}

function isTemporal(type: DataType | undefined): boolean {
  return (
    !!type && (TEMPORAL_TYPE_IDS.includes(type.typeId) || isTemporal(type.dictionary ?? type.children?.at(-1)?.type))
  );
}

/** These libraries iterate dates, times and durations as plain numbers, which would be answered as positions. */
export function checkNotTemporal(name: string, column: object): void {
  const { data: chunks } = column as ChunkedColumn<ArrowChunk>;
  const hasTemporalType = isPolarsSeries(column)
    ? /^(date|time|duration)/.test(getPolarsTypeName(column))
    : Array.isArray(chunks) && [column as ArrowChunk, ...chunks].some((typed) => isTemporal(typed?.type));
  if (hasTemporalType) throw createColumnTypeError(0, `${name} holds dates, times or durations`);
}

/** Returns what to throw for an `error` from the column's iterator. Polars throws at a cell that JS cannot represent, such as a decimal. */
export function wrapIterationError(name: string, column: object, row: number, error: unknown): unknown {
  if (!isPolarsSeries(column)) return error;
  return createColumnTypeError(
    row,
    `${name} in row ${row} must be a number, but Polars cannot read it (${getErrorMessage(error)})`,
  );
}
