import type { TakeSubstringGame } from "winning-move";

export const MAX_POSITION = 10_000_000_000;

export interface Analysis {
  n: number;
  misere: boolean;
  answer: number;
  /** Every legal move, with the opponent's answer to it. */
  moves: { move: number; reply: number }[];
}

export function analysePosition(game: TakeSubstringGame, n: number): Analysis {
  const moves = game.legalMoves(n).map((move) => ({ move, reply: game.winningMove(n - move) }));
  return { n, misere: game.misere, answer: game.winningMove(n), moves };
}
