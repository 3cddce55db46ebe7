// The pipeline from bytes to queries: decode/ → detect/ → tokenize/ → parse/. Detection reads ahead to the first row of
// data. Parsing then starts again from the beginning of the input, so every row of data takes the same path.

import type { Batch } from "../queries/batch.js";
import { transcodeChunks } from "./decode/encoding.js";
import { DialectDetector } from "./detect/detector.js";
import type { FileFormat, ReaderOptions } from "./detect/dialect.js";
import type { DiagnosticSink } from "./diagnostics.js";
import { Lookahead } from "./lookahead.js";
import { createJsonlParser } from "./parse/jsonl.js";
import { createTableParser } from "./parse/table.js";
import { InputBuffer } from "./tokenize/input-buffer.js";

/** The bytes that the rows in a batch were read from. Successive slices cover the input, with UTF-16 converted to UTF-8. */
export interface InputSlice {
  format: FileFormat;
  /** The slice is `bytes[start..end)`. At least 4 more bytes follow it in `bytes`. */
  bytes: Buffer;
  start: number;
  end: number;
  /** The offset of `bytes[0]` in the file. */
  fileOffset: number;
}

function detectFormat(chunks: Iterator<Buffer>, detector: DialectDetector, lookahead: Lookahead): FileFormat {
  const input = new InputBuffer();
  for (;;) {
    const chunk: Buffer | undefined = chunks.next().value;
    if (chunk) lookahead.add(chunk);
    input.append(chunk);
    const format = detector.readRecords(input) ?? (chunk ? undefined : detector.finish());
    if (format) return format;
  }
}

/** Yields all of the input again, and then undefined for the end of the file. */
function* rewindInput(lookahead: Lookahead, remainingChunks: Iterable<Buffer>): Generator<Buffer | undefined> {
  yield* lookahead.replay();
  yield* remainingChunks;
  yield undefined;
}

/**
 * Fills `batch` from `chunks`, which may be cut anywhere, and yields each time that the caller must answer and clear it.
 * Before it throws for a row, it yields the rows above that one.
 */
export function* readQueries(
  chunks: Iterable<Buffer>,
  batch: Batch,
  options: ReaderOptions,
  diagnostics: DiagnosticSink,
): Generator<InputSlice> {
  const decodedChunks = transcodeChunks(chunks);
  const lookahead = new Lookahead();
  const format = detectFormat(decodedChunks, new DialectDetector(batch.queryFields, options), lookahead);
  for (const warning of format.warnings) diagnostics.reportWarning(warning);

  const input = new InputBuffer();
  input.line = format.bodyLine;
  const parseRecords = (format.dialect ? createTableParser : createJsonlParser)(input, format, batch, diagnostics);
  for (const chunk of rewindInput(lookahead, decodedChunks)) {
    input.append(chunk);
    let start = input.position;
    input.position = Math.max(start, Math.min(format.bodyOffset - input.fileOffset, input.limit));
    for (let isBatchFull = true; isBatchFull;) {
      try {
        if (input.fileOffset + input.position >= format.bodyOffset) parseRecords();
      } finally {
        isBatchFull = batch.isFull;
        // The line break that is added to an unterminated last line is not input.
        const end = Math.min(input.position, input.length);
        yield { format, bytes: input.bytes, start, end, fileOffset: input.fileOffset };
        start = end;
      }
    }
  }
}
