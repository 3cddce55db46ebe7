// The tables as a programmer would fill them without this package.

/**
 * For each n, tries every substring, by division and remainder, and keeps the smallest winning move.
 * Targets and saved runs use this function's time as their unit, so do not optimize it.
 */
export function fillTextbookTable(table: Int32Array): void {
  for (let n = 0; n < table.length; n++) {
    let best = -1;
    for (let prefix = n; prefix > 0; prefix = (prefix / 10) | 0) {
      // Dividing by 10 alone lets the engine multiply instead.
      for (let rest = prefix, placeValue = 1, move = 0; rest > 0; rest = (rest / 10) | 0, placeValue *= 10) {
        move += (rest % 10) * placeValue;
        if (move > 0 && move < n && table[n - move] === -1 && (best < 0 || move < best)) best = move;
      }
    }
    table[n] = best;
  }
}

/**
 * The same search with no remainder, no overflow check and one test for each move. Move 0 leads to
 * `n`, which is marked as winning, and move `n` is never less than `best`.
 */
function findSmallestWinningMove(table: Int32Array, n: number): number {
  let best = n;
  table[n] = 0;
  for (let prefix = n; prefix > 0; prefix = (prefix / 10) | 0) {
    for (let rest = prefix, placeValue = 10; rest > 0; placeValue = Math.imul(placeValue, 10)) {
      rest = (rest / 10) | 0;
      const move = (prefix - Math.imul(rest, placeValue)) | 0;
      if (table[(n - move) | 0] === -1 && move < best) best = move;
    }
  }
  return best < n ? best : -1;
}

export function fillTunedTable(table: Int32Array): void {
  for (let n = 0; n < table.length; n++) table[n] = findSmallestWinningMove(table, n);
}

/** The tuned search, skipping ramps: after a losing position that ends in zeros, the answers count up from 1. */
export function fillRampSkipTable(table: Int32Array): void {
  table[0] = -1;
  for (let n = 1; n < table.length;) {
    const answer = findSmallestWinningMove(table, n);
    table[n] = answer;
    let ramp = 1;
    if (answer === -1) while (n % (ramp * 10) === 0) ramp *= 10;
    ramp = Math.min(ramp, table.length - n);
    for (let move = 1; move < ramp; move++) table[(n + move) | 0] = move;
    n += ramp;
  }
}

/** A literal implementation of the rules, by string slicing. */
export function fillSlicingTable(table: Int32Array): void {
  for (let n = 0; n < table.length; n++) {
    const digits = String(n);
    let best = -1;
    for (let start = 0; start < digits.length; start++) {
      for (let end = start + 1; end <= digits.length; end++) {
        const move = Number(digits.slice(start, end));
        if (move > 0 && move < n && table[n - move] === -1 && (best < 0 || move < best)) best = move;
      }
    }
    table[n] = best;
  }
}

/** Greater than every Grundy value, so it affects no mex. */
const NO_MOVE = 31;

/** The tuned search, with the successors' values in a bit set. Moves 0 and `n` read `NO_MOVE`. */
export function fillTextbookGrundyTable(table: Uint8Array): void {
  table[0] = NO_MOVE;
  for (let n = 1; n < table.length; n++) {
    let seen = 0;
    table[n] = NO_MOVE;
    for (let prefix = n; prefix > 0; prefix = (prefix / 10) | 0) {
      for (let rest = prefix, placeValue = 10; rest > 0; placeValue = Math.imul(placeValue, 10)) {
        rest = (rest / 10) | 0;
        seen |= 1 << (table[(n - prefix + Math.imul(rest, placeValue)) | 0] as number);
      }
    }
    table[n] = 31 - Math.clz32(~seen & (seen + 1));
  }
  table[0] = 0;
}
