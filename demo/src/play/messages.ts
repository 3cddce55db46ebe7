// The Play view's messages.

import type { Board } from "winning-move";
import { formatCountRules, formatSubstringRules, SUM_RULES } from "../rules.js";
import { describeMove, formatMoveLabel } from "./boards.js";
import type { BestMove, Match, Setup, Turn } from "./match.js";

export function formatRules({ boards, misere }: Setup): string {
  const [board] = boards as [Board];
  if (boards.length > 1) return SUM_RULES;
  return typeof board === "number" ? formatSubstringRules(misere) : formatCountRules(misere, board.maxAdd, board.goal);
}

const formatBoardSuffix = ({ boards }: Match, board: number): string =>
  boards.length > 1 ? ` on board ${board + 1}` : "";

export function describeTurn(match: Match, { isUserMove, board, from, move }: Turn): string {
  return `${isUserMove ? "You" : "The opponent"} ${describeMove(from, move)}${formatBoardSuffix(match, board)}.`;
}

/** Returns a headline and a detail line. It names misère play, because the rules scroll out of view on a phone. */
export function formatStatus(match: Match, hint?: BestMove): [string, string] {
  const [headline, detail] = describeState(match, hint);
  return [headline, match.setup.misere ? `${detail} Misère: the last move loses.` : detail];
}

function describeState(match: Match, hint?: BestMove): [string, string] {
  const last = match.turns.at(-1);
  const latest = last ? describeTurn(match, last) : "Choose one below.";
  if (match.isOver) return [match.hasUserWon ? "You win!" : "The opponent wins.", latest];
  if (!match.isUserTurn) return ["The opponent’s move…", latest];
  if (!hint) return ["Your move.", latest];
  const moveLabel = formatMoveLabel(match.boards[hint.board] as Board, hint.move);
  const isSingleBoard = match.boards.length === 1;
  if (!hint.wins) return ["No move wins from here.", isSingleBoard ? `${moveLabel} to hold out the longest.` : latest];
  return [
    `Hint: ${moveLabel.toLowerCase()}.`,
    isSingleBoard ? "That wins the soonest." : `That wins, on board ${hint.board + 1}.`,
  ];
}
