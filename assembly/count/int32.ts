// The int32 path: four rows a vector. SIMD has no integer division, so the quotient is computed in floating point.
// docs/algorithm.md shows that it is exact.

import { packLowWords, replaceZero } from "./lanes";
import { ADDS, ANSWERS, F32_BIAS, F64_BIAS, GOALS, INVALID_LANES, NEXTS } from "./memory";

/** The largest `remainingCount` whose f32 quotient is exact. The modulus is at least 2, so that quotient is below F32_BIAS. */
const MAX_F32_DIVIDEND: i32 = (1 << 24) - 1;

function divideAsF32(remainingCount: v128, modulus: v128, bias: v128): v128 {
  const quotients: v128 = f32x4.trunc(f32x4.div(f32x4.convert_i32x4_s(remainingCount), f32x4.convert_i32x4_s(modulus)));
  return v128.xor(f32x4.add(quotients, bias), bias);
}

/** Returns the quotients of lanes 0 and 1, each in the low word of an f64. */
function divideLowLanes(remainingCount: v128, modulus: v128): v128 {
  const quotients: v128 = f64x2.trunc(
    f64x2.div(f64x2.convert_low_i32x4_s(remainingCount), f64x2.convert_low_i32x4_s(modulus)),
  );
  return f64x2.add(quotients, v128.load64_splat(F64_BIAS));
}

function getHighLanes(lanes: v128): v128 {
  return i64x2.shuffle(lanes, lanes, 1, 1);
}

function divideAsF64(remainingCount: v128, modulus: v128): v128 {
  return inline.always(
    packLowWords(
      divideLowLanes(remainingCount, modulus),
      divideLowLanes(getHighLanes(remainingCount), getHighLanes(modulus)),
    ),
  );
}

/** Returns whether every `remainingCount` was at most MAX_F32_DIVIDEND. If not, the answers are right only with `usesF64`. */
function evaluateRows(usesF64: bool, rowCount: u32, misereOffset: i32, losingAnswer: i32, isTurnsLeft: bool): bool {
  const countOffset: v128 = i32x4.splat(1 - misereOffset);
  const misereOffsets: v128 = i32x4.splat(misereOffset);
  // V8 would rebuild a vector constant in every iteration.
  const one: v128 = i32x4.add(countOffset, misereOffsets);
  const losingAnswers: v128 = i32x4.splat(losingAnswer);
  const bias: v128 = v128.load32_splat(F32_BIAS);
  let maxRemainingCount: v128 = one;
  const end: u32 = rowCount * 4;
  for (let offset: u32 = 0; offset < end; offset += 16) {
    const maxAdd: v128 = v128.load(offset, ADDS);
    const goal: v128 = v128.load(offset, GOALS);
    const next: v128 = v128.load(offset, NEXTS);
    const invalidLanes: v128 = v128.or(i32x4.gt_s(one, i32x4.min_s(maxAdd, next)), i32x4.gt_s(next, goal));
    store<u8>(offset / 16, i32x4.bitmask(invalidLanes), INVALID_LANES);

    const remainingCount: v128 = i32x4.add(i32x4.sub(goal, next), countOffset);
    maxRemainingCount = i32x4.max_s(maxRemainingCount, remainingCount);
    // For MAX_ADD this wraps to -2³¹. The quotient is still 0, because `remainingCount` is below 2³¹.
    const modulus: v128 = i32x4.add(maxAdd, one);
    const quotient: v128 = usesF64 ? divideAsF64(remainingCount, modulus) : divideAsF32(remainingCount, modulus, bias);
    const remainder: v128 = i32x4.sub(remainingCount, i32x4.mul(quotient, modulus));
    if (isTurnsLeft) {
      const turns: v128 = i32x4.add(
        i32x4.add(i32x4.min_s(remainder, one), misereOffsets),
        i32x4.add(quotient, quotient),
      );
      v128.store(offset * 2, f64x2.convert_low_i32x4_s(turns), ANSWERS);
      v128.store(offset * 2, f64x2.convert_low_i32x4_s(getHighLanes(turns)), ANSWERS + 16);
    } else {
      v128.store(offset, inline.always(replaceZero(remainder, losingAnswers)), ANSWERS);
    }
  }
  return !v128.any_true(i32x4.gt_s(maxRemainingCount, i32x4.splat(MAX_F32_DIVIDEND)));
}

/** Fills ANSWERS and INVALID_LANES. */
export function evaluateInt32(rowCount: u32, misereOffset: i32, losingAnswer: i32, isTurnsLeft: bool): void {
  // Trying f32 is cheaper than scanning the goals first, unless the first row's goal shows that it will probably fail.
  const mayFitF32: bool = load<i32>(GOALS) <= MAX_F32_DIVIDEND;
  if (mayFitF32 && evaluateRows(false, rowCount, misereOffset, losingAnswer, isTurnsLeft)) return;
  evaluateRows(true, rowCount, misereOffset, losingAnswer, isTurnsLeft);
}
