import type { NumberColumn } from "../queries/batch.js";
import { writeStdout } from "../runtime/io.js";
import { type Format, Formatter } from "./formats.js";
import type { Column } from "./template.js";

/** Writes answers in one of the formats. */
export class Output {
  readonly includesQueries: boolean;
  readonly #formatter: Formatter;
  /** Deferred until the first answer or `end()`, so that a run that fails before any answer prints nothing. */
  #header: string;

  constructor(format: Format, queryNames: readonly string[], answerNames: readonly string[]) {
    this.includesQueries = format !== "text";
    this.#formatter = new Formatter(format, this.includesQueries ? [...queryNames, ...answerNames] : answerNames);
    this.#header = this.#formatter.header;
  }

  write(
    queries: readonly NumberColumn[],
    answers: readonly Column[],
    rowCount: number,
    emptyRows?: readonly number[],
  ): void {
    if (rowCount === 0) return;
    this.end();
    writeStdout(this.#formatter.format(this.includesQueries ? [...queries, ...answers] : answers, rowCount, emptyRows));
  }

  end(): void {
    writeStdout(this.#header);
    this.#header = "";
  }
}
