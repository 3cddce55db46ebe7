// The memory map, in address order. The memory never grows.
//
// A column holds maxAdd, goal or next for each row of a chunk, in 4 or 8 bytes. Loops read entire vectors, and so up to
// seven stale rows past the end of the chunk. Those can change which path is taken, but no answer.

import { CHUNK_ROWS, MAX_ADD, MAX_GOAL } from "../constants";
import { TWO_TO_52 } from "../element-types";

// V8 rebuilds a vector constant in every iteration of a loop, but loads one from memory only once.
export const MAX_ADD_F64: usize = memory.data<f64>([MAX_ADD as f64]);
export const MAX_GOAL_F64: usize = memory.data<f64>([MAX_GOAL as f64]);
export const HIGH_WORD_WEIGHT: usize = memory.data<f64>([4_294_967_296]);
// Adding the bias to a smaller integer leaves that integer in the low bits, faster than the conversion instruction does.
export const F32_BIAS: usize = memory.data<f32>([8_388_608]);
export const F64_BIAS: usize = memory.data<f64>([TWO_TO_52]);

const COLUMN_BYTES: u32 = CHUNK_ROWS * 8;

// The three columns, each in the element type that JS loaded it with
export const ADDS: usize = memory.data(COLUMN_BYTES, 16);
export const GOALS: usize = memory.data(COLUMN_BYTES, 16);
export const NEXTS: usize = memory.data(COLUMN_BYTES, 16);

/** An i32 a row for moves, or an f64 a row for `turnsLeft`. */
export const ANSWERS: usize = memory.data(COLUMN_BYTES, 16);

/** A byte for each vector of rows, with a bit set for each lane whose row is invalid. */
export const INVALID_LANES: usize = memory.data(CHUNK_ROWS / 2, 16);

/** The indices of the invalid rows, as i32. */
export const INVALID_ROWS: usize = memory.data(CHUNK_ROWS * 4, 16);
