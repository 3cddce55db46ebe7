// Used only by the benchmark: line-for-line ports of two loops in bench/baselines/textbook.ts, without SIMD, so that
// only the language differs. They multiply with `*`, because `Math.imul` would convert through f64.

import { TABLE_LIMIT } from "../constants";

export const TABLE: usize = memory.data((TABLE_LIMIT + 1) * 4, 16);

/**
 * Divides `n` by 10 with a reciprocal multiplication, as V8 does in JS. In WASM, this makes the search a fifth faster.
 */
function divideBy10(n: u32): u32 {
  return (((n as u64) * 0xcccc_cccd) >> 35) as u32;
}

function findSmallestWinningMove(n: u32): i32 {
  let minMove: u32 = n;
  store<i32>(n * 4, 0, TABLE);
  for (let prefix: u32 = n; prefix > 0; prefix = divideBy10(prefix)) {
    for (let leadingDigits: u32 = prefix, placeValue: u32 = 10; leadingDigits > 0; placeValue *= 10) {
      leadingDigits = divideBy10(leadingDigits);
      const move: u32 = prefix - leadingDigits * placeValue;
      if (load<i32>((n - move) * 4, TABLE) === -1 && move < minMove) minMove = move;
    }
  }
  return minMove < n ? minMove : -1;
}

export function tuned(length: u32): void {
  for (let n: u32 = 0; n < length; n++) store<i32>(n * 4, inline.always(findSmallestWinningMove(n)), TABLE);
}

export function rampSkip(length: u32): void {
  store<i32>(0, -1, TABLE);
  for (let n: u32 = 1; n < length;) {
    const answer: i32 = inline.always(findSmallestWinningMove(n));
    store<i32>(n * 4, answer, TABLE);
    let rampLength: u32 = 1;
    if (answer === -1) while (n % (rampLength * 10) === 0) rampLength *= 10;
    rampLength = min<u32>(rampLength, length - n);
    for (let move: u32 = 1; move < rampLength; move++) store<i32>((n + move) * 4, move, TABLE);
    n += rampLength;
  }
}
