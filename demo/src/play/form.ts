import type { Board } from "winning-move";
import { getElement } from "../dom.js";
import { Field, getRadioGroup, showSelectedOption } from "../forms.js";
import { ParseError } from "../numbers.js";
import type { Setup } from "./match.js";
import { formatBoard, LIMITS, parseBoards } from "./notation.js";

type GameType = "substring" | "count" | "several";

function parseSeveral(text: string): Board[] | ParseError {
  return text.includes("+")
    ? parseBoards(text.split("+"))
    : new ParseError("Enter two or more boards, with + between.");
}

/** The settings for a new game. */
export class SetupForm {
  readonly element = getElement<HTMLFormElement>("play-form");
  readonly #misere = getElement<HTMLInputElement>("play-misere");
  readonly #n = new Field("play-n");
  readonly #maxAdd = new Field("play-maxAdd");
  readonly #goal = new Field("play-goal");
  readonly #several = new Field("play-several");
  /** The user's choice, which is preserved while several boards disable the checkbox. */
  #isMisereRequested = false;

  constructor() {
    this.#misere.addEventListener("input", () => {
      this.#isMisereRequested = this.#misere.checked;
    });
  }

  /** Returns undefined if any field is invalid, and marks that field. */
  read(): Setup | undefined {
    const gameType = showSelectedOption<GameType>(this.element, "game");
    this.#misere.disabled = gameType === "several";
    this.#misere.checked = this.#isMisereRequested && !this.#misere.disabled;
    const boards = this.#readBoards(gameType);
    const userStarts = getRadioGroup(this.element, "order").value === "first";
    return boards && { boards, misere: this.#misere.checked, userStarts };
  }

  write({ boards, misere, userStarts }: Setup): void {
    const [board] = boards as [Board];
    const game = getRadioGroup(this.element, "game");
    if (boards.length > 1) {
      game.value = "several";
      this.#several.input.value = boards.map(formatBoard).join(" + ");
    } else if (typeof board === "number") {
      game.value = "substring";
      this.#n.input.value = String(board);
    } else {
      game.value = "count";
      this.#maxAdd.input.value = String(board.maxAdd);
      this.#goal.input.value = String(board.goal);
    }
    if (boards.length === 1) this.#isMisereRequested = misere;
    this.#misere.checked = misere;
    getRadioGroup(this.element, "order").value = userStarts ? "first" : "second";
  }

  #readBoards(gameType: GameType): Board[] | undefined {
    if (gameType === "several") return this.#several.read(parseSeveral);
    if (gameType === "substring") {
      const n = this.#n.readInteger(...LIMITS.n);
      return n ? [n] : undefined;
    }
    const maxAdd = this.#maxAdd.readInteger(...LIMITS.maxAdd);
    const goal = this.#goal.readInteger(...LIMITS.goal);
    return maxAdd && goal ? [{ maxAdd, goal, next: 1 }] : undefined;
  }
}
