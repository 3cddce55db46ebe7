// JS implementation of assembly/outcomes/table.ts: the lookup table of answers for the segments up to TABLE_LIMIT.

import { RAMP_ENTRIES, SEGMENT_SIZE, TABLE_LIMIT } from "../../../../assembly/constants.js";
import { fillRamp, type RangeWriter } from "./ranges.js";
import { getRampOffset } from "./search.js";
import type { SegmentIndex } from "./segments.js";

/** The index in `answers` at which the shared ramp starts. */
const SHARED_RAMP = TABLE_LIMIT + SEGMENT_SIZE;

export class Table {
  /** One answer per position, followed by the shared ramp. */
  readonly answers = new Int32Array(SHARED_RAMP + RAMP_ENTRIES);
  /** Per segment, the offset from a position to its index in `answers`. */
  readonly #tableOffsets = new Int32Array(SHARED_RAMP / SEGMENT_SIZE);
  /** Every position below `tabulatedEnd` has its answer in `answers`. */
  tabulatedEnd = 0;
  /** The segments below position `flattenedEnd` have their ramps copied into the table. */
  #flattenedEnd = 0;
  #sharedRampLength = 0;

  clear(): void {
    this.tabulatedEnd = 0;
    this.#flattenedEnd = 0;
    this.#sharedRampLength = 0;
  }

  /** Returns a view of the answers for `length` tabulated positions from `n` on, within one segment. */
  getAnswers(n: number, length: number): Int32Array {
    const entry = n + (this.#tableOffsets[(n / SEGMENT_SIZE) | 0] as number);
    return this.answers.subarray(entry, entry + length);
  }

  tabulateNextSegment(segments: SegmentIndex, writer: RangeWriter, upTo: number): number {
    const segment = (this.tabulatedEnd / SEGMENT_SIZE) | 0;
    const start = segment * SEGMENT_SIZE;
    const rampOffset = getRampOffset(segments.losingBits, segments.getBitOffset(segment), 0, SEGMENT_SIZE);
    const last = rampOffset < 0 ? Math.min(upTo - start, SEGMENT_SIZE - 1) | 0 : SEGMENT_SIZE - 1;
    this.#tableOffsets[segment] = rampOffset < 0 ? 0 : SHARED_RAMP + rampOffset - start;
    if (rampOffset < 0) writer.evaluateSegment(this.answers, start, segment, this.tabulatedEnd - start, last);
    if (rampOffset === this.#sharedRampLength) {
      fillRamp(this.answers, SHARED_RAMP + rampOffset, rampOffset, SEGMENT_SIZE);
      this.#sharedRampLength += SEGMENT_SIZE;
    }
    this.tabulatedEnd = start + last - (last % 100) + 100;
    return this.tabulatedEnd;
  }

  /**
   * Copies the shared ramp into each complete ramp segment, so that table entry n is the answer for every tabulated
   * n.
   */
  flattenTable(): void {
    for (; this.#flattenedEnd + SEGMENT_SIZE <= this.tabulatedEnd; this.#flattenedEnd += SEGMENT_SIZE) {
      if (this.#tableOffsets[this.#flattenedEnd / SEGMENT_SIZE] !== 0)
        this.answers.set(this.getAnswers(this.#flattenedEnd, SEGMENT_SIZE), this.#flattenedEnd);
    }
  }
}
