// Runs every batch of both games. operation.ts defines the steps.

import { CHUNK_ROWS } from "../../assembly/constants.js";
import { attachIndex } from "../validation/errors.js";
import { getResultArray, writeElements } from "../validation/typed-arrays.js";
import { acquireBuffer, MAX_POOLED_LENGTH, releaseBuffer } from "./buffer-pool.js";
import type { Chunk } from "./chunk.js";
import { type AnswerArray, type BatchOperation, type ColumnReader, NO_ROWS, type RowIndices } from "./operation.js";

interface Batch {
  operation: BatchOperation;
  columns: readonly ColumnReader[];
  rowCount: number;
  /** If it is undefined, an invalid row throws. */
  invalidAnswer: number | undefined;
}

type WriteStrategy = (batch: Batch, result: AnswerArray) => void;

/** Returns the answers: in `out[0..rowCount)`, or in a new array if there is no `out`. */
export function runBatch<Answers extends AnswerArray>(
  operation: BatchOperation<Answers>,
  columns: readonly ColumnReader[],
  rowCount: number,
  invalidAnswer: number | undefined,
  out: Answers | undefined,
): Answers {
  const result = getResultArray(operation.ResultClass, rowCount, out);
  const batch = { operation, columns, rowCount, invalidAnswer };
  chooseWriteStrategy(batch, out)(batch, result);
  for (const { pooledBuffer } of columns) if (pooledBuffer) releaseBuffer(pooledBuffer);
  return result;
}

/**
 * A batch that throws must leave `out` unchanged. A chunk can throw only before it is written, so writing directly is
 * safe unless a later chunk can throw. Both other strategies take every chunk past that point before they write to `out`.
 */
function chooseWriteStrategy(batch: Batch, out: AnswerArray | undefined): WriteStrategy {
  const { operation, rowCount, invalidAnswer } = batch;
  const canLaterChunkThrow = rowCount > CHUNK_ROWS && (invalidAnswer === undefined || operation.mayRunOutOfMemory);
  if (!out || !canLaterChunkThrow) return writeDirectly;
  // The size limit bounds the memory of a batch.
  const canStage = operation.prefersStaging && getStagingLength(batch) <= MAX_POOLED_LENGTH;
  return canStage ? writeThroughStagingBuffer : writeAfterValidationPass;
}

function writeDirectly(batch: Batch, result: AnswerArray, isKnownValid = false): void {
  for (let start = 0; start < batch.rowCount; start += CHUNK_ROWS) {
    const invalidRows = prepareChunk(batch, start, isKnownValid);
    const answers = batch.operation.evaluateChunk();
    for (let index = 0; index < invalidRows.length; index++) {
      answers[invalidRows[index] as number] = batch.invalidAnswer as number;
    }
    writeElements(result, answers, start);
  }
}

function writeThroughStagingBuffer(batch: Batch, result: AnswerArray): void {
  const pooledBuffer = acquireBuffer(getStagingLength(batch));
  const stagingBuffer = new batch.operation.ResultClass(pooledBuffer.buffer, 0, batch.rowCount);
  writeDirectly(batch, stagingBuffer);
  writeElements(result, stagingBuffer, 0);
  releaseBuffer(pooledBuffer);
}

function writeAfterValidationPass(batch: Batch, result: AnswerArray): void {
  for (let start = 0; start < batch.rowCount; start += CHUNK_ROWS) prepareChunk(batch, start, false);
  // Without an `invalidAnswer`, that pass would have thrown for any invalid row.
  writeDirectly(batch, result, batch.invalidAnswer === undefined);
}

/** Returns the size of the answers, in the 4-byte elements of a pooled buffer. */
function getStagingLength({ operation, rowCount }: Batch): number {
  return (rowCount * operation.ResultClass.BYTES_PER_ELEMENT) / 4;
}

/** Runs the steps that can throw, for the chunk at row `start`: load, validate and solve. Returns its invalid rows. */
function prepareChunk(batch: Batch, start: number, isKnownValid: boolean): RowIndices {
  const { operation, columns } = batch;
  const invalidRows = concatRows(loadChunk(batch, start), operation.validateChunk(isKnownValid));
  if (batch.invalidAnswer === undefined && invalidRows.length > 0) {
    const row = start + Math.min(...invalidRows);
    const cells = columns.map((column) => column.getCell(row));
    throw attachIndex(row, operation.createRowError(cells, ` in row ${row}`));
  }
  operation.solveChunk?.();
  return invalidRows;
}

/** Loads the chunk at row `start` from every column, and replaces each null with a placeholder. Returns the null rows. */
function loadChunk({ operation, columns, rowCount }: Batch, start: number): RowIndices {
  let nullRows: RowIndices = NO_ROWS;
  for (let index = 0; index < columns.length; index++) {
    const chunk = operation.chunks[index] as Chunk;
    const rows = (columns[index] as ColumnReader).loadChunk(chunk, start, Math.min(CHUNK_ROWS, rowCount - start));
    if (rows.length === 0) continue;
    chunk.overwriteRows(rows, operation.placeholders[index] as number);
    nullRows = concatRows(nullRows, rows);
  }
  return nullRows;
}

/** Loading Arrow puts V8's `Array.prototype.concat` on a slow path, where it would take longer than the rest of the batch. */
function concatRows(first: RowIndices, second: RowIndices): RowIndices {
  if (first.length === 0) return second;
  return second.length === 0 ? first : [...first, ...second];
}
