import { readCommand } from "../../src/cli/arguments";
import { Batch } from "../../src/cli/queries/batch";
import { COUNT_FIELDS, POSITION } from "../../src/cli/queries/fields";
import { DiagnosticSink } from "../../src/cli/read/diagnostics";
import { readQueries } from "../../src/cli/read/reader";
import { InputError } from "../../src/cli/runtime/errors";
import { AppendWriter } from "../../src/cli/write/append";

export function* cutIntoChunks(bytes, chunkSizes) {
  for (let offset = 0, index = 0; offset < bytes.length; offset += chunkSizes[index++ % chunkSizes.length]) {
    yield bytes.subarray(offset, offset + chunkSizes[index % chunkSizes.length]);
  }
}

/**
 * Reads `file` in chunks whose sizes cycle through `chunkSizes`. A query of the counting game is returned as a triple, and
 * a row with an empty answer as null. With `append`, `output` is raw text in which the answer to each query is its first
 * number, under the name `answer`.
 */
export function readFile(
  file,
  { game = "substring", chunkSizes = [2 ** 19], continueOnError = false, append, column, ...options } = {},
) {
  const bytes = Buffer.from(file);
  const queries = [];
  const warnings = [];
  const columns = column === undefined ? undefined : [column].flat();
  const selection =
    typeof columns?.[0] === "number"
      ? { columns: columns.map((number) => number - 1), columnsAsNames: columns.map(String) }
      : { names: columns };
  const appendedNames = append ? ["answer"] : undefined;
  // A small batch is quick to allocate, and often becomes full. The line codec needs room for every line of a chunk.
  const batch = new Batch(game === "count" ? COUNT_FIELDS : [POSITION], bytes.length < 256 ? 4 : undefined);
  const diagnostics = new DiagnosticSink(continueOnError, (message) => warnings.push(message));
  let output = append ? "" : undefined;
  let writer: AppendWriter | undefined;
  const writeOutput = (written) => {
    output += Buffer.from(written).toString("latin1");
  };
  try {
    for (const slice of readQueries(
      cutIntoChunks(bytes, chunkSizes),
      batch,
      { ...options, ...selection, appendedNames },
      diagnostics,
    )) {
      if (append) writer ??= new AppendWriter(appendedNames, slice.format.dialect, writeOutput);
      const values = batch.getColumns();
      const emptyRows = new Set(batch.emptyRows);
      for (const [row, n] of values[0].entries()) {
        queries.push(emptyRows.has(row) ? null : game === "count" ? values.map((field) => field[row]) : n);
      }
      writer?.writeSlice(slice, batch, [values[0]]);
      batch.clear();
    }
    writer?.finish();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { queries, warnings, error: error.message, output };
  }
  return { queries, warnings, error: undefined, output };
}

/** Reads `file`, written in the manual's one-line notation, with `commandLine`. `continueOnError` is set unless `options` clears it. */
export function readWithCommand(file, commandLine, options = {}) {
  const { name, source } = readCommand(commandLine.trim().replaceAll('"', "").split(" "));
  const column = source.names ?? source.columns?.map((index) => index + 1);
  const text = file.replace(/ ?\/(?= |$) ?/g, "\n").replaceAll("⇥", "\t");
  return readFile(text, { ...source, game: name, column, continueOnError: true, ...options });
}
