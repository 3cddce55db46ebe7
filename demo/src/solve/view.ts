import { TakeSubstringGame } from "winning-move";
import { readMisere } from "../boolean-params.js";
import { getElement, setShown } from "../dom.js";
import { renderMarkedNumber } from "../figures.js";
import { Field, getRadioGroup, showSelectedOption } from "../forms.js";
import { MILLION } from "../numbers.js";
import { buildUrl, recordUrl, restorePendingFocus, type View } from "../router.js";
import { formatCountRules, formatSubstringRules } from "../rules.js";
import { analysePosition, MAX_POSITION } from "./analysis.js";
import { type Answer, renderCountAnswer, renderSubstringAnswer } from "./answers.js";
import { BackgroundSolver } from "./background.js";
import type { Reply } from "./worker.js";

const DEFAULTS = { n: "239", maxAdd: "3", goal: "20", next: "10" };
type Key = keyof typeof DEFAULTS;
type GameName = "substring" | "count";
const KEYS: Record<GameName, Key[]> = { substring: ["n"], count: ["maxAdd", "goal", "next"] };
/** A keystroke after a pause of this length starts a new history entry. */
const TYPING_PAUSE_MS = 800;
const INVALID_INPUT: Answer = { verdict: ["Fix the marked field to see the answer."] };

export class SolveView implements View {
  readonly #form = getElement<HTMLFormElement>("solve-form");
  readonly #misere = getElement<HTMLInputElement>("solve-misere");
  readonly #verdict = getElement("solve-verdict");
  readonly #notice = getElement("solve-notice");
  readonly #progress = getElement<HTMLProgressElement>("solve-progress");
  readonly #action = getElement("solve-action");
  readonly #background = new BackgroundSolver((reply) => this.#receive(reply));
  readonly #fields: Record<Key, Field> = {
    n: new Field("solve-n"),
    maxAdd: new Field("solve-maxAdd"),
    goal: new Field("solve-goal"),
    next: new Field("solve-next"),
  };
  /** The latest keystroke of the current typing sequence. Each sequence makes one history entry. */
  #lastKeystroke: { text: string; time: number } | undefined;
  #hasAnswer = false;

  constructor() {
    for (const [key, value] of Object.entries(DEFAULTS)) this.#fields[key as Key].input.value = value;
    this.#form.addEventListener("input", (event) => this.#commit(event as InputEvent));
    this.#form.addEventListener("change", () => {
      this.#lastKeystroke = undefined;
    });
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#action.addEventListener("click", () => {
      if (this.#action.textContent !== "Cancel") return this.#solve();
      this.#background.cancel();
      this.#pause("Cancelled. The work so far is kept.", "Resume");
    });
  }

  show(query: URLSearchParams): void {
    const game = KEYS.count.some((key) => query.has(key)) ? "count" : "substring";
    getRadioGroup(this.#form, "game").value = game;
    for (const key of KEYS[game]) this.#fields[key].input.value = query.get(key) ?? DEFAULTS[key];
    const misere = readMisere(query);
    this.#misere.checked = misere.value;
    this.#notice.textContent = misere.notice;
    this.#lastKeystroke = undefined;
    this.#solve();
  }

  /** A pause or typing over the text ends a sequence, unless the previous text was invalid. */
  #continuesTyping({ target, inputType, timeStamp }: InputEvent): boolean {
    const { type, value } = target as HTMLInputElement;
    if (type !== "text" || !this.#lastKeystroke) return false;
    const { text, time } = this.#lastKeystroke;
    const isEdit = inputType?.startsWith("delete") || (value.length > text.length && value.startsWith(text));
    return !this.#hasAnswer || (isEdit && timeStamp - time < TYPING_PAUSE_MS);
  }

  #commit(event: InputEvent): void {
    const { type, value } = event.target as HTMLInputElement;
    const isNewEntry = !this.#continuesTyping(event);
    this.#notice.textContent = ""; // the notice described the previous URL
    this.#solve();
    const keys = KEYS[showSelectedOption<GameName>(this.#form, "game")];
    const fields = Object.fromEntries(keys.map((key) => [key, this.#fields[key].input.value.trim()]));
    recordUrl(buildUrl("solve", { ...fields, misere: this.#misere.checked && 1 }), isNewEntry);
    this.#lastKeystroke = type === "text" ? { text: value, time: event.timeStamp } : undefined;
  }

  #solve(): void {
    this.#background.cancel();
    const misere = this.#misere.checked;
    const isCount = showSelectedOption<GameName>(this.#form, "game") === "count";
    getElement("solve-rules").textContent = isCount ? formatCountRules(misere) : formatSubstringRules(misere);
    if (isCount) {
      const maxAdd = this.#fields.maxAdd.readInteger(1, 2 ** 31 - 1);
      const goal = this.#fields.goal.readInteger(1, Number.MAX_SAFE_INTEGER);
      const next = this.#fields.next.readInteger(1, goal ?? Number.MAX_SAFE_INTEGER);
      this.#draw(maxAdd && goal && next ? renderCountAnswer({ maxAdd, goal, next }, misere) : INVALID_INPUT);
      return;
    }
    const n = this.#fields.n.readInteger(1, MAX_POSITION);
    if (n === undefined || n <= MILLION) {
      this.#draw(n ? renderSubstringAnswer(analysePosition(new TakeSubstringGame({ misere }), n)) : INVALID_INPUT);
      return;
    }
    this.#progress.value = 0;
    this.#action.textContent = "Cancel";
    this.#draw({ figure: [renderMarkedNumber(n)], verdict: ["Solving the smaller positions…"] }, true);
    this.#background.solve(n, misere);
  }

  #receive(reply: Reply): void {
    if ("fraction" in reply) this.#progress.value = reply.fraction;
    else if ("error" in reply) this.#pause(reply.error, "Retry");
    else {
      this.#draw(renderSubstringAnswer(reply.analysis));
      restorePendingFocus();
    }
  }

  #pause(reason: string, action: string): void {
    this.#verdict.textContent = reason;
    this.#action.textContent = action;
  }

  #draw({ figure = [], verdict, detail = [] }: Answer, isWorking = false): void {
    this.#hasAnswer = verdict !== INVALID_INPUT.verdict;
    getElement("solve-figure").replaceChildren(...figure);
    this.#verdict.replaceChildren(...verdict);
    getElement("solve-detail").replaceChildren(...detail);
    setShown(getElement("solve-work"), isWorking, this.#verdict);
  }
}
