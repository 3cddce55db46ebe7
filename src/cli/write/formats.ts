import { getLineCodec } from "../runtime/line-codec.js";
import { type Column, JSON_LIST, SPACED_LIST, Template, writeText } from "./template.js";

export const FORMATS = ["text", "csv", "jsonl"] as const;
export type Format = (typeof FORMATS)[number];

export class Formatter {
  /** The header line, or an empty string if the format has none. */
  readonly header: string;
  readonly #template: Template;

  /** `names` are those of the columns. */
  constructor(format: Format, names: readonly string[]) {
    this.header = format === "csv" ? `${names.join(",")}\n` : "";
    const separator = format === "csv" ? "," : "\t";
    this.#template =
      format === "jsonl"
        ? new Template([...names.map((name, index) => `${index ? "," : "{"}"${name}":`), "}\n"], JSON_LIST, "null")
        : new Template([...names.map((_, index) => (index ? separator : "")), "\n"], SPACED_LIST, "");
  }

  /** `emptyRows` has the ascending indexes of rows with empty answers. The result is valid until the next call. */
  format(columns: readonly Column[], rowCount: number, emptyRows: readonly number[] = []): Uint8Array {
    const template = this.#template;
    const out = template.reserveBuffer(columns, rowCount);
    const bytes = new Uint8Array(out.buffer);
    const [first] = columns;
    if (template.emptyRow === "\n" && first instanceof Int32Array && emptyRows.length === 0) {
      const codec = getLineCodec(rowCount);
      if (codec) return bytes.subarray(0, codec.write(first.subarray(0, rowCount), bytes));
    }
    let offset = 0;
    let row = 0;
    for (const emptyRow of [...emptyRows, rowCount]) {
      for (; row < emptyRow; row++) offset = template.writeRow(out, offset, columns, row);
      if (row++ < rowCount) offset = writeText(out, offset, template.emptyRow);
    }
    return bytes.subarray(0, offset);
  }
}
