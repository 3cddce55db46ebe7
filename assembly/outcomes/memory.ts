// The memory layout, in address order. The runtime commits only the memory pages that are accessed.
//
// A block is 100 consecutive positions, stored as two u64 words of WORD_SIZE bits each. A bit index addresses a bit
// in LOSING_BITS, and the corresponding lane in LANE_MASKS.

import * as sizes from "../constants";

export const SEGMENT_SIZE: u32 = sizes.SEGMENT_SIZE;
export const SEGMENT_BYTES: u32 = SEGMENT_SIZE / 8;
export const WORD_SIZE: u32 = 50;
export const WORD_MASK: u64 = ((1 as u64) << WORD_SIZE) - 1;
export const NO_WINNING_MOVE: i32 = -1;

/** Padding after a buffer, because loops access whole vectors and so overrun its end. */
export const SLACK_BYTES: u32 = 64;

const GROUP_COUNT: u32 = (sizes.MAX_LIMIT / SEGMENT_SIZE / 10 + 1) as u32;
const TABLE_SEGMENTS: u32 = sizes.TABLE_LIMIT / SEGMENT_SIZE + 1;

// I/O buffers. POSITIONS holds a chunk's positions or a segment's losing positions, and ANSWERS a chunk's or a
// segment's answers.
export const POSITIONS: usize = memory.data(SEGMENT_SIZE * 8 + SLACK_BYTES, 16);
export const ANSWERS: usize = memory.data(SEGMENT_SIZE * 4 + SLACK_BYTES, 16);

// V8 rebuilds a vector constant on every pass of a loop, but loads one from memory only once.
export const UNITS_DIGITS: usize = memory.data<u16>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
export const LANE_BITS: usize = memory.data<u16>([
  1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768,
]);

// moves.ts: the move list as a structure of arrays, with one i32 per move in each
export const SUCCESSOR_BASES: usize = memory.data(sizes.MAX_MOVES * 4, 16);
export const MOVE_BASES: usize = memory.data(sizes.MAX_MOVES * 4, 16);
export const WEIGHTS: usize = memory.data(sizes.MAX_MOVES * 4, 16);
export const SUCCESSOR_INDICES: usize = memory.data(sizes.MAX_MOVES * 4, 16);
export const MOVES: usize = memory.data(sizes.MAX_MOVES * 4, 16);

// search.ts: n / 10, n / 100, and so on
export const PREFIXES: usize = memory.data(16 * 4, 16);

// predecessors.ts: 100 one-bit block masks; then one word, and two carry words, per position modulo 1,000
export const SINGLETON_MASKS: usize = memory.data(100 * 16, 16);
export const WORD_PREDECESSORS: usize = memory.data(1000 * 8, 16);
export const CARRY_PREDECESSORS: usize = memory.data(1000 * 16, 16);

// batch.ts: the indices of the chunk's rows that need a search
export const PENDING_ROWS: usize = memory.data(sizes.CHUNK_ROWS * 4 + SLACK_BYTES, 16);

// lanes.ts: per-block scratch buffers, and LOSING_BITS expanded to u16 lanes
export const CONSTANT_MINIMA: usize = memory.data(104 * 2, 16);
export const TENS_DIGIT_MINIMA: usize = memory.data(104 * 2, 16);
export const LANE_MASKS: usize = memory.data(TABLE_SEGMENTS * SEGMENT_SIZE * 2 + SLACK_BYTES, 16);

// table.ts: per segment, the offset from a position to its TABLE index; one answer per position; the shared ramp
export const TABLE_OFFSETS: usize = memory.data(TABLE_SEGMENTS * 4, 16);
export const TABLE: usize = memory.data(TABLE_SEGMENTS * SEGMENT_SIZE * 4, 16);
export const SHARED_RAMP: usize = memory.data(sizes.RAMP_ENTRIES * 4, 16);

// segments.ts: one i32 per segment group; two per stored segment; and one bit per stored position, last so that it
// can grow
export const DIRECTORY: usize = memory.data(GROUP_COUNT * 4, 16);
export const STORED_SEGMENTS: usize = memory.data(sizes.MAX_STORED_SEGMENTS * 4, 16);
export const PREFIX_COUNTS: usize = memory.data(sizes.MAX_STORED_SEGMENTS * 4, 16);
export const LOSING_BITS: usize = memory.data((TABLE_SEGMENTS + 2) * SEGMENT_BYTES + SLACK_BYTES, 16);
