// The memory layout, in address order. It follows the buffer of ../lookup.ts.
//
// An "entry" packs both results for a position: `turnsLeft` in the high 14 bits, and `strongestMove` in the low 17. So
// the minimum of several entries is the fastest win, with ties broken by the smallest move.
//
// A position's "key" is the `turnsLeft` of a predecessor that wins by moving to it: its own `turnsLeft` plus 1 if it
// is losing, and NO_WIN if it is winning or unsolved.

import { MAX_MOVES, TABLE_LIMIT } from "../constants";

/** The number of positions allocated: the table, the rest of its last block of 100, and padding for vector overrun. */
const TABLE_CAPACITY: u32 = TABLE_LIMIT + 200;

/**
 * Each lane's units digit. V8 rebuilds a vector constant on every loop iteration, but loads one from memory only once.
 */
export const UNITS: usize = memory.data<u32>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);

/** One u32 per move. */
export const MOVES: usize = memory.data(MAX_MOVES * 4, 16);

export const KEYS: usize = memory.data(TABLE_CAPACITY * 2, 16);
export const ENTRIES: usize = memory.data(TABLE_CAPACITY * 4, 16);
