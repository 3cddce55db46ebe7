import { createLineError } from "../runtime/errors.js";

/** Builds the message for an invalid row. That is slow, and most invalid rows of a long file are only counted. */
export type Problem = () => string;

export const MAX_REPORTED_ROWS = 20;

/** Receives the reader's warnings and invalid rows. */
export class DiagnosticSink {
  readonly continueOnError: boolean;
  readonly reportWarning: (message: string) => void;
  invalidRowCount = 0;
  readonly #reportedWarnings = new Set<string>();

  constructor(continueOnError: boolean, reportWarning: (message: string) => void) {
    this.continueOnError = continueOnError;
    this.reportWarning = reportWarning;
  }

  /** Whether further invalid rows get no message. */
  get isCountingOnly(): boolean {
    return this.invalidRowCount >= MAX_REPORTED_ROWS;
  }

  /** Reports an invalid row at `line`. Throws InputError unless `continueOnError` is set. */
  reportInvalidRow(line: number, problem: Problem): void {
    if (!this.continueOnError) throw createLineError(line, problem());
    if (!this.isCountingOnly) this.reportWarning(`line ${line}: ${problem()}`);
    this.invalidRowCount++;
  }

  hasReported(warning: string): boolean {
    return this.#reportedWarnings.has(warning);
  }

  /** Reports `warning`, which follows "line N", only for the first `line` that it applies to. */
  reportOnce(line: number, warning: string): void {
    if (this.hasReported(warning)) return;
    this.#reportedWarnings.add(warning);
    this.reportWarning(`line ${line} ${warning}`);
  }
}
