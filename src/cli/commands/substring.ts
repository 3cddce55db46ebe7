import { TakeSubstringGame } from "../../index.js";
import type { SubstringCommand } from "../arguments.js";
import type { NumberColumn } from "../queries/batch.js";
import { POSITION, type QueryField, SMALL_POSITION } from "../queries/fields.js";
import { InputError } from "../runtime/errors.js";
import { writeStdout } from "../runtime/io.js";
import { flushStderr, hideProgress, Progress } from "../runtime/stderr.js";
import { explainPosition } from "../write/explain.js";
import type { Format } from "../write/formats.js";
import { Output } from "../write/output.js";
import type { Column } from "../write/template.js";
import { answerArguments, answerFile, createOutput, type Game } from "./answer.js";
import { parseQueryArguments } from "./query-arguments.js";

/** Solving up to this position finishes well before a progress bar would appear. */
const MAX_POSITION_WITHOUT_PROGRESS = 10_000_000;
const SOLVING_DELAY_MS = 200;
/** Positions per chunk of a range. --losing has larger chunks, because losing positions are sparse. */
const RANGE_CHUNK_SIZE = 65_536;
const LOSING_CHUNK_SIZE = 1_048_576;

class SubstringAdapter implements Game {
  readonly queryFields: readonly QueryField[];
  readonly answerNames: SubstringCommand["show"];
  readonly library: TakeSubstringGame;
  #solvedUpTo = MAX_POSITION_WITHOUT_PROGRESS;

  constructor({ backend, show, misere }: SubstringCommand) {
    this.queryFields = [
      show.every((name) => name === "winningMove" || name === "allWinningMoves") ? POSITION : SMALL_POSITION,
    ];
    this.answerNames = show;
    this.library = new TakeSubstringGame({ backend, misere, limit: POSITION.max });
  }

  answer([positions]: NumberColumn[], out: Int32Array): Column[] {
    return this.computeAnswers(positions as NumberColumn, () =>
      this.library.winningMoveBatch(positions as NumberColumn, out),
    );
  }

  /** The caller supplies `getWinningMoves`, because a range computes that column faster than a batch. */
  computeAnswers(positions: NumberColumn, getWinningMoves: () => Int32Array): Column[] {
    return this.answerNames.map((name) => {
      if (name === "winningMove") return getWinningMoves();
      if (name === "allWinningMoves") return Array.from(positions, (n) => this.library.allWinningMoves(n));
      return this.library[`${name}Batch`](positions);
    });
  }

  /** Solves the positions up to `upTo`, with a progress bar after SOLVING_DELAY_MS. */
  async solveUpTo(upTo: number): Promise<void> {
    if (upTo <= this.#solvedUpTo) return;
    const progress = new Progress(SOLVING_DELAY_MS);
    await this.library.prepare({
      upTo,
      onProgress: (fraction) => progress.update(() => `solving up to ${upTo}`, fraction),
    });
    hideProgress();
    await flushStderr();
    this.#solvedUpTo = upTo;
  }
}

/** Calls `write` for each chunk of `first..last`, and shows progress in `unit`. */
async function forEachChunk(
  first: number,
  last: number,
  chunkSize: number,
  unit: string,
  write: (start: number, end: number) => void,
): Promise<void> {
  const progress = Progress.createForAnswers();
  for (let start = first; start <= last; start += chunkSize) {
    const end = Math.min(last, start + chunkSize - 1);
    write(start, end);
    progress.update(() => `${end - first + 1} ${unit}`, (end - first + 1) / (last - first + 1));
    await flushStderr();
  }
}

function writeRange(game: SubstringAdapter, first: number, last: number, format: Format): Promise<void> {
  const output = createOutput(game, format);
  const positionBuffer = new Float64Array(RANGE_CHUNK_SIZE);
  const out = new Int32Array(RANGE_CHUNK_SIZE);
  const needsPositions = output.includesQueries || game.answerNames.some((name) => name !== "winningMove");
  return forEachChunk(first, last, RANGE_CHUNK_SIZE, "answers", (start, end) => {
    const positions = positionBuffer.subarray(0, end - start + 1);
    if (needsPositions) for (let row = 0; row < positions.length; row++) positions[row] = start + row;
    const answers = game.computeAnswers(positions, () => game.library.winningMoveRange(start, end, out));
    output.write([positions], answers, positions.length);
  });
}

async function writeLosingPositions(
  { library }: SubstringAdapter,
  first: number,
  last: number,
  format: Format,
): Promise<void> {
  const output = new Output(format, [], [POSITION.name]);
  await forEachChunk(first, last, LOSING_CHUNK_SIZE, "positions", (start, end) => {
    const losingPositions = library.listLosingPositions(start, end);
    output.write([], [losingPositions], losingPositions.length);
  });
  output.end();
}

export async function runSubstring(command: SubstringCommand): Promise<void> {
  const { source, format } = command;
  const game = new SubstringAdapter(command);
  if (source.kind === "file") return answerFile(game, source, format);
  if (source.kind === "arguments") return answerArguments(game, source.numbers, format);

  const [first = 0, last = first] = parseQueryArguments(
    game.queryFields,
    source.numbers,
  ).getColumns()[0] as NumberColumn;
  if (first > last) throw new InputError(`--range FIRST must not exceed LAST, but ${first} is greater than ${last}`);
  await game.solveUpTo(first);
  if (source.kind === "explain") writeStdout(explainPosition(game.library, first));
  else await (source.kind === "losing" ? writeLosingPositions : writeRange)(game, first, last, format);
}
