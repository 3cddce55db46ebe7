// A board of either game: its moves, their labels and its figure.

import { type Board, CountGame, TakeSubstringGame } from "winning-move";
import { createElement } from "../dom.js";
import { formatCountRange, renderMarkedNumber, renderNumberLine } from "../figures.js";

/** With the gap and the goal, they fit one row on a phone. */
const VISIBLE_NUMBER_COUNT = 4;

export function getLegalMoves(board: Board): number[] {
  if (typeof board === "number") return new TakeSubstringGame().legalMoves(board);
  return Array.from({ length: Math.min(board.maxAdd, board.goal - board.next + 1) }, (_, index) => index + 1);
}

/** Returns an upper bound on the board's number of legal moves, for the rest of the game. */
export function getMaxMoveCount(board: Board): number {
  if (typeof board !== "number") return Math.min(board.maxAdd, board.goal);
  const digits = Math.min(String(board).length, 6); // 1,000,000 itself has only six moves
  return (digits * (digits + 1)) / 2 - 1;
}

export function applyMove(board: Board, move: number): Board {
  return typeof board === "number" ? board - move : { ...board, next: board.next + move };
}

/** The strongest move when the board is played alone, and whether it wins. */
export function findStrongestMove(board: Board, misere: boolean): { move: number; wins: boolean } {
  if (typeof board === "number") {
    const game = new TakeSubstringGame({ misere });
    return { move: game.strongestMove(board), wins: game.winningMove(board) !== -1 };
  }
  const game = new CountGame({ misere });
  const query = [board.maxAdd, board.goal, board.next] as const;
  return { move: game.strongestMove(...query), wins: game.howMany(...query) !== -1 };
}

/** Returns an imperative label, such as "Take 9". */
export function formatMoveLabel(board: Board, move: number): string {
  return typeof board === "number" ? `Take ${move}` : `Say ${formatCountRange(board.next, move)}`;
}

/** Returns a past-tense description, such as "took 9 from 239". */
export function describeMove(board: Board, move: number): string {
  return typeof board === "number" ? `took ${move} from ${board}` : `said ${formatCountRange(board.next, move)}`;
}

export function renderBoardFigure(board: Board, hint?: number): HTMLElement {
  if (typeof board === "number") return renderMarkedNumber(board, hint);
  return board.next > board.goal
    ? createElement("p", "position", String(board.goal))
    : renderNumberLine(board, VISIBLE_NUMBER_COUNT, hint);
}
