// The float64 path: two rows a vector. An f64 holds every valid query exactly.

import { packLowWords, replaceZero } from "./lanes";
import { ADDS, ANSWERS, F64_BIAS, GOALS, INVALID_LANES, MAX_ADD_F64, MAX_GOAL_F64, NEXTS } from "./memory";

/** Returns a lane mask. Clamping and flooring change any value but an integer from `min` to `max`, and NaN equals nothing. */
function isIntegerInRange(floats: v128, min: v128, max: v128): v128 {
  return f64x2.eq(floats, f64x2.floor(f64x2.pmin(f64x2.pmax(floats, min), max)));
}

/** Fills ANSWERS and INVALID_LANES. */
export function evaluateFloat64(rowCount: u32, misereOffset: i32, losingAnswer: i32, isTurnsLeft: bool): void {
  const countOffset: v128 = f64x2.splat((1 - misereOffset) as f64);
  const misereOffsets: v128 = f64x2.splat(misereOffset as f64);
  // V8 would rebuild a vector constant in every iteration.
  const one: v128 = f64x2.add(countOffset, misereOffsets);
  const losingAnswers: v128 = i32x4.splat(losingAnswer);
  const addLimit: v128 = v128.load64_splat(MAX_ADD_F64);
  const goalLimit: v128 = v128.load64_splat(MAX_GOAL_F64);
  const bias: v128 = v128.load64_splat(F64_BIAS);
  for (let row: u32 = 0; row < rowCount; row += 2) {
    const maxAdd: v128 = v128.load(row * 8, ADDS);
    const goal: v128 = v128.load(row * 8, GOALS);
    const next: v128 = v128.load(row * 8, NEXTS);
    let validLanes: v128 = inline.always(isIntegerInRange(maxAdd, one, addLimit));
    validLanes = v128.and(validLanes, inline.always(isIntegerInRange(goal, one, goalLimit)));
    validLanes = v128.and(validLanes, inline.always(isIntegerInRange(next, one, goal)));
    store<u8>(row / 2, i64x2.bitmask(validLanes) ^ 0b11, INVALID_LANES);

    const remainingCount: v128 = f64x2.add(f64x2.sub(goal, next), countOffset);
    const modulus: v128 = f64x2.add(maxAdd, one);
    const quotient: v128 = f64x2.floor(f64x2.div(remainingCount, modulus));
    const remainder: v128 = f64x2.sub(remainingCount, f64x2.mul(quotient, modulus));
    if (isTurnsLeft) {
      v128.store(
        row * 8,
        f64x2.add(f64x2.add(f64x2.pmin(remainder, one), misereOffsets), f64x2.add(quotient, quotient)),
        ANSWERS,
      );
    } else {
      const biased: v128 = f64x2.add(remainder, bias);
      // This stores four lanes for two rows. The next iteration overwrites the extra two.
      v128.store(
        row * 4,
        inline.always(replaceZero(inline.always(packLowWords(biased, biased)), losingAnswers)),
        ANSWERS,
      );
    }
  }
}
