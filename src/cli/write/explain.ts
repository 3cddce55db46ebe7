import type { Board, SumGame, TakeSubstringGame } from "../../index.js";

/** Describes every legal move from `n`, where it leads, and who wins there. */
export function explainPosition(game: TakeSubstringGame, n: number): string {
  const moves = game.legalMoves(n);
  if (moves.length === 0) {
    return `${n} is ${game.misere ? "won" : "lost"}: it has no legal move. The answer is ${game.winningMove(n)}.\n`;
  }

  const winningMoves = game.allWinningMoves(n);
  const summary = winningMoves.length
    ? `${n} is won: the smallest winning move is ${winningMoves[0]}.`
    : `${n} is lost: every move lets the opponent win. The answer is -1.`;
  const width = Math.max(String(n).length, "leaves".length);
  const formatRow = (move: unknown, successor: unknown, outcome: string): string =>
    `${String(move).padStart(width)}  ${String(successor).padStart(width)}  ${outcome}`;
  const describeWinner = (reply: number): string =>
    reply < 0 ? "you" : `the opponent, ${reply > 0 ? `by taking ${reply}` : "who has no move to make"}`;
  const rows = moves.map((move) => formatRow(move, n - move, describeWinner(game.winningMove(n - move))));
  return `${[summary, "", formatRow("take", "leaves", "who wins"), ...rows].join("\n")}\n`;
}

/** Describes each board's Grundy value, and every winning move. */
export function explainSum(game: SumGame, boards: readonly Board[]): string {
  const nimSum = game.grundy(boards);
  const moves = game.allWinningMoves(boards);
  const rows = boards.map((board, index) => {
    const isPosition = typeof board === "number";
    const name = isPosition ? board : `${board.maxAdd}:${board.goal}:${board.next}`;
    const boardMoves = moves.filter((move) => move.board === index).map(({ move }) => move);
    const moveDescription =
      boardMoves.length > 0
        ? `to win, ${isPosition ? "take" : "count on by"} ${boardMoves.join(" or ")}`
        : "no winning move";
    return `board ${index + 1} (${name}): Grundy value ${game.grundy([board])}; ${moveDescription}`;
  });
  const summary = `The sum is ${nimSum > 0 ? "won" : "lost"}: the XOR of its Grundy values is ${nimSum}.`;
  return `${[nimSum > 0 ? summary : `${summary} The answer is -1.`, "", ...rows].join("\n")}\n`;
}
