// The map readout's message for a cell.

import { TakeSubstringGame } from "winning-move";
import { createStrong, formatInteger } from "../dom.js";
import { type Colouring, getRampSize } from "./bitmap.js";

export function describeCell(n: number, colouring: Colouring): (Node | string)[] {
  const game = new TakeSubstringGame();
  const answer = game.winningMove(n);
  let outcome = answer === -1 ? " is lost for the player to move" : `: take ${formatInteger(answer)}`;
  if (colouring === "grundy") outcome += `. Grundy value ${game.grundy(n)}`;
  else if (answer !== -1 && getRampSize((start) => game.winningMove(start), n)) {
    outcome += `, in the ramp from ${formatInteger(n - answer)}`;
  }
  return [createStrong(formatInteger(n)), `${outcome}.`];
}
