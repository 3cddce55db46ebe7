// The lookup table of answers for the segments up to TABLE_LIMIT.
//
// Three segments in four lie in a ramp, and every ramp's answers are -1, 1, 2, 3, …, so range queries read those
// from one shared ramp, which stays in the cache. Random lookups overlap their cache misses and are fastest in a
// flat table, so the ramps are copied into the table only for them.

import { expandLaneMasks, tabulateBlock } from "./lanes";
import { NO_WINNING_MOVE, SEGMENT_SIZE, SHARED_RAMP, TABLE, TABLE_OFFSETS } from "./memory";
import { computeSuccessors, listMoves } from "./moves";
import { evaluateSegment, fillRamp, getRampOffset } from "./ranges";
import { getBitOffset, getRampLength } from "./segments";

/** Below segment LANE_SEGMENTS, n / 10 fits a 16-bit lane, and therefore so does every listed move. */
const LANE_SEGMENTS: u32 = 655_350 / SEGMENT_SIZE;

/** Every position below `tabulatedEnd` has its answer in TABLE or SHARED_RAMP. */
export let tabulatedEnd: u32 = 0;
/** The segments below position `flattenedEnd` have their ramps copied into the table. */
let flattenedEnd: u32 = 0;
let laneMaskEnd: u32 = 0;
let sharedRampLength: u32 = 0;

export function clearTable(): void {
  tabulatedEnd = 0;
  flattenedEnd = 0;
  laneMaskEnd = 0;
  sharedRampLength = 0;
}

/** Returns the byte address of the answer for a tabulated `n`. The answers for the rest of its segment follow it. */
export function getAnswerAddress(n: u32): usize {
  return TABLE + (n + load<i32>((n / SEGMENT_SIZE) * 4, TABLE_OFFSETS)) * 4;
}

/**
 * Tabulates a non-ramp `segment` from `offset` to the end of the block or ramp that contains offset `last`, and
 * returns that end offset.
 */
function tabulateSegment(segment: u32, bitIndex: u32, offset: u32, last: u32): u32 {
  const out: usize = TABLE + segment * SEGMENT_SIZE * 4;
  const end: u32 = last - (last % 100) + 100;
  if (segment >= LANE_SEGMENTS) {
    evaluateSegment(out, segment, offset, last);
    return end;
  }
  expandLaneMasks(laneMaskEnd, bitIndex + end);
  laneMaskEnd = bitIndex + end;
  listMoves(segment, 0);
  while (offset < end) {
    const rampLength: u32 = inline.always(getRampLength(bitIndex, offset));
    if (rampLength > 0) {
      fillRamp(out + offset * 4, 0, rampLength);
    } else {
      inline.always(computeSuccessors(offset));
      tabulateBlock(out + offset * 4, bitIndex + offset);
    }
    offset += max<u32>(rampLength, 100);
  }
  if (segment === 0) store<i32>(out, NO_WINNING_MOVE); // 0 is not a position
  return offset;
}

export function tabulateNextSegment(upTo: u32): u32 {
  const segment: u32 = tabulatedEnd / SEGMENT_SIZE;
  const start: u32 = segment * SEGMENT_SIZE;
  const segmentBitOffset: i32 = getBitOffset(segment);
  const rampOffset: i32 = getRampOffset(segmentBitOffset, 0);
  store<i32>(
    segment * 4,
    rampOffset < 0 ? 0 : (((SHARED_RAMP - TABLE) >> 2) as i32) + rampOffset - start,
    TABLE_OFFSETS,
  );
  if (rampOffset === (sharedRampLength as i32)) {
    fillRamp(SHARED_RAMP + rampOffset * 4, rampOffset, SEGMENT_SIZE);
    sharedRampLength += SEGMENT_SIZE;
  }
  tabulatedEnd =
    start +
    (rampOffset < 0
      ? tabulateSegment(segment, segmentBitOffset, tabulatedEnd - start, min<u32>(upTo - start, SEGMENT_SIZE - 1))
      : SEGMENT_SIZE);
  return tabulatedEnd;
}

/**
 * Copies the shared ramp into each complete ramp segment, so that table entry n is the answer for every tabulated n.
 */
export function flattenTable(): void {
  for (; flattenedEnd + SEGMENT_SIZE <= tabulatedEnd; flattenedEnd += SEGMENT_SIZE) {
    if (getAnswerAddress(flattenedEnd) >= SHARED_RAMP)
      memory.copy(TABLE + flattenedEnd * 4, getAnswerAddress(flattenedEnd), SEGMENT_SIZE * 4);
  }
}
