// Renders the Solve view's answer for a position. "You" is the player to move.

import { type CountBoard, CountGame, TakeSubstringGame } from "winning-move";
import { createElement, createStrong, createTable, createTableRow, formatInteger } from "../dom.js";
import { formatCountRange, renderMarkedNumber, renderNumberLine } from "../figures.js";
import { MAX_ZOOM } from "../map/viewport.js";
import { MILLION } from "../numbers.js";
import { buildUrl } from "../router.js";
import type { Analysis } from "./analysis.js";

export interface Answer {
  figure?: Node[];
  verdict: (Node | string)[];
  detail?: Node[];
}

const VISIBLE_NUMBER_COUNT = 36;
/** How far the mouse may move during a click, in pixels. A digit is about twice as wide. */
const CLICK_TOLERANCE = 4;
const LOST = "Lost for you, the player to move.";

function createLink(id: string, text: string, href: string): HTMLAnchorElement {
  return Object.assign(createElement("a", "", text), { id, href });
}

/** Misère play has no `grundy`. */
function renderFacts(isLost: boolean, strongest: string, turnsLeft: number, grundy: number | false): HTMLElement {
  const renderFact = (name: string, value: string, meaning: string): HTMLElement =>
    createElement(
      "div",
      "",
      createElement("dt", "", name),
      createElement("dd", "value", value),
      createElement("dd", "meaning", meaning),
    );
  const purpose = isLost ? "Holds out the longest." : "Wins the soonest.";
  return createElement(
    "dl",
    "facts",
    turnsLeft
      ? renderFact("Strongest move", strongest, purpose)
      : renderFact("Strongest move", "None", "The game is over."),
    renderFact("Turns left", formatInteger(turnsLeft), "Both sides’, in strongest play."),
    grundy === false
      ? renderFact("Grundy value", "None", "It describes normal play only.")
      : renderFact("Grundy value", formatInteger(grundy), "Acts as a Nim heap of this size; 0 is lost."),
  );
}

function renderSubstringFacts({ n, misere, answer }: Analysis): HTMLElement {
  if (n > MILLION) {
    return createElement("p", "facts rules", "The strongest move, turns left, Grundy value and map stop at 1,000,000.");
  }
  const game = new TakeSubstringGame({ misere });
  return renderFacts(
    answer === -1,
    `Take ${formatInteger(game.strongestMove(n))}`,
    game.turnsLeft(n),
    !misere && game.grundy(n),
  );
}

function renderSubstringVerdict({ n, answer, moves }: Analysis): Answer["verdict"] {
  if (answer === 0) return [createStrong("You have won."), " No move is left, so the opponent moved last."];
  if (answer === -1)
    return [createStrong(LOST), moves.length ? " Every move lets the opponent win." : " No move is left."];
  const winningMoveCount = moves.filter(({ reply }) => reply === -1).length;
  const subject = winningMoveCount > 1 ? `That is the smallest of ${winningMoveCount} winning moves. It` : "That";
  const result = ` ${subject} leaves ${formatInteger(n - answer)}, which is lost for the opponent.`;
  return [createStrong(`Take ${formatInteger(answer)}.`), result];
}

/** A link stretched over its row would cover the whole view in WebKit, where a row cannot contain it. */
function followOnClick(row: HTMLElement, target: HTMLAnchorElement): void {
  let pressedX = 0;
  row.addEventListener("mousedown", ({ clientX }) => {
    pressedX = clientX;
  });
  row.addEventListener("click", (event) => {
    // A drag that selects text also fires a click. A click that moves slightly may select a character too.
    const hasSelectedText = getSelection()?.isCollapsed === false && getSelection()?.containsNode(row, true);
    const isDrag = hasSelectedText && Math.abs(event.clientX - pressedX) > CLICK_TOLERANCE;
    if (event.target !== target && !isDrag) target.click();
  });
}

function renderMoveTable({ n, misere, moves }: Analysis): HTMLElement {
  const rows = moves.map(({ move, reply }) => {
    const take = createLink(
      `solve-take-${move}`,
      String(move),
      buildUrl("solve", { n: n - move, misere: misere && 1 }),
    );
    take.setAttribute("aria-label", `Take ${move}, leaving ${n - move}`);
    const winner = reply === -1 ? "You" : `Opponent, ${reply ? `taking ${reply}` : "as you moved last"}`;
    const row = createTableRow(reply === -1 ? "wins" : "", [take, String(n - move), winner]);
    followOnClick(row, take);
    return row;
  });
  return createTable("move-table", ["Take", "Leaves", "Who wins then"], rows);
}

export function renderSubstringAnswer(analysis: Analysis): Answer {
  const { n, misere, answer, moves } = analysis;
  const onMap = createLink(
    "solve-map",
    `On the map${misere ? " of normal play" : ""}`,
    buildUrl("map", { n, zoom: MAX_ZOOM }),
  );
  return {
    figure: [renderMarkedNumber(n, answer), ...(n <= MILLION ? [onMap] : [])],
    verdict: renderSubstringVerdict(analysis),
    detail: [renderSubstringFacts(analysis), ...(moves.length ? [renderMoveTable(analysis)] : [])],
  };
}

const formatCountMove = (count: number): string => `Say ${formatInteger(count)} ${count === 1 ? "number" : "numbers"}`;

export function renderCountAnswer(board: CountBoard, misere: boolean): Answer {
  const { maxAdd, goal, next } = board;
  const game = new CountGame({ misere });
  const query = [maxAdd, goal, next] as const;
  const answer = game.howMany(...query);
  const reason = next === goal ? "You must say the goal." : "Whatever you say, the opponent lands on a yellow marker.";
  const verdict =
    answer === -1
      ? [createStrong(LOST), ` ${reason}`]
      : [createStrong(`${formatCountMove(answer)}:`), ` ${formatCountRange(next, answer)}.`];
  const strongest = formatCountMove(game.strongestMove(...query));
  const legend = `The winner ends each turn on a round, yellow marker. They are ${formatInteger(maxAdd + 1)} apart, so the other player cannot reach the next one.`;
  return {
    verdict,
    detail: [
      renderFacts(answer === -1, strongest, game.turnsLeft(...query), !misere && game.grundy(...query)),
      createElement("p", "rules", legend),
      renderNumberLine(board, VISIBLE_NUMBER_COUNT, answer, misere ? goal - 1 : goal),
    ],
  };
}
