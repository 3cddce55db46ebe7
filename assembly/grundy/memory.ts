// The memory layout, in address order. It follows the buffer of ../lookup.ts.
//
// A position's "mask" is the u16 `1 << grundyValue`. No value up to TABLE_LIMIT exceeds 16, whose mask is 0. An
// unsolved position also has the mask 0.

import { TABLE_LIMIT } from "../constants";

/** The number of positions allocated: the table, the rest of its last block of 100, and padding for vector overrun. */
const TABLE_CAPACITY: u32 = TABLE_LIMIT + 200;

/** A vector has eight u16 lanes. */
export const LANE_BYTES: u32 = 2;
export const VECTOR_BYTES: u32 = 16;

/**
 * DIGIT_LANE_MASKS has 24 lanes for each subset of the digits 1 to 9: lane 8 + d is all ones if d is in the subset. So
 * the vector at `DIGIT_LANES_OFFSET + d * LANE_BYTES` starts with the lane of d. Loads may overrun into the next
 * subset.
 */
export const DIGIT_LANES_OFFSET: u32 = 8 * LANE_BYTES;
export const DIGIT_SET_BYTES: u32 = 24 * LANE_BYTES;
export const DIGIT_LANE_MASKS: usize = memory.data(513 * DIGIT_SET_BYTES, 16);

/**
 * MOVES holds each move of two or more digits as a byte distance in MASKS: six constant moves, then, from
 * TENS_MOVE_INDEX, four tens-digit moves, which increase by 1 per decade. A move with a leading 0 duplicates a shorter
 * move, or reads a mask that is still 0.
 */
export const TENS_MOVE_INDEX: u32 = 6;
export const MOVES: usize = memory.data(10 * 4, 16);

/** Vector i is the swizzle pattern that broadcasts lane i. The ninth is loaded, but its result is unused. */
export const BROADCAST_PATTERNS: usize = memory.data(9 * 16, 16);

export const MASKS: usize = memory.data(TABLE_CAPACITY * 2, 16);
/** One u8 Grundy value per position. */
export const ENTRIES: usize = memory.data(TABLE_CAPACITY, 16);
