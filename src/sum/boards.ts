// Adapts a board of either game to a component of a disjunctive sum.

import { MAX_ADD, MAX_GOAL, TABLE_LIMIT } from "../../assembly/constants.js";
import { GRUNDY_VALUE } from "../substring/grundy/backends.js";
import { createTableLimitError } from "../substring/limits.js";
import { listLegalMoves } from "../substring/moves.js";
import type { TableSolver } from "../substring/tables/solver.js";
import { attachIndex, createIntegerError, createNotNumberError, isIntegerInRange } from "../validation/errors.js";

/** A position of the counting game. `next` may be `goal + 1`: that board is finished. */
export interface CountBoard {
  maxAdd: number;
  goal: number;
  next: number;
}

/** A number is a position of the substring game, up to 1,000,000. */
export type Board = number | CountBoard;

export interface Component {
  getGrundyValue(): number;
  /** Returns the moves, ascending, to successors whose Grundy value is `value`. */
  listMovesTo(value: number): number[];
}

function createSubstringComponent(n: number, getSolver: () => TableSolver): Component {
  return {
    getGrundyValue: () => getSolver().getAnswer(n, GRUNDY_VALUE),
    listMovesTo: (value) => listLegalMoves(n).filter((move) => getSolver().getAnswer(n - move, GRUNDY_VALUE) === value),
  };
}

function createCountComponent(maxAdd: number, remainingCount: number): Component {
  const modulus = maxAdd + 1;
  return {
    getGrundyValue: () => remainingCount % modulus,
    listMovesTo: (value) => {
      const move = ((remainingCount % modulus) - value + modulus) % modulus;
      return value < modulus && move >= 1 && move <= remainingCount ? [move] : [];
    },
  };
}

/** Validates `board`, which is `boards[index]`, and returns its component. It does not call `getSolver`. */
export function readBoard(board: unknown, index: number, getSolver: () => TableSolver): Component {
  const name = `boards[${index}]`;
  if (isIntegerInRange(board, 1, TABLE_LIMIT)) return createSubstringComponent(board, getSolver);
  if (typeof board === "number") throw attachIndex(index, createTableLimitError(name, board));
  if (typeof board !== "object" || board === null || Array.isArray(board)) {
    throw attachIndex(index, createNotNumberError(name, "a number or an object with maxAdd, goal and next", board));
  }
  const readField = (key: keyof CountBoard, max: number, hint?: string): number => {
    const value = (board as CountBoard)[key];
    if (isIntegerInRange(value, 1, max)) return value;
    throw attachIndex(index, createIntegerError(`${name}.${key}`, value, 1, max, hint));
  };
  const maxAdd = readField("maxAdd", MAX_ADD);
  const goal = readField("goal", MAX_GOAL);
  return createCountComponent(maxAdd, goal + 1 - readField("next", goal + 1, " (one past the goal)"));
}
