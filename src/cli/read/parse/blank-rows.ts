import type { Batch } from "../../queries/batch.js";
import { type DiagnosticSink, MAX_REPORTED_ROWS } from "../diagnostics.js";

const SKIPPED = "is skipped, as is every blank line";
const ANSWERED_AS_MISSING = "is blank and may be a missing value, so it gets an empty answer, as does every such row";
const COPIED = "is blank and may be a missing value, so it is copied with no answer, as is every such row";

const describeMissingValue = (): string => "the row is blank, so its query is missing";

/** The blank rows since the last query. What they mean depends on what follows them, so they are counted until then. */
export class BlankRows {
  isPending = false;
  readonly #batch: Batch;
  readonly #diagnostics: DiagnosticSink;
  /** Under --append the rows are in the output anyway, so no later answer can move up. */
  readonly #isAppending: boolean;
  /** The first line that cannot be a missing value, or 0. */
  #skippedLine = 0;
  /** The rows that may be missing values, and the line numbers of as many as can be reported. */
  #missingCount = 0;
  readonly #missingLines = new Float64Array(MAX_REPORTED_ROWS);
  /** How many of those still need an empty answer in the batch. */
  #unansweredCount = 0;

  constructor(batch: Batch, diagnostics: DiagnosticSink, isAppending: boolean) {
    this.#batch = batch;
    this.#diagnostics = diagnostics;
    this.#isAppending = isAppending;
  }

  addSkippedLine(line: number): void {
    this.isPending = true;
    this.#skippedLine ||= line;
  }

  addMissingValue(line: number): void {
    this.isPending = true;
    if (this.#missingCount < MAX_REPORTED_ROWS) this.#missingLines[this.#missingCount] = line;
    this.#missingCount++;
    if (!this.#isAppending) this.#unansweredCount++;
  }

  /** For blank rows above a repeated header, which only separate two files. */
  discardMissingValues(): void {
    this.#missingCount = 0;
    this.#unansweredCount = 0;
  }

  /** Reports and answers the rows, because a query follows them. Returns false if the batch has no room for that query yet. */
  flush(): boolean {
    const diagnostics = this.#diagnostics;
    if (this.#skippedLine > 0) diagnostics.reportOnce(this.#skippedLine, SKIPPED);
    if (diagnostics.continueOnError) {
      for (let index = 0; index < this.#missingCount; index++) {
        diagnostics.reportInvalidRow(
          this.#missingLines[Math.min(index, MAX_REPORTED_ROWS - 1)] as number,
          describeMissingValue,
        );
      }
    } else if (this.#missingCount > 0) {
      diagnostics.reportOnce(this.#missingLines[0] as number, this.#isAppending ? COPIED : ANSWERED_AS_MISSING);
    }
    this.#skippedLine = 0;
    this.#missingCount = 0;
    this.addEmptyAnswers();
    this.isPending = this.#batch.isFull;
    return !this.isPending;
  }

  /** Stops when the batch is full. */
  addEmptyAnswers(): void {
    for (; this.#unansweredCount > 0 && !this.#batch.isFull; this.#unansweredCount--) this.#batch.addEmptyRow();
  }
}
