// Parses and formats a game, for the URL and the form. `239` is a substring board, and `3:21` a counting board.

import type { Board, SumMove } from "winning-move";
import { readMisere, readMovesSecond } from "../boolean-params.js";
import { MILLION, ParseError, parseInteger } from "../numbers.js";
import { buildUrl } from "../router.js";
import { Match } from "./match.js";

/** Every start has a move, and no more moves than fit the screen. */
export const LIMITS = { n: [10, MILLION], maxAdd: [1, 12], goal: [1, 1000] } as const;
const MAX_BOARDS = 6;
const DEFAULT_BOARD = 134;

export function formatBoard(board: Board): string {
  return typeof board === "number" ? String(board) : `${board.maxAdd}:${board.goal}`;
}

/** An error starts with `name` and, for a counting board, says which number is invalid. */
function parseBoard(text: string, name: string): Board | ParseError {
  const prefixError = (subject: string, { message }: ParseError): ParseError =>
    new ParseError(`${subject}: ${message}`);
  const colon = text.indexOf(":");
  if (colon < 0) {
    const n = parseInteger(text, ...LIMITS.n);
    return n instanceof ParseError ? prefixError(name, n) : n;
  }
  const maxAdd = parseInteger(text.slice(0, colon), ...LIMITS.maxAdd);
  const goal = parseInteger(text.slice(colon + 1), ...LIMITS.goal);
  if (maxAdd instanceof ParseError) return prefixError(`${name}, the most a turn`, maxAdd);
  return goal instanceof ParseError ? prefixError(`${name}, the goal`, goal) : { maxAdd, goal, next: 1 };
}

export function parseBoards(texts: string[]): Board[] | ParseError {
  if (texts.length > MAX_BOARDS) return new ParseError(`Enter at most ${MAX_BOARDS} boards.`);
  const boards: Board[] = [];
  for (const text of texts) {
    const board = parseBoard(text, `Board ${boards.length + 1}`);
    if (board instanceof ParseError) return board;
    boards.push(board);
  }
  return boards;
}

/** `56` is a move on the first board, and `2:56` one on the second. */
function parseMove(text: string): SumMove {
  const [, board = 1, move] = /^(?:(\d+):)?(\d+)$/.exec(text) ?? [];
  return { board: Number(board) - 1, move: Number(move) };
}

export function buildMatchUrl({ setup: { boards, misere, userStarts }, turns }: Match): string {
  const moves = turns.map(({ board, move }) => (boards.length > 1 ? `${board + 1}:${move}` : move));
  return buildUrl("play", {
    boards: boards.map(formatBoard).join(),
    misere: misere && 1,
    you: !userStarts && "second",
    moves: moves.join() || false,
  });
}

/** Returns the valid part of the game in `query`, with a notice about anything that was ignored. */
export function readMatch(query: URLSearchParams): { match: Match; notice: string } {
  // A + in a URL decodes to a space, which must not be parsed as a digit group separator.
  const parsed = parseBoards((query.get("boards") ?? String(DEFAULT_BOARD)).trim().split(/[\s,+]+/));
  const boards = parsed instanceof ParseError ? [DEFAULT_BOARD] : parsed;
  const [misere, movesSecond] = [readMisere(query), readMovesSecond(query)];
  const setup = { boards, misere: misere.value && boards.length === 1, userStarts: !movesSecond.value };
  if (parsed instanceof ParseError) {
    return { match: new Match(setup), notice: `This link’s game cannot be played. ${parsed.message}` };
  }
  const match = new Match(setup, query.get("moves")?.split(",").filter(Boolean).map(parseMove));
  const notices = [
    misere.notice,
    movesSecond.notice,
    misere.value === setup.misere ? "" : "Several boards have normal play only, not misère.",
    match.areMovesLegal ? "" : "This link holds an illegal move, so the game goes on from before it.",
  ];
  return { match, notice: notices.filter(Boolean).join(" ") };
}
