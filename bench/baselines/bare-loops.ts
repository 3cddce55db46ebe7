// Loops without input validation. Each is unrolled, and closes over its arrays, so that the engine compiles
// their addresses and lengths in as constants.

/** `table` must already be filled. */
export function createLookupLoop(table: Int32Array, positions: Int32Array, out: Int32Array): () => void {
  return () => {
    let row = 0;
    for (; row < out.length - 7; row = (row + 8) | 0) {
      out[row] = table[positions[row] as number] as number;
      out[(row + 1) | 0] = table[positions[(row + 1) | 0] as number] as number;
      out[(row + 2) | 0] = table[positions[(row + 2) | 0] as number] as number;
      out[(row + 3) | 0] = table[positions[(row + 3) | 0] as number] as number;
      out[(row + 4) | 0] = table[positions[(row + 4) | 0] as number] as number;
      out[(row + 5) | 0] = table[positions[(row + 5) | 0] as number] as number;
      out[(row + 6) | 0] = table[positions[(row + 6) | 0] as number] as number;
      out[(row + 7) | 0] = table[positions[(row + 7) | 0] as number] as number;
    }
    for (; row < out.length; row++) out[row] = table[positions[row] as number] as number;
  };
}

/** One integer division and no branch, which is faster than both `%` and `Math.floor`. */
const computeHowMany = (maxAdd: number, goal: number, next: number): number => {
  const remainingCount = (goal - next + 1) | 0;
  const modulus = (maxAdd + 1) | 0;
  const remainder = (remainingCount - Math.imul((remainingCount / modulus) | 0, modulus)) | 0;
  return remainder | ((remainder - 1) >> 31);
};

export function createFormulaLoop(maxAdd: Int32Array, goal: Int32Array, next: Int32Array, out: Int32Array): () => void {
  return () => {
    let row = 0;
    for (; row < out.length - 3; row = (row + 4) | 0) {
      out[row] = computeHowMany(maxAdd[row] as number, goal[row] as number, next[row] as number);
      out[row + 1] = computeHowMany(maxAdd[row + 1] as number, goal[row + 1] as number, next[row + 1] as number);
      out[row + 2] = computeHowMany(maxAdd[row + 2] as number, goal[row + 2] as number, next[row + 2] as number);
      out[row + 3] = computeHowMany(maxAdd[row + 3] as number, goal[row + 3] as number, next[row + 3] as number);
    }
    for (; row < out.length; row++)
      out[row] = computeHowMany(maxAdd[row] as number, goal[row] as number, next[row] as number);
  };
}
