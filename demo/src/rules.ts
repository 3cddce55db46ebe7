// Each game's rules, in a line.

import { formatInteger } from "./dom.js";

const getOutcomeVerb = (misere: boolean): string => (misere ? "loses" : "wins");

export function formatSubstringRules(misere: boolean): string {
  return `Take turns to subtract some neighbouring digits: not all, and not 0. From 239: 2, 3, 9, 23 or 39. A single digit has no move. Whoever moves last ${getOutcomeVerb(misere)}.`;
}

export function formatCountRules(misere: boolean, maxAdd?: number, goal?: number): string {
  const turn = maxAdd === 1 ? "one number" : `${maxAdd ? `1 to ${formatInteger(maxAdd)}` : "a few"} numbers`;
  return `Take turns to count upward, ${turn} at a time. Whoever says ${goal ? formatInteger(goal) : "the goal"} ${getOutcomeVerb(misere)}.`;
}

export const SUM_RULES =
  "Take turns on any one board: subtract neighbouring digits of its number (not all, and not 0), or count on. A single digit has no move. Whoever moves last of all wins.";
