// JS implementation of assembly/outcomes/index.ts.

import { INT32, SEGMENT_SIZE } from "../../../../assembly/constants.js";
import { Chunk, convertToInt32 } from "../../../batch/chunk.js";
import type { RowIndices } from "../../../batch/operation.js";
import type { Kernel } from "../kernel.js";
import { createLookup, type Lookup } from "../lookup.js";
import { evaluateMixedChunk, findMaxFloat64, findMaxInt32, gatherAnswers, replaceInvalidRows } from "./batch.js";
import { RangeWriter } from "./ranges.js";
import { countLosingPositions, findNthLosingPosition, listLosingPositions } from "./ranks.js";
import { isLosingPosition, search } from "./search.js";
import { SegmentIndex } from "./segments.js";
import { Sieve } from "./sieve.js";
import { Table } from "./table.js";

export class JsKernel implements Kernel {
  readonly chunk = new Chunk();
  readonly #segments = new SegmentIndex();
  readonly #sieve = new Sieve(this.#segments);
  readonly #writer = new RangeWriter(this.#segments);
  readonly #table = new Table();
  readonly #answers = new Int32Array(SEGMENT_SIZE);
  readonly #lookup = createLookup(this.#table.answers);

  solveNextSegment(upTo: number): number {
    return this.#sieve.solveNextSegment(upTo);
  }

  tabulateNextSegment(upTo: number): number {
    return this.#table.tabulateNextSegment(this.#segments, this.#writer, upTo);
  }

  flattenTable(): Lookup {
    this.#table.flattenTable();
    return this.#lookup;
  }

  search(n: number): number {
    return search(this.#segments, n);
  }

  isLosingPosition(n: number): boolean {
    return isLosingPosition(this.#segments, n) > 0;
  }

  findMaxPosition(minPosition: number): number {
    const { chunk } = this;
    return chunk.elementType === INT32
      ? findMaxInt32(chunk.ints, chunk.rowCount, minPosition)
      : findMaxFloat64(chunk.convertToFloat64(), chunk.rowCount, minPosition);
  }

  replaceInvalidRows(limit: number): RowIndices {
    return replaceInvalidRows(this.chunk.convertToFloat64(), this.chunk.rowCount, limit);
  }

  evaluateChunk(maxPosition: number): Int32Array {
    const { chunk } = this;
    this.#table.flattenTable();
    if (maxPosition < this.#table.tabulatedEnd) return gatherAnswers(this.#table.answers, convertToInt32(chunk));
    const answers = this.#answers.subarray(0, chunk.rowCount);
    evaluateMixedChunk(
      this.#segments,
      this.#table,
      chunk.elementType === INT32 ? chunk.ints : chunk.convertToFloat64(),
      answers,
    );
    return answers;
  }

  evaluateRange(first: number, last: number, out: Int32Array, outIndex: number): void {
    const length = (last - first + 1) | 0;
    if (last < this.#table.tabulatedEnd) {
      out.set(this.#table.getAnswers(first | 0, length), outIndex);
    } else {
      const offset = (first % SEGMENT_SIZE) | 0;
      this.#writer.evaluateSegment(this.#answers, 0, (first / SEGMENT_SIZE) | 0, offset, offset + length - 1);
      out.set(this.#answers.subarray(offset, offset + length), outIndex);
    }
  }

  listLosingPositions(first: number, last: number, out: Float64Array, outIndex: number): number {
    return listLosingPositions(this.#segments, first, last, out, outIndex);
  }

  countLosingPositions(upTo: number): number {
    return countLosingPositions(this.#segments, upTo);
  }

  findNthLosingPosition(k: number): number {
    return findNthLosingPosition(this.#segments, k);
  }

  clear(): void {
    this.#segments.count = 0;
    this.#sieve.clear();
    this.#table.clear();
  }
}
