import { chooseBackend } from "../backends/choose.js";
import { GRUNDY_BACKENDS } from "../substring/grundy/backends.js";
import type { TableSolver } from "../substring/tables/solver.js";
import { checkArrayLike, checkEveryIndex } from "../validation/array-like.js";
import { type Backend, checkOptions, readBackend } from "../validation/options.js";
import { type Board, type Component, readBoard } from "./boards.js";

export interface SumGameOptions {
  /** `"auto"` (default): WASM where it runs, else JS. `"wasm"`: WASM, or an error that gives the cause. */
  backend?: Backend | "auto" | undefined;
}

export interface SumMove {
  /** The board's zero-based index in `boards`. */
  board: number;
  /** What to take from a substring board, or how many numbers to say on a counting board. */
  move: number;
}

function computeNimSum(components: Component[]): number {
  return components.reduce((sum, component) => sum ^ component.getGrundyValue(), 0);
}

/**
 * Several boards of either game, played at once. A turn is one move on one board, and whoever cannot
 * move on any board loses. An invalid board is a `TypeError` or a `RangeError`, whose `index` identifies it.
 */
export class SumGame {
  readonly #backend: Backend | "auto";

  /** @throws If an option is invalid or unknown, or if `backend` is `"wasm"` and the runtime cannot run the kernel. */
  constructor(options: SumGameOptions = {}) {
    checkOptions(options, ["backend"]);
    this.#backend = readBackend(options.backend);
    if (this.#backend === "wasm") this.#getSolver();
  }

  /** The Grundy value of the sum. It is 0 exactly where the player to move loses. */
  grundy(boards: ArrayLike<Board>): number {
    return computeNimSum(this.#readBoards(boards));
  }

  /**
   * The first of {@link allWinningMoves}, or `null` if the position is lost.
   *
   * @example new SumGame().winningMove([239, 566]) // { board: 0, move: 2 }
   */
  winningMove(boards: ArrayLike<Board>): SumMove | null {
    for (const move of this.#iterateWinningMoves(boards)) return move;
    return null;
  }

  /** Every winning move, by board and then by move. One may raise its board's Grundy value. */
  allWinningMoves(boards: ArrayLike<Board>): SumMove[] {
    return [...this.#iterateWinningMoves(boards)];
  }

  /** Without a custom tag, Vue wraps the instance in a Proxy, which lacks the private fields. */
  get [Symbol.toStringTag](): string {
    return "SumGame";
  }

  *#iterateWinningMoves(boards: ArrayLike<Board>): Generator<SumMove> {
    const components = this.#readBoards(boards);
    const sum = computeNimSum(components);
    if (sum === 0) return;
    for (const [board, component] of components.entries()) {
      for (const move of component.listMovesTo(component.getGrundyValue() ^ sum)) yield { board, move };
    }
  }

  #readBoards(boards: ArrayLike<Board>): Component[] {
    checkArrayLike("boards", boards, "an array of boards");
    checkEveryIndex("boards", boards);
    let solver: TableSolver | undefined;
    const getSolver = (): TableSolver => (solver ??= this.#getSolver());
    return Array.from(boards, (board, index) => readBoard(board, index, getSolver));
  }

  #getSolver(): TableSolver {
    return chooseBackend(GRUNDY_BACKENDS, this.#backend).solver;
  }
}
