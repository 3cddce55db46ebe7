import { INT32 } from "../../assembly/constants.js";
import type { Chunk } from "../batch/chunk.js";
import { listLegalMoves } from "./moves.js";
import type { Outcomes, Solver } from "./outcomes/solver.js";

/**
 * From this position on, outcomes and smallest winning moves equal those of normal play (proved in docs/algorithm.md).
 * The positions below it are the "opening".
 */
const OPENING_END = 20;

interface Opening {
  answers: number[];
  losingPositions: number[];
}

let opening: Opening | undefined;

/** Solves the positions below OPENING_END by brute force. `answers[0]` is -1, as in the table. */
function solveOpening(): Opening {
  const answers = [-1];
  const losingPositions: number[] = [];
  for (let n = 1; n < OPENING_END; n++) {
    const moves = listLegalMoves(n);
    answers[n] = moves.length === 0 ? 0 : (moves.find((move) => losingPositions.includes(n - move)) ?? -1);
    if (answers[n] === -1) losingPositions.push(n);
  }
  return { answers, losingPositions };
}

/** The outcomes of misère play: those of the opening below OPENING_END, and those of `normalSolver` from there on. */
export class MisereOutcomes implements Outcomes {
  readonly #normalSolver: Solver;
  readonly #answers: number[];
  readonly #losingPositions: number[];

  constructor(normalSolver: Solver) {
    opening ??= solveOpening();
    this.#normalSolver = normalSolver;
    this.#answers = opening.answers;
    this.#losingPositions = opening.losingPositions;
  }

  getAnswer(n: number): number {
    return n < OPENING_END ? (this.#answers[n] as number) : this.#normalSolver.getAnswer(n);
  }

  isLosingPosition(n: number): boolean {
    return n < OPENING_END ? this.#answers[n] === -1 : this.#normalSolver.isLosingPosition(n);
  }

  evaluateChunk(chunk: Chunk, maxPosition: number): Int32Array {
    // The rows are valid, so only a position below OPENING_END can fail this check.
    const hasOpening = this.#normalSolver.findMaxPosition(OPENING_END) === Infinity;
    // Listed first, because `evaluateChunk` may overwrite the positions.
    const patches = hasOpening ? this.#listPatches(chunk) : [];
    const answers = this.#normalSolver.evaluateChunk(chunk, maxPosition);
    for (let index = 0; index < patches.length; index += 2)
      answers[patches[index] as number] = patches[index + 1] as number;
    return answers;
  }

  solveUpTo(n: number, rowCount?: number): void {
    this.#normalSolver.solveUpTo(n, rowCount);
  }

  evaluateRange(first: number, last: number, out: Int32Array): void {
    this.#normalSolver.evaluateRange(first, last, out);
    out.set(this.#answers.slice(first, last + 1));
  }

  listLosingPositions(first: number, last: number, out: Float64Array): void {
    const openingPositions = this.#losingPositions.filter((n) => n >= first && n <= last);
    out.set(openingPositions);
    this.#normalSolver.listLosingPositions(Math.max(first, OPENING_END), last, out.subarray(openingPositions.length));
  }

  countLosingPositions(upTo: number): number {
    if (upTo < OPENING_END) return this.#losingPositions.filter((n) => n <= upTo).length;
    return this.#normalSolver.countLosingPositions(upTo) - this.#getMisereOffset();
  }

  findNthLosingPosition(k: number, limit: number): number {
    return this.#losingPositions[k - 1] ?? this.#normalSolver.findNthLosingPosition(k + this.#getMisereOffset(), limit);
  }

  /** Returns flattened (row index, answer) pairs for the positions in `chunk` that are below OPENING_END. */
  #listPatches(chunk: Chunk): number[] {
    const positions = chunk.elementType === INT32 ? chunk.ints : chunk.convertToFloat64();
    const patches: number[] = [];
    for (let row = 0, rowCount = chunk.rowCount; row < rowCount; row++) {
      const n = positions[row] as number;
      if (n < OPENING_END) patches.push(row, this.#answers[n] as number);
    }
    return patches;
  }

  /** Returns how many fewer losing positions the opening has in misère play than in normal play. */
  #getMisereOffset(): number {
    return this.#normalSolver.countLosingPositions(OPENING_END - 1) - this.#losingPositions.length;
  }
}
