// Reads queries from the arguments or a file, solves them, and writes the answers.

import type { FileSource } from "../file-source.js";
import { Batch, type NumberColumn } from "../queries/batch.js";
import type { QueryField } from "../queries/fields.js";
import { DiagnosticSink, MAX_REPORTED_ROWS } from "../read/diagnostics.js";
import { readQueries } from "../read/reader.js";
import { escapeControlCharacters, getInputFlagHint, InputError, InvalidRowsError } from "../runtime/errors.js";
import { readChunks } from "../runtime/io.js";
import { flushStderr, isTerminal, Progress, reportMessage } from "../runtime/stderr.js";
import { AppendWriter } from "../write/append.js";
import type { Format } from "../write/formats.js";
import { Output } from "../write/output.js";
import type { Column } from "../write/template.js";
import { parseQueryArguments } from "./query-arguments.js";

/** The command's interface to a game. */
export interface Game {
  readonly queryFields: readonly QueryField[];
  readonly answerNames: readonly string[];
  /** Prepares for queries whose first field is at most `maxValue`. */
  solveUpTo?(maxValue: number): Promise<void>;
  /** Answers valid queries, given as one column for each field. Returns one column for each of `answerNames`, and may use `out` for one. */
  answer(queries: NumberColumn[], out: Int32Array): Column[];
}

export function createOutput({ queryFields, answerNames }: Game, format: Format): Output {
  return new Output(
    format,
    queryFields.map(({ name }) => name),
    answerNames,
  );
}

/** Returns once pending messages are written too, so that they precede the answers. */
async function answerBatch(game: Game, batch: Batch, out: Int32Array): Promise<Column[]> {
  if (batch.rowCount > 0) await game.solveUpTo?.(batch.maxValue);
  await flushStderr();
  return batch.rowCount > 0 ? game.answer(batch.getColumns(), out) : [];
}

export async function answerArguments(game: Game, texts: string[], format: Format): Promise<void> {
  const batch = parseQueryArguments(game.queryFields, texts, getInputFlagHint);
  const answers = await answerBatch(game, batch, new Int32Array(batch.rowCount));
  createOutput(game, format).write(batch.getColumns(), answers, batch.rowCount);
}

export async function answerFile(game: Game, source: FileSource, format: Format): Promise<void> {
  const name = source.path === "-" ? "standard input" : escapeControlCharacters(source.path);
  const diagnostics = new DiagnosticSink(source.continueOnError, (message) => reportMessage(`${name}: ${message}`));
  try {
    await streamAnswers(game, source, format, diagnostics);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  } finally {
    const unreportedCount = diagnostics.invalidRowCount - MAX_REPORTED_ROWS;
    if (unreportedCount > 0)
      diagnostics.reportWarning(`${unreportedCount} more rows were invalid, ${diagnostics.invalidRowCount} in all`);
  }
  if (diagnostics.invalidRowCount > 0) throw new InvalidRowsError();
}

async function streamAnswers(
  game: Game,
  source: FileSource,
  format: Format,
  diagnostics: DiagnosticSink,
): Promise<void> {
  const isInteractive = source.path === "-" && isTerminal(0);
  if (isInteractive)
    reportMessage(
      `type one query per line, and end with ${process.platform === "win32" ? "Ctrl-Z, then Enter" : "Ctrl-D"}`,
    );
  await flushStderr();

  const batch = new Batch(game.queryFields);
  const out = new Int32Array(batch.capacity);
  const output = createOutput(game, format);
  let appendWriter: AppendWriter | undefined;
  const progress = Progress.createForAnswers();
  let answerCount = 0;
  const chunks = readChunks(source.path, (fraction) => {
    if (!isInteractive) progress.update(() => `${answerCount} answers`, fraction);
  });
  for (const slice of readQueries(chunks, batch, source, diagnostics)) {
    if (source.appendedNames) appendWriter ??= new AppendWriter(source.appendedNames, slice.format.dialect);
    const answers = await answerBatch(game, batch, out);
    if (appendWriter) appendWriter.writeSlice(slice, batch, answers);
    else output.write(batch.getColumns(), answers, batch.rowCount, batch.emptyRows);
    answerCount += batch.rowCount;
    batch.clear();
  }
  if (appendWriter) appendWriter.finish();
  else output.end();
}
