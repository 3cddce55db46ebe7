// Solvers that implement the rules directly, and share no code with the package.

export function listMovesBySlicing(n) {
  const digits = String(n);
  const moves = [];
  for (let start = 0; start < digits.length; start++) {
    for (let end = start + 1; end <= digits.length; end++) {
      const move = Number(digits.slice(start, end));
      if (move > 0 && end - start < digits.length) moves.push(move);
    }
  }
  return moves;
}

/** Returns the same moves as `listMovesBySlicing`, fast enough for ten million positions. */
export function listMovesByDivision(n) {
  const moves = [];
  for (let prefix = n; prefix > 0; prefix = (prefix / 10) | 0) {
    for (let rest = prefix, placeValue = 1, move = 0; rest > 0; rest = (rest / 10) | 0, placeValue *= 10) {
      move += (rest % 10) * placeValue;
      if (move > 0 && move < n) moves.push(move);
    }
  }
  return moves;
}

export function computeNaiveTable(last, listMoves = listMovesBySlicing) {
  const table = new Int32Array(last + 1).fill(-1);
  for (let n = 1; n <= last; n++) {
    for (const move of listMoves(n)) {
      if (table[n - move] === -1 && (table[n] === -1 || move < table[n])) table[n] = move;
    }
  }
  return table;
}

/** Searches the game tree, and returns every winning count for each `next` up to `goal`. */
export function createWinningCountSolver(maxAdd, goal) {
  const memo = new Map();
  const listWinningCounts = (next) => {
    if (!memo.has(next)) {
      const counts = Array.from({ length: Math.min(maxAdd, goal - next + 1) }, (_, index) => index + 1);
      memo.set(
        next,
        counts.filter((count) => next + count > goal || listWinningCounts(next + count).length === 0),
      );
    }
    return memo.get(next);
  };
  return listWinningCounts;
}

/** Every value that the rules define, for 0 to `last`. Index 0 is as in the package's tables. */
export function computeNaiveTheory(last, misere) {
  const [winningMove, grundy, strongestMove, turnsLeft] = [-1, 0, 0, 0].map((zero) =>
    new Int32Array(last + 1).fill(zero),
  );
  for (let n = 1; n <= last; n++) {
    const moves = listMovesByDivision(n).sort((a, b) => a - b);
    const winning = moves.filter((move) => winningMove[n - move] === -1);
    winningMove[n] = winning[0] ?? (misere && moves.length === 0 ? 0 : -1);
    while (moves.some((move) => grundy[n - move] === grundy[n])) grundy[n]++;
    if (moves.length === 0) continue;
    const choices = winning.length > 0 ? winning : moves;
    const turns = choices.map((move) => turnsLeft[n - move]);
    const best = winning.length > 0 ? Math.min(...turns) : Math.max(...turns);
    turnsLeft[n] = best + 1;
    strongestMove[n] = choices[turns.indexOf(best)];
  }
  return { winningMove, grundy, strongestMove, turnsLeft };
}

/** Each legal move on a board of either game, ascending, with the board that it leaves. */
export function listBoardMoves(board) {
  if (typeof board === "number") {
    return [...new Set(listMovesBySlicing(board))].sort((a, b) => a - b).map((move) => [move, board - move]);
  }
  const length = Math.min(board.maxAdd, board.goal - board.next + 1);
  return Array.from({ length }, (_, index) => [index + 1, { ...board, next: board.next + index + 1 }]);
}

/** Searches the whole game tree of a sum, with no Grundy value, and returns every winning move. */
export function searchSum(boards, memo = new Map()) {
  const key = JSON.stringify(boards);
  if (!memo.has(key)) {
    const isWinningMove = (board, after) => searchSum(boards.with(board, after), memo).length === 0;
    const moves = boards.flatMap((before, board) =>
      listBoardMoves(before).flatMap(([move, after]) => (isWinningMove(board, after) ? [{ board, move }] : [])),
    );
    memo.set(key, moves);
  }
  return memo.get(key);
}
