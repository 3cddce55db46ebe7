// The counting game's kernel. It validates and evaluates each row in one pass: on the int32 path if all three columns of
// the chunk fit an i32, and else on the float64 path. src/count/kernel.ts documents the parameters.

import { convertToFloat64, convertToInt32, fitsInt32 } from "./columns";
import { evaluateFloat64 } from "./float64";
import { evaluateInt32 } from "./int32";
import { listInvalidRows } from "./lanes";
import { ADDS, GOALS, NEXTS } from "./memory";

export { ADDS, ANSWERS, GOALS, INVALID_ROWS, NEXTS } from "./memory";

/** Fills ANSWERS, with arbitrary values in invalid rows. Lists those rows in INVALID_ROWS, and returns their count. */
export function validateAndEvaluate(
  addType: i32,
  goalType: i32,
  nextType: i32,
  rowCount: u32,
  misereOffset: i32,
  losingAnswer: i32,
  isTurnsLeft: bool,
): i32 {
  // GOALS is tested first, because it is the likeliest to hold a large value.
  if (
    fitsInt32(GOALS, goalType, rowCount) &&
    fitsInt32(NEXTS, nextType, rowCount) &&
    fitsInt32(ADDS, addType, rowCount)
  ) {
    convertToInt32(ADDS, addType, rowCount);
    convertToInt32(GOALS, goalType, rowCount);
    convertToInt32(NEXTS, nextType, rowCount);
    evaluateInt32(rowCount, misereOffset, losingAnswer, isTurnsLeft);
    return listInvalidRows(4, rowCount);
  }
  convertToFloat64(ADDS, addType, rowCount);
  convertToFloat64(GOALS, goalType, rowCount);
  convertToFloat64(NEXTS, nextType, rowCount);
  evaluateFloat64(rowCount, misereOffset, losingAnswer, isTurnsLeft);
  return listInvalidRows(2, rowCount);
}
