import { type Board, SumGame } from "../../index.js";
import type { SumCommand } from "../arguments.js";
import { COUNT_BOARD_FIELDS, SMALL_POSITION } from "../queries/fields.js";
import { InputError, quoteText } from "../runtime/errors.js";
import { writeStdout } from "../runtime/io.js";
import { explainSum } from "../write/explain.js";
import { Output } from "../write/output.js";
import { parseQueryArguments } from "./query-arguments.js";

function parseBoard(text: string, index: number): Board {
  const parts = text.split(":");
  try {
    if (parts.length !== 1 && parts.length !== 3)
      throw new InputError(`expected N or MAXADD:GOAL:NEXT, but found ${quoteText(text)}`);
    const columns = parseQueryArguments(parts.length === 1 ? [SMALL_POSITION] : COUNT_BOARD_FIELDS, parts).getColumns();
    const [first = 0, goal, next = 0] = columns.map(([value]) => value);
    return goal === undefined ? first : { maxAdd: first, goal, next };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`board ${index + 1}: ${error.message}`) : error;
  }
}

export function runSum({ boards: texts, shouldExplain, format, backend }: SumCommand): void {
  const boards = texts.map(parseBoard);
  const game = new SumGame({ backend });
  const winningMove = game.winningMove(boards);
  const answer = winningMove ? [winningMove.board + 1, winningMove.move] : [-1, -1];
  if (shouldExplain) writeStdout(explainSum(game, boards));
  else if (format === "text") writeStdout(`${winningMove ? answer.join(" ") : -1}\n`);
  else {
    const columns = answer.map((value) => Int32Array.of(value));
    new Output(format, [], ["board", "move"]).write([], columns, 1);
  }
}
