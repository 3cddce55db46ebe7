// Renders a position, for the Solve and Play views.

import type { CountBoard } from "winning-move";
import { createElement } from "./dom.js";

/** The number, with the digits of `move` marked. A move below 1 marks nothing. */
export function renderMarkedNumber(n: number, move = 0): HTMLElement {
  const digits = String(n);
  const start = move > 0 ? digits.indexOf(String(move)) : -1;
  if (start < 0) return createElement("p", "position", digits);
  const end = start + String(move).length;
  return createElement(
    "p",
    "position",
    digits.slice(0, start),
    createElement("mark", "", String(move)),
    digits.slice(end),
  );
}

/**
 * Renders the next `length` numbers and the goal, and highlights the `move` numbers to say now. Given `target`, the
 * winner's last number, it marks in yellow each number on which the winner ends a turn. The goal may not be one.
 */
export function renderNumberLine(
  { maxAdd, goal, next }: CountBoard,
  length: number,
  move = 0,
  target?: number,
): HTMLElement {
  const modulus = maxAdd + 1;
  const visibleNumbers = new Set(Array.from({ length: Math.min(length, goal - next + 1) }, (_, step) => next + step));
  if (target !== undefined && target >= next) visibleNumbers.add(next + ((target - next) % modulus)).add(target);
  visibleNumbers.add(goal);

  const line = createElement("ol", "number-line");
  line.setAttribute("aria-label", "The numbers still to be said");
  for (const number of visibleNumbers) {
    if (number > next && !visibleNumbers.has(number - 1))
      line.append(createElement("li", "", createElement("span", "stop gap", "…")));
    const stop = createElement("span", "stop", String(number));
    const isLanding = target !== undefined && (target - number) % modulus === 0;
    stop.classList.toggle("land", isLanding);
    stop.classList.toggle("goal", number === goal);
    stop.classList.toggle("say", number - next < move);
    const item = createElement("li", "", stop);
    if (isLanding || number === goal)
      item.setAttribute("aria-label", `${number}: ${isLanding ? "land here" : "the goal"}`);
    line.append(item);
  }
  return line;
}

/** The numbers that a turn says, such as "10 to 12". */
export function formatCountRange(next: number, count: number): string {
  return count === 1 ? String(next) : `${next} ${count === 2 ? "and" : "to"} ${next + (count - 1)}`;
}
