/**
 * Inserts `move` into the ascending `moves`, unless present. For such short lists, this is several times as fast as a
 * Set and a sort.
 */
function insertSorted(moves: number[], move: number): void {
  let index = moves.length;
  while (index > 0 && (moves[index - 1] as number) > move) index--;
  if (index > 0 && moves[index - 1] === move) return;
  for (let targetIndex = moves.length; targetIndex > index; targetIndex--)
    moves[targetIndex] = moves[targetIndex - 1] as number;
  moves[index] = move;
}

/** Scratch space for n, ⌊n / 10⌋, …, 0, so that extracting a move needs no division. A position has up to 11 digits. */
const prefixes = /* @__PURE__ */ new Float64Array(12);

/**
 * Returns the distinct legal moves from `n`, ascending, that are at least `minMove` and whose successor satisfies
 * `acceptsSuccessor`.
 */
export function listLegalMoves(n: number, minMove = 1, acceptsSuccessor?: (successor: number) => boolean): number[] {
  let digitCount = 0;
  // Positions can exceed 2³¹, so `| 0` would overflow.
  for (let prefix = n; prefix > 0; prefix = Math.floor(prefix / 10)) prefixes[digitCount++] = prefix;
  prefixes[digitCount] = 0;
  const moves: number[] = [];
  // Iterates by substring length, so that each move is inserted near the end.
  for (let length = 1, modulus = 10; length < digitCount; length++, modulus *= 10) {
    if (modulus <= minMove) continue;
    for (let end = 0; end + length <= digitCount; end++) {
      const move = (prefixes[end] as number) - (prefixes[end + length] as number) * modulus;
      if (move >= minMove && (!acceptsSuccessor || acceptsSuccessor(n - move))) insertSorted(moves, move);
    }
  }
  return moves;
}
