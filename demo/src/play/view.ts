import type { Board, SumMove } from "winning-move";
import { createElement, createStrong, getElement, setEnabled } from "../dom.js";
import { navigate, recordUrl, type View } from "../router.js";
import { formatMoveLabel, getLegalMoves, getMaxMoveCount, renderBoardFigure } from "./boards.js";
import { SetupForm } from "./form.js";
import { type BestMove, Match, type Setup } from "./match.js";
import { describeTurn, formatRules, formatStatus } from "./messages.js";
import { buildMatchUrl, readMatch } from "./notation.js";

const VISIBLE_TURN_COUNT = 4;
/** Long enough to see your own move, and to outlast a double click. */
const REPLY_DELAY_MS = 600;
/** Clicks that are further apart than this are separate actions. */
const DOUBLE_CLICK_MS = 300;

const scrollIntoView = (target?: Element | null): void => target?.scrollIntoView({ block: "nearest" });

export class PlayView implements View {
  readonly #form = new SetupForm();
  readonly #status = getElement("play-status");
  readonly #boards = getElement("play-boards");
  readonly #notice = getElement("play-notice");
  #match = readMatch(new URLSearchParams()).match;
  /** While it is set, the opponent's reply is in the match and the URL, but is not yet rendered. */
  #replyTimer: ReturnType<typeof setTimeout> | undefined;
  #lastUndoTime = 0;
  /** The setup from before the current edit of a field. It is restored while the field is invalid. */
  #setupBeforeEdit: Setup | undefined;

