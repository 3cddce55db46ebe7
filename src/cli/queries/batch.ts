import type { QueryField } from "./fields.js";

export type NumberColumn = Int32Array | Float64Array;

const MAX_INT32 = 2_147_483_647;
/** The value of every field in a row that gets an empty answer. Both games accept it. */
const PLACEHOLDER = 1;
/** At least what the line codec reads in one call. */
const DEFAULT_CAPACITY = 65_536;

/** The field count of a line in which --append must insert nothing, because it is not a record. */
export const NO_ANSWER_FIELD = -1;

/** Queries that wait for their answers, with one column for each field. Its fixed capacity bounds the memory of a run. */
export class Batch {
  readonly queryFields: readonly QueryField[];
  readonly capacity: number;
  rowCount = 0;
  /** The rows that get an empty answer, ascending. */
  emptyRows: number[] = [];
  /** The largest value that it has ever held. */
  maxValue = 0;
  /** For --append: where each row's record starts in its InputSlice, where its answers go, and how many fields it has. */
  readonly recordStarts: Int32Array;
  readonly answerOffsets: Int32Array;
  readonly fieldCounts: Int32Array;
  /** Int32Arrays, which the library answers fastest, until a value needs more. */
  #columns: NumberColumn[];

  constructor(queryFields: readonly QueryField[], capacity = DEFAULT_CAPACITY) {
    this.queryFields = queryFields;
    this.capacity = capacity;
    this.recordStarts = new Int32Array(capacity);
    this.answerOffsets = new Int32Array(capacity);
    this.fieldCounts = new Int32Array(capacity);
    this.#columns = queryFields.map(() => new Int32Array(capacity));
  }

  get isFull(): boolean {
    return this.rowCount === this.capacity;
  }

  /** Sets a field of the next row, which `commitRow` then adds. `value` must be valid. */
  setValue(fieldIndex: number, value: number): void {
    if (value > this.maxValue) this.#raiseMaxValue(value);
    (this.#columns[fieldIndex] as NumberColumn)[this.rowCount] = value;
  }

  /** Sets the source of the next row. */
  setSource(recordStart: number, answerOffset: number, fieldCount: number): void {
    this.recordStarts[this.rowCount] = recordStart;
    this.answerOffsets[this.rowCount] = answerOffset;
    this.fieldCounts[this.rowCount] = fieldCount;
  }

  commitRow(): void {
    this.rowCount++;
  }

  addEmptyRow(): void {
    for (let index = 0; index < this.queryFields.length; index++) this.setValue(index, PLACEHOLDER);
    this.emptyRows.push(this.rowCount++);
  }

  /** Adds a row for each of `values`, to a batch of one field. */
  addValues(values: Int32Array, maxValue: number): void {
    if (maxValue > this.maxValue) this.#raiseMaxValue(maxValue);
    this.#columns[0]?.set(values, this.rowCount);
    this.rowCount += values.length;
  }

  /** The columns are valid until the next row is set. */
  getColumns(): NumberColumn[] {
    return this.#columns.map((column) => column.subarray(0, this.rowCount));
  }

  clear(): void {
    this.rowCount = 0;
    this.emptyRows = [];
  }

  #raiseMaxValue(value: number): void {
    if (value > MAX_INT32 && this.maxValue <= MAX_INT32)
      this.#columns = this.#columns.map((column) => new Float64Array(column));
    this.maxValue = value;
  }
}
