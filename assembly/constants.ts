// Constants shared by the kernels and src/. TypeScript and AssemblyScript both compile this file, so it has no type
// annotations.

/** The maximum position in the lookup tables, and the default `limit`. */
export const TABLE_LIMIT = 1_000_000;
export const MAX_LIMIT = 10_000_000_000;

/** The counting game's maximum `maxAdd` and `goal`. MAX_ADD makes every answer fit an `Int32Array`. */
export const MAX_ADD = 2_147_483_647;
export const MAX_GOAL = 9_007_199_254_740_991;

/** Positions per segment. Segment s starts at position s × SEGMENT_SIZE. */
export const SEGMENT_SIZE = 10_000;

/** The length of the longest ramp in the table. docs/algorithm.md defines a ramp. */
export const RAMP_ENTRIES = 100_000;

/** The index's capacity in segments. Solving up to MAX_LIMIT stores 53,480. */
export const MAX_STORED_SEGMENTS = 65_536;

/** The move list's capacity. MAX_LIMIT / 10 has ten digits, and so 55 substrings. */
export const MAX_MOVES = 64;

/** The maximum row count that a kernel validates or evaluates in one call. It must be less than SEGMENT_SIZE. */
export const CHUNK_ROWS = 8192;

/** The element types of a chunk: i32, u32, f64 and i64. */
export const INT32 = 0;
export const UINT32 = 1;
export const FLOAT64 = 2;
export const INT64 = 3;

/**
 * Substituted for an invalid row's position. It is cheap to solve, and misère play differs from normal play only
 * below it.
 */
export const PLACEHOLDER_POSITION = 20;

/** A strongest-play table entry is `turns << MOVE_BITS | move`. No move in the table exceeds 100,000. */
export const MOVE_BITS = 17;
export const MOVE_MASK = 0x1_ffff;

/** Sentinel turn count for a position with no winning move. The longest game in the table lasts 13,815 turns. */
export const NO_WIN = 0x3fff;
