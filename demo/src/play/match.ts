import { type Board, SumGame, type SumMove } from "winning-move";
import { applyMove, findStrongestMove, getLegalMoves } from "./boards.js";

export interface Setup {
  boards: Board[];
  /** Only for a single board. */
  misere: boolean;
  userStarts: boolean;
}

export interface BestMove extends SumMove {
  wins: boolean;
}

export interface Turn extends SumMove {
  isUserMove: boolean;
  from: Board;
}

/** One game against the perfect opponent. */
export class Match {
  readonly setup: Setup;
  readonly boards: Board[];
  readonly turns: Turn[] = [];
  /** Whether every move given to the constructor was legal. */
  readonly areMovesLegal: boolean;

  /** Replays both players' `moves` up to the first illegal one. The opponent then replies, unless `skipsReply` is set. */
  constructor(setup: Setup, moves: SumMove[] = [], skipsReply = false) {
    this.setup = setup;
    this.boards = [...setup.boards];
    this.areMovesLegal = moves.every((move) => this.#tryMove(move));
    if (!skipsReply) this.#playReply();
  }

  get isOver(): boolean {
    return this.boards.every((board) => getLegalMoves(board).length === 0);
  }

  /** Valid only if `isOver`. */
  get hasUserWon(): boolean {
    return this.isUserTurn === this.setup.misere;
  }

  get hasUserMoved(): boolean {
    return this.turns.some(({ isUserMove }) => isUserMove);
  }

  get isUserTurn(): boolean {
    return (this.turns.length % 2 === 0) === this.setup.userStarts;
  }

  /** The best move for whoever is to move. Strongest play is known for a single board only. */
  findBestMove(): BestMove {
    const { boards } = this;
    if (boards.length === 1) return { board: 0, ...findStrongestMove(boards[0] as Board, this.setup.misere) };
    const winning = new SumGame().winningMove(boards);
    if (winning) return { ...winning, wins: true };
    // A small move gives the other player more chances to make a mistake.
    const [smallest] = boards.flatMap((from, board) => getLegalMoves(from).map((move) => ({ board, move })));
    return { ...(smallest as SumMove), wins: false };
  }

  play(move: SumMove): void {
    this.#tryMove(move);
    this.#playReply();
  }

  /** Returns the match before the opponent's latest move. */
  getStateBeforeReply(): Match {
    return new Match(this.setup, this.turns.slice(0, -1), true);
  }

  /** Undoes the user's last move, and the reply to it. */
  undo(): void {
    while (this.hasUserMoved) {
      const { board, from, isUserMove } = this.turns.pop() as Turn;
      this.boards[board] = from;
      if (isUserMove) return;
    }
  }

  #tryMove({ board, move }: SumMove): boolean {
    const from = this.boards[board];
    if (from === undefined || !getLegalMoves(from).includes(move)) return false;
    this.turns.push({ isUserMove: this.isUserTurn, board, move, from });
    this.boards[board] = applyMove(from, move);
    return true;
  }

  #playReply(): void {
    if (!this.isUserTurn && !this.isOver) this.#tryMove(this.findBestMove());
  }
}