  constructor() {
    const newGame = getElement("play-new");
    newGame.addEventListener("click", () => this.#onNewGame());
    this.#form.element.addEventListener("input", () => this.#onSetting());
    // An edit ends when its field is committed, or when the user types over a selection.
    this.#form.element.addEventListener("change", () => {
      this.#setupBeforeEdit = undefined;
    });
    this.#form.element.addEventListener("beforeinput", ({ target }) => {
      const { selectionStart, selectionEnd } = target as HTMLInputElement;
      if (selectionStart !== selectionEnd) this.#setupBeforeEdit = undefined;
    });
    // Enter in a field must not discard a game in progress, so it only focuses "New game".
    this.#form.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target === newGame) return;
      event.preventDefault();
      if (!this.#match.hasUserMoved) newGame.click();
      else if (this.#form.read()) newGame.focus();
    });
    getElement("play-hint").addEventListener("click", () => this.#onHint());
    getElement("play-undo").addEventListener("click", (event) => this.#onUndo(event));
  }

  show(query: URLSearchParams): void {
    const { match, notice } = readMatch(query);
    this.#match = match;
    this.#setupBeforeEdit = undefined;
    this.#notice.textContent = notice;
    this.#form.write(match.setup);
    this.#draw();
  }

  /** A game has progress once the user has moved. */
  hasProgress(query: URLSearchParams): boolean {
    return readMatch(query).match.hasUserMoved;
  }

  #onNewGame(): void {
    const setup = this.#form.read();
    if (setup) {
      navigate(buildMatchUrl(new Match(setup)));
      scrollIntoView(this.#boards.firstElementChild);
    } else this.#form.element.querySelector<HTMLElement>("[data-for]:not([hidden]) [aria-invalid=true]")?.focus();
  }

  /** Until the user moves, the board follows the settings. */
  #onSetting(): void {
    this.#setupBeforeEdit ??= this.#match.setup;
    // An invalid value can have valid prefixes, such as 200000 for 2000000, whose boards must not stay.
    const setup = this.#form.read() ?? this.#setupBeforeEdit;
    if (setup !== this.#match.setup && !this.#match.hasUserMoved) {
      const getFormTop = (): number => this.#form.element.getBoundingClientRect().top;
      const before = getFormTop();
      this.#match = new Match(setup);
      this.#commit();
      scrollBy(0, getFormTop() - before); // on a phone, the boards above the form have changed size
    } else this.#updatePendingNotice();
  }

  #updatePendingNotice(): void {
    const setup = this.#form.read();
    const isPending = setup && JSON.stringify(setup) !== JSON.stringify(this.#match.setup);
    getElement("play-pending").textContent = isPending ? "Your game stays until you press “New game”." : "";
  }

  #commit(): void {
    this.#notice.textContent = ""; // the notice described the previous URL
    this.#draw();
    recordUrl(buildMatchUrl(this.#match));
  }

  #draw(hint?: BestMove, match = this.#match): void {
    clearTimeout(this.#replyTimer);
    this.#replyTimer = undefined;
    const focused = this.#boards.contains(document.activeElement) ? document.activeElement : null;
    const focusedBoard = focused?.closest(".board")?.id ?? "";
    const logLines = match.turns.slice(-VISIBLE_TURN_COUNT).map((turn) => describeTurn(match, turn));
    setEnabled(getElement("play-hint"), match.isUserTurn && !match.isOver);
    setEnabled(getElement("play-undo"), match.hasUserMoved);
    getElement("play-rules").textContent = formatRules(match.setup);
    const [headline, detail] = formatStatus(match, hint);
    this.#status.replaceChildren(createStrong(headline), createElement("span", "", detail));
    this.#boards.replaceChildren(
      ...match.boards.map((board, index) =>
        this.#renderBoard(board, index, hint?.wins && hint.board === index ? hint.move : 0, match.isUserTurn),
      ),
    );
    const log = getElement<HTMLOListElement>("play-log");
    log.start = match.turns.length;
    log.replaceChildren(...logLines.reverse().map((line) => createElement("li", "", line)));
    this.#updatePendingNotice();
    if (focused) this.#restoreFocus(focused.id, focusedBoard);
  }

  /** The focused button has been replaced, so this focuses an element of the same board. */
  #restoreFocus(id: string, boardId: string): void {
    const board = document.getElementById(boardId);
    const focusFallback =
      document.getElementById(id) ?? board?.querySelector<HTMLElement>("button:last-of-type") ?? board;
    (this.#boards.querySelector("button") && focusFallback ? focusFallback : this.#status).focus({
      preventScroll: true,
    });
  }

  #renderBoard(board: Board, index: number, hint: number, isUserTurn: boolean): HTMLElement {
    const moves = getLegalMoves(board);
    // Empty slots keep the board's size, so that nothing below it shifts during the game.
    const slots = Array.from({ length: getMaxMoveCount(this.#match.setup.boards[index] as Board) }, (_, slot) => {
      const move = moves[slot];
      if (!move) return createElement("span", "");
      const button = createElement("button", move === hint ? "hinted" : "", formatMoveLabel(board, move));
      button.id = `play-move-${index}-${slot}`;
      button.value = String(move);
      setEnabled(button, isUserTurn);
      button.addEventListener("click", (event) => this.#onMove(event, { board: index, move }));
      return button;
    });
    const name = createElement("legend", "", `Board ${index + 1}${moves.length ? "" : ": finished"}`);
    const figure = createElement("div", "figure", renderBoardFigure(board, hint));
    const fieldset = createElement(
      "fieldset",
      moves.length ? "board" : "board finished",
      name,
      figure,
      createElement("div", "moves", ...slots),
    );
    return Object.assign(fieldset, { id: `play-board-${index}`, tabIndex: -1 });
  }

  #onHint(): void {
    if (this.#match.isOver || this.#replyTimer) return;
    const hint = this.#match.findBestMove();
    this.#draw(hint);
    if (!hint.wins && this.#match.boards.length > 1) return; // the status names no move
    // The whole board if it fits, and the move's button in any case.
    scrollIntoView(this.#boards.children[hint.board]);
    scrollIntoView(this.#boards.querySelector(`#play-board-${hint.board} [value="${hint.move}"]`));
  }

  #onUndo({ detail, timeStamp }: MouseEvent): void {
    // There is no redo, so a double click takes back one move. Slower clicks each count, and so does a third.
    const isDoubleClick = detail === 2 && timeStamp - this.#lastUndoTime < DOUBLE_CLICK_MS;
    this.#lastUndoTime = timeStamp;
    if (!this.#match.hasUserMoved || isDoubleClick) return;
    this.#match.undo();
    this.#commit();
  }

  #onMove({ target }: MouseEvent, move: SumMove): void {
    if (this.#replyTimer) return;
    // Safari gives a clicked button no focus.
    (target as HTMLElement).focus({ preventScroll: true });
    this.#match.play(move);
    const drawFinalState = (): void => {
      this.#draw();
      if (this.#match.isOver) scrollIntoView(this.#status);
    };
    this.#notice.textContent = "";
    if (this.#match.turns.at(-1)?.isUserMove) drawFinalState();
    else {
      this.#draw(undefined, this.#match.getStateBeforeReply());
      this.#replyTimer = setTimeout(drawFinalState, REPLY_DELAY_MS);
    }
    recordUrl(buildMatchUrl(this.#match));
  }
}
